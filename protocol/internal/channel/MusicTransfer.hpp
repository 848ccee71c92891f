#pragma once

#include "channel/Channel.hpp"
#include "channel/Messages.hpp"

namespace tickwire {

/// Sends a stage's music to one viewer, in the room that the match leaves on the path.
class MusicSender {
 public:
  MusicSender() = default;
  explicit MusicSender(std::vector<MusicTrack> tracks) : tracks_(std::move(tracks)) {}

  /// Call it after a tick's snapshots have gone.
  void sendSome(Channel& channel, Instant now);

 private:
  std::vector<MusicTrack> tracks_;
  std::size_t track_ = 0;
  std::size_t sentBytes_ = 0;
};

class MusicReceiver {
 public:
  /// Throws if the stage has no more music, or the piece is past a limit or ends no music file.
  void add(const wire::MusicPiece& piece, const Stage& stage);
  /// The first of the stage's tracks, as far as they are whole.
  std::span<const MusicTrack> tracks() const { return tracks_; }

 private:
  std::vector<MusicTrack> tracks_;
  Bytes file_;
  std::size_t receivedBytes_ = 0;
};

}  // namespace tickwire
