#include <tickwire/sim/MusicTrack.hpp>

#include <algorithm>
#include <bit>
#include <cstdlib>

#include <fmt/format.h>

namespace tickwire {
namespace {

bool isMusicFile(std::span<const std::uint8_t> file) {
  const auto startsWith = [&](std::string_view mark) {
    return file.size() >= mark.size() && std::equal(mark.begin(), mark.end(), file.begin());
  };
  const bool isBareMp3 = file.size() >= 2 && file[0] == 0xff && file[1] >= 0xe0;
  return isBareMp3 || std::ranges::any_of(std::array{"OggS", "fLaC", "ID3", "RIFF"}, startsWith);
}

/// The µ-law of G.711: a sign, three bits of exponent and four of fraction, all inverted.
std::uint8_t companded(std::int16_t sample) {
  constexpr int bias = 132;
  const auto level = static_cast<unsigned>(std::min(std::abs(sample) + bias, 0x7fff));
  const auto exponent = static_cast<unsigned>(std::bit_width(level)) - 8;
  const unsigned fraction = level >> (exponent + 3) & 15;
  return static_cast<std::uint8_t>(~((sample < 0 ? 0x80U : 0) | exponent << 4 | fraction));
}

}  // namespace

MusicTrack::MusicTrack(std::string name, std::span<const std::uint8_t> file)
    : name_(std::move(name)), file_({file.begin(), file.end()}) {
  if (file.empty() || isMusicFile(file)) return;
  throw Error(fmt::format("music {:?} is not an Ogg, MP3, FLAC or WAV file: convert it", name_));
}

MusicTrack MusicTrack::of(const Clip& clip) {
  std::vector<std::uint8_t> wav;
  const auto mark = [&](std::string_view text) { wav.insert(wav.end(), text.begin(), text.end()); };
  const auto put = [&](std::size_t number, int bytes) {
    for (; bytes > 0; --bytes, number >>= 8) wav.push_back(static_cast<std::uint8_t>(number));
  };
  constexpr std::size_t muLaw = 7;
  const std::size_t samples = clip.samples().size();
  mark("RIFF");
  put(38 + samples + samples % 2, 4);
  mark("WAVEfmt ");
  put(18, 4);
  put(muLaw, 2);
  put(1, 2);            // Channels.
  put(clip.rate(), 4);  // Samples a second.
  put(clip.rate(), 4);  // Bytes a second.
  put(1, 2);            // Bytes a sample.
  put(8, 2);            // Bits a sample.
  put(0, 2);            // No more of the format follows.
  mark("data");
  put(samples, 4);
  std::ranges::transform(clip.samples(), std::back_inserter(wav), companded);
  if (samples % 2 != 0) wav.push_back(0);
  return MusicTrack{clip.name(), wav};
}

}  // namespace tickwire
