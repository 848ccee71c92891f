#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <tickwire/sim/Assets.hpp>

namespace tickwire {

/// Track number N is Stage::music[N - 1].
enum class MusicTrackId : std::uint32_t { none };

/// A piece of music as a file, which stays as it is until a viewer plays it. Copies share their
/// data.
class MusicTrack {
 public:
  /// An Ogg Vorbis, Opus, MP3, FLAC or WAV file; it throws for any other. With no bytes, it is a
  /// track that has yet to arrive.
  explicit MusicTrack(std::string name, std::span<const std::uint8_t> file = {});
  /// For music made by code. It keeps a byte a sample, as telephones do.
  static MusicTrack of(const Clip& clip);

  const std::string& name() const { return name_; }
  std::span<const std::uint8_t> file() const { return file_.get(); }

  bool operator==(const MusicTrack&) const = default;

 private:
  std::string name_;
  detail::SharedData<std::uint8_t> file_;
};

}  // namespace tickwire
