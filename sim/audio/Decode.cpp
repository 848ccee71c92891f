#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

#include <fmt/format.h>
#include <sndfile.h>

#include <tickwire/sim/Assets.hpp>
#include <tickwire/sim/Error.hpp>

namespace tickwire {
namespace {

/// Bytes in memory, as the file that libsndfile reads.
struct MemoryFile {
  std::span<const std::uint8_t> bytes;
  sf_count_t place = 0;

  static MemoryFile& of(void* self) { return *static_cast<MemoryFile*>(self); }
  static sf_count_t size(void* self) { return std::ssize(of(self).bytes); }
  static sf_count_t tell(void* self) { return of(self).place; }
  static sf_count_t seek(sf_count_t offset, int whence, void* self) {
    if (whence == SEEK_CUR) offset += tell(self);
    if (whence == SEEK_END) offset += size(self);
    return of(self).place = std::clamp<sf_count_t>(offset, 0, size(self));
  }
  static sf_count_t read(void* out, sf_count_t count, void* self) {
    count = std::min(count, size(self) - tell(self));
    std::copy_n(of(self).bytes.begin() + tell(self), count, static_cast<std::uint8_t*>(out));
    of(self).place += count;
    return count;
  }
};

}  // namespace

Clip Clip::decode(std::string name, std::span<const std::uint8_t> file) {
  MemoryFile memory{file};
  SF_VIRTUAL_IO io{MemoryFile::size, MemoryFile::seek, MemoryFile::read, nullptr, MemoryFile::tell};
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> sound{
      sf_open_virtual(&io, SFM_READ, &info, &memory), sf_close};
  if (!sound) {
    throw Error(fmt::format("sound {:?} is not readable ({}): export it as WAV again", name,
                            sf_strerror(nullptr)));
  }
  requireAtMost(static_cast<std::size_t>(info.frames), maxSamples,
                fmt::format("samples in sound {:?}", name));
  std::vector<std::int16_t> samples;
  std::vector<float> channels(static_cast<std::size_t>(info.channels));
  while (sf_readf_float(sound.get(), channels.data(), 1) == 1) {
    const float mean =
        std::reduce(channels.begin(), channels.end()) / static_cast<float>(info.channels);
    samples.push_back(
        static_cast<std::int16_t>(std::clamp(std::lround(mean * 32768), -32768L, 32767L)));
  }
  return {std::move(name), static_cast<std::uint32_t>(info.samplerate), std::move(samples)};
}

}  // namespace tickwire
