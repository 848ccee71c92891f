#pragma once

#include <memory>

#include <tickwire/sim/MusicTrack.hpp>

namespace tickwire {

/// Decodes a track, a little at a time. To use it, link tickwire::audio. Each call throws if the
/// file is not readable.
class MusicReader {
 public:
  explicit MusicReader(MusicTrack track);
  MusicReader(const MusicReader&) = delete;
  MusicReader& operator=(const MusicReader&) = delete;
  ~MusicReader();

  /// Samples a second, of each channel.
  std::uint32_t rate() const;
  /// One or two.
  std::uint32_t channels() const;

  /// Goes to where it would be after looping for this long.
  void seek(double seconds);
  /// Fills all of `samples`, a channel after the other, and at the end starts again.
  void read(std::span<std::int16_t> samples);
  /// To learn that all of it is readable.
  void readToEnd();

 private:
  struct Open;
  std::unique_ptr<Open> open_;
};

}  // namespace tickwire
