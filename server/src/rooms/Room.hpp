#pragma once

#include <memory>

#include "rooms/Seating.hpp"
#include "rooms/TickSchedule.hpp"

namespace tickwire {

/// One match, with its viewers, its clock and its recording.
class Room {
 public:
  struct Setup {
    std::string name;
    /// Someone asked for it by name, so strangers are not sent to its seats.
    bool isNamed;
    std::uint64_t number;
    Match match;
    /// The match's stage, as a notice.
    std::shared_ptr<const Bytes> stage;
  };

  Room(Setup setup, const ServerOptions& options, ServerStats& stats, Instant now);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;
  ~Room();

  const std::string& name() const { return name_; }
  bool isNamed() const { return isNamed_; }
  const Match& match() const { return match_; }
  const Seating& seating() const { return seating_; }

  /// Gives back the viewer's seat, else a free one. With neither, or if it asks to, it watches.
  void admit(const std::shared_ptr<Viewer>& viewer, const wire::Join& join, const SeatToken& token,
             Instant now);
  /// Runs a tick if one is due, and sends. If the game throws, the room closes.
  void advance(Instant now);
  Instant nextDeadline() const { return nextDeadline_; }
  /// Sends every viewer away.
  void close(const std::string& reason, Instant now);
  bool isOver() const { return hasFailed_ || (viewers_.empty() && seating_.people() == 0); }

 private:
  void startRecording();
  void tick(Instant now);
  void step(const TickInputs& inputs);
  void publishState();
  void announce(const TickInputs& inputs);
  void reportRecordingTrouble();
  void log(Severity severity, std::string_view text) const;

  std::string name_;
  bool isNamed_;
  const ServerOptions& options_;
  ServerStats& stats_;
  Match match_;
  std::shared_ptr<const Bytes> stage_;
  Seating seating_;
  TickSchedule schedule_;
  Instant nextDeadline_;
  bool hasFailed_ = false;

  std::vector<std::shared_ptr<Viewer>> viewers_;
  SnapshotFeed frames_{SnapshotKind::frames, match_.world().declares<CameraComponent>()
                                                 ? Interest::inSight
                                                 : Interest::everything};
  SnapshotFeed states_{SnapshotKind::states};
  bool offersStates_;
  InputCodec inputCodec_;
  std::optional<Recorder> recorder_;
};

}  // namespace tickwire
