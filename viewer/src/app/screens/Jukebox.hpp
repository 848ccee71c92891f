#pragma once

#include <memory>
#include <vector>

#include "app/Device.hpp"

namespace tickwire::viewer {

/// Keeps a device playing the music that frames ask for. Any frame is safe.
class Jukebox {
 public:
  static constexpr std::size_t mostAtOnce = 4;

  Jukebox(Device& device, const Stage& stage)
      : device_(device), tickRate_(stage.tickRate), tracks_(stage.music) {}

  /// The first of the stage's tracks, once their files have arrived.
  void stock(std::span<const MusicTrack> tracks);
  void follow(const Frame& frame);
  void stop() { playing_.clear(); }

 private:
  struct Playing {
    PlayingMusic music;
    std::unique_ptr<Melody> melody;
  };

  /// A start may cost a process and a copy of the file, so pictures must earn each.
  static constexpr int picturesForAStart = 15;
  static constexpr int mostCredit = 2 * mostAtOnce * picturesForAStart;

  Device& device_;
  std::int64_t tickRate_;
  std::vector<MusicTrack> tracks_;
  std::vector<Playing> playing_;
  Tick shown_;
  int credit_ = mostCredit;
};

}  // namespace tickwire::viewer
