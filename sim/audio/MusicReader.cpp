#include "audio/MusicReader.hpp"

#include <array>
#include <cmath>

#include <fmt/format.h>

#include "MemoryFile.hpp"

namespace tickwire {

struct MusicReader::Open {
  explicit Open(MusicTrack source) : track(std::move(source)) {}

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(fmt::format("music {:?} is not readable ({}): export it as Ogg again", track.name(),
                            cause));
  }

  /// Returns how many it got. Floats, as libsndfile lets a lossy file's peaks wrap around.
  std::size_t readSome(std::span<std::int16_t> samples) const {
    std::array<float, 2048> block{};
    const auto wanted = static_cast<sf_count_t>(std::min(block.size(), samples.size()));
    const sf_count_t got = sf_read_float(file.get(), block.data(), wanted);
    if (sf_error(file.get()) != SF_ERR_NO_ERROR) fail(sf_strerror(file.get()));
    std::transform(block.begin(), block.begin() + got, samples.begin(), [](float sample) {
      return static_cast<std::int16_t>(std::lround(std::clamp(sample, -1.F, 1.F) * 32767));
    });
    return static_cast<std::size_t>(got);
  }

  MusicTrack track;
  MemoryFile memory{track.file()};
  SF_INFO info{};
  SoundFile file = memory.open(info);
};

MusicReader::MusicReader(MusicTrack track) : open_(std::make_unique<Open>(std::move(track))) {
  if (!open_->file) open_->fail(sf_strerror(nullptr));
  if (open_->info.frames <= 0) open_->fail("it is empty");
  if (channels() > 2) open_->fail("it has more than two channels");
  if (rate() < Clip::leastRate || rate() > Clip::mostRate) {
    open_->fail(fmt::format("it has {} samples a second, and not {} to {}", rate(), Clip::leastRate,
                            Clip::mostRate));
  }
}

MusicReader::~MusicReader() = default;

std::uint32_t MusicReader::rate() const {
  return static_cast<std::uint32_t>(open_->info.samplerate);
}

std::uint32_t MusicReader::channels() const {
  return static_cast<std::uint32_t>(open_->info.channels);
}

void MusicReader::seek(double seconds) {
  const sf_count_t place = std::llround(std::max(seconds, 0.) * rate()) % open_->info.frames;
  if (sf_seek(open_->file.get(), place, SEEK_SET) < 0) open_->fail("it cannot be wound");
}

void MusicReader::read(std::span<std::int16_t> samples) {
  for (bool hasRewound = false; !samples.empty();) {
    const std::size_t got = open_->readSome(samples);
    if (got == 0 && hasRewound) open_->fail("it is empty");
    hasRewound = got == 0;
    if (hasRewound) seek(0);
    samples = samples.subspan(got);
  }
}

void MusicReader::readToEnd() {
  std::array<std::int16_t, 2048> samples{};
  while (open_->readSome(samples) > 0) continue;
}

}  // namespace tickwire
