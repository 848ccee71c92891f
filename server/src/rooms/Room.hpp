#pragma once

#include <memory>

#include "replay/Resumer.hpp"
#include "rooms/ResultQueue.hpp"
#include "rooms/RoomRecorder.hpp"
#include "rooms/Seating.hpp"
#include "rooms/TickInProgress.hpp"
#include "rooms/TickSchedule.hpp"

namespace tickwire {

/// One match, with its viewers, its clock and its recording. One thread uses it at a time.
class Room {
 public:
  /// Once one player is back in a resumed room, the others have this long before it goes on.
  static constexpr Duration patienceForOthers = std::chrono::seconds{5};
  static constexpr const char* failureNotice =
      "the game failed, so its room is closed; the server's log has the cause";

  struct Setup {
    /// With seats and results only if the room resumes.
    RoomNote note;
    bool resumes;
    std::uint64_t number;
    /// For a new room, only the match.
    Resumption start;
    /// The match's stage, as a notice.
    std::shared_ptr<const Bytes> stage;
    /// Null if it is not recorded. It must outlive the room.
    Journal* journal;
  };

  Room(Setup setup, const ServerOptions& options, ServerStats& stats, Instant now);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;

  const Match& match() const { return match_; }
  const Seating& seating() const { return seating_; }
  std::size_t spectators() const;
  /// It has resumed, and does not tick until its players are back.
  bool isPaused() const { return pausedUntil_.has_value(); }
  /// Whether a viewer has yet to acknowledge a notice.
  bool isStreaming() const;
  bool hasThrown() const { return hasThrown_; }
  /// Its game threw, and it has closed.
  bool hasFailed() const { return hasThrown_ && !results_.isWaiting(); }
  /// It failed so soon after it resumed that the release may be to blame, and not the match.
  bool failedOnProbation() const { return hasFailed() && match_.tick() < probationEnd_; }
  bool isOver() const;

  /// Gives back the viewer's seat, else a free one. With neither it watches until one is free; and
  /// if it asks to, for good.
  void admit(const std::shared_ptr<Session>& session, const wire::Join& join,
             const SeatToken& token, Instant now);
  /// Runs a tick if one is due, and sends. If the game throws, the room closes.
  void advance(Instant now);
  Instant nextDeadline() const { return nextDeadline_; }
  /// The viewers that it has let go of since the last call.
  std::vector<std::shared_ptr<Session>> takeDeparted() { return std::exchange(departed_, {}); }

  /// Sends every viewer away, after the results that still wait.
  void close(const std::string& reason, Instant now);
  /// Hands the journal all that the next server needs, and stops recording. Call it again if that
  /// is not saved, as a new file may do.
  void pause();
  /// Whether the disk has what pause() gave.
  bool isSaved() const { return journal_ != nullptr && journal_->holds(pauseMark_); }
  /// Logs what has come of pause(). False if the room cannot resume at all.
  bool reportPause() const;
  /// Logs that it closes for good.
  void logEnd() const;
  void log(Severity severity, std::string_view text) const;
  /// Ends the recording with the tick in which its thread has crashed or hangs. Any thread may call
  /// it.
  void recordFatalTick(Fault::Kind kind, const std::string& cause);

 private:
  /// A viewer that wanted a seat, and watches meanwhile.
  struct Hopeful {
    std::shared_ptr<Session> session;
    SeatToken token;
    std::string name;
  };

  bool standsStill(Instant now);
  void showStill(Instant now);
  void tick(Instant now);
  const TickInputs& step();
  TickProducts play(const TickInputs& inputs);
  void feedInputs(const TickInputs& applied, const Table* state);
  void tendFeed(Session& session, Instant now);
  void publishOwn(const Table* state);
  void guardSecrets();
  void endFeed(std::string_view cause);
  void announce(const TickInputs& inputs);
  void reportOverflow();
  void releaseResults(Instant now);
  void tendRecording();
  void offerSeat(Instant now);
  void tellAll(const wire::Notice& notice);
  void tendSessions(Instant now);
  void writeNote();
  std::string standing() const;

  std::string name_;
  bool isNamed_;
  std::optional<SecretTag> secretTag_;
  wire::MatchId id_;
  const ServerOptions& options_;
  ServerStats& stats_;
  Match match_;
  std::shared_ptr<const Bytes> stage_;
  Seating seating_;
  TickSchedule schedule_;
  Instant nextDeadline_;
  std::optional<Instant> pausedUntil_;
  bool hasBegun_;
  bool hasThrown_ = false;
  bool hasReportedOverflow_ = false;
  Tick probationEnd_{};
  ResultQueue results_;
  TickInProgress inProgress_;

  std::vector<std::shared_ptr<Session>> sessions_;
  std::vector<std::shared_ptr<Session>> departed_;
  std::vector<Hopeful> hopefuls_;
  SnapshotFeed frames_{SnapshotKind::frames};
  /// For as long as players may run the whole game.
  std::optional<InputLog> inputLog_;
  Journal* journal_;
  /// The version of the seating that the journal has.
  std::uint64_t notedSeats_ = 0;
  Journal::Mark pauseMark_ = Journal::Mark::never;
  std::optional<RoomRecorder> recorder_;
};

}  // namespace tickwire
