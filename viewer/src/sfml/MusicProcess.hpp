#pragma once

#include <optional>
#include <span>

#include <sys/types.h>

#include <tickwire/sim/MusicTrack.hpp>

namespace tickwire::viewer {

/// Decodes a track in a loop, as fast as it is read. The file may be a stranger's, so that happens
/// in a process that can do nothing but write samples to a pipe.
class MusicProcess {
 public:
  struct Format {
    std::uint32_t rate = 0;
    std::uint32_t channels = 0;
  };

  /// If the process cannot be made or confined, or the track is not readable, no format ever comes.
  MusicProcess(const MusicTrack& track, double seconds);
  MusicProcess(const MusicProcess&) = delete;
  MusicProcess& operator=(const MusicProcess&) = delete;
  ~MusicProcess();

  /// Gives it once, when it has come. It never waits.
  std::optional<Format> takeFormat();
  /// After the format. It waits until it has filled `samples`, and is false if the process ended.
  bool read(std::span<std::int16_t> samples) const;
  /// Ends the process, and so any read on another thread.
  void end() const;

 private:
  pid_t child_ = -1;
  int pipe_ = -1;
  bool hasFormat_ = false;
};

}  // namespace tickwire::viewer
