#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

#include <fmt/format.h>
#include <mpg123.h>
#include <sndfile.h>

#include <tickwire/sim/Assets.hpp>
#include <tickwire/sim/Error.hpp>

#include "MemoryFile.hpp"
#include "drawing/AssetLimits.hpp"

namespace tickwire {
namespace {

/// It counts the samples, because a file that was written to a pipe does not know its length.
struct Mixdown {
  static constexpr std::size_t blockFrames = 1024;

  /// Interleaved. Those past the limit are not kept.
  void add(std::span<const float> block, std::size_t channels) {
    count += block.size() / channels;
    for (; count <= Clip::maxSamples && !block.empty(); block = block.subspan(channels)) {
      const float sum = std::reduce(block.data(), block.data() + channels);
      const float mean = sum / static_cast<float>(channels) * 32768;
      samples.push_back(
          static_cast<std::int16_t>(std::lround(std::clamp(mean, -32768.F, 32767.F))));
    }
  }

  std::uint64_t count = 0;
  std::vector<std::int16_t> samples;
};

[[noreturn]] void failToDecode(std::string_view name, std::string_view cause) {
  throw Error(fmt::format("sound {:?} is not readable ({}): export it as WAV again", name, cause));
}

Mixdown mixSoundFile(std::string_view name, SNDFILE* sound, std::size_t channels) {
  Mixdown mix;
  std::vector<float> block(Mixdown::blockFrames * channels);
  for (;;) {
    const sf_count_t got = sf_read_float(sound, block.data(), std::ssize(block));
    if (sf_error(sound) != SF_ERR_NO_ERROR) failToDecode(name, sf_strerror(sound));
    if (got <= 0) return mix;
    mix.add(std::span{block}.first(static_cast<std::size_t>(got)), channels);
  }
}

/// Where an MP3 does not state its length, libsndfile guesses one, and stops there.
Mixdown mixMp3(std::string_view name, std::span<const std::uint8_t> file, long rate) {
  const std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)> mp3{mpg123_new(nullptr, nullptr),
                                                                     mpg123_delete};
  if (!mp3) throw std::bad_alloc();
  mpg123_param(mp3.get(), MPG123_ADD_FLAGS, MPG123_QUIET, 0);
  mpg123_format_none(mp3.get());
  mpg123_format(mp3.get(), rate, MPG123_STEREO, MPG123_ENC_FLOAT_32);
  mpg123_open_feed(mp3.get());
  Mixdown mix;
  std::vector<float> block(Mixdown::blockFrames * 2);
  int status = mpg123_feed(mp3.get(), file.data(), file.size());
  while (status == MPG123_OK || status == MPG123_NEW_FORMAT) {
    std::size_t bytes = 0;
    status = mpg123_read(mp3.get(), block.data(), std::span{block}.size_bytes(), &bytes);
    mix.add(std::span{block}.first(bytes / sizeof(float)), 2);
  }
  if (status != MPG123_NEED_MORE && status != MPG123_DONE) {
    failToDecode(name, mpg123_strerror(mp3.get()));
  }
  return mix;
}

}  // namespace

Clip Clip::decode(std::string name, std::span<const std::uint8_t> file) {
  MemoryFile memory{file};
  SF_INFO info{};
  const SoundFile sound = memory.open(info);
  if (!sound) failToDecode(name, sf_strerror(nullptr));
  Mixdown mix = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG
                    ? mixMp3(name, file, info.samplerate)
                    : mixSoundFile(name, sound.get(), static_cast<std::size_t>(info.channels));
  const auto rate = static_cast<std::uint32_t>(info.samplerate);
  requireSoundFits(name, rate, mix.count);
  return {std::move(name), rate, std::move(mix.samples)};
}

}  // namespace tickwire
