#pragma once

#include "rooms/Inbox.hpp"
#include "rooms/Room.hpp"

namespace tickwire {

/// A viewer that has asked to join, and is in no room yet.
struct Entrant {
  std::shared_ptr<Session> session;
  wire::Join join;
  SeatToken token;
};

/// A room as the server keeps it. During a turn the Room belongs to the thread that runs it, and
/// other threads go by what is copied here.
struct RoomEntry {
  /// What a room of an earlier server has until it is open again.
  struct Resuming {
    explicit Resuming(const RoomNote& note)
        : results(note.results), hasEndedFeed(note.hasEndedFeed) {}

    std::vector<DatedResult> results;
    bool hasEndedFeed;
    std::optional<Resumer> resumer{};
    /// Since when, and why, its recording cannot be read.
    std::optional<Instant> failingSince{};
    std::string cause{};
  };

  bool isFree() const { return room && !isRunning; }
  /// Empties the inbox into one of this thread's, which is valid until its next call.
  const Inbox& takeInbox();
  /// Finishes the recording, and sees to it that the room does not resume.
  void end();

  // These never change.
  std::uint64_t number = 0;
  bool isNamed = false;
  /// Only a private room has one.
  std::optional<SecretTag> secretTag{};
  wire::MatchId match{};
  std::shared_ptr<Journal> journal{};

  /// Null until its first turns have opened it, from the seed or else from the journal.
  std::unique_ptr<Room> room{};
  Seed seed{};
  std::unique_ptr<Resuming> resuming{};
  /// It cannot resume for now. It keeps its name and its files, and is in no list.
  bool isShelved = false;
  bool isRunning = false;
  /// How long its turns have taken lately.
  Duration cost{};

  // As of the last turn or admission. The Lobby keeps these.
  RoomSummary summary{};
  std::vector<HeldSeat> seats{};
  std::uint64_t seatsVersion = 0;
  bool isPaused = false;
  bool isStreaming = false;

  // For the next turn, and for the end of this one.
  Inbox inbox{};
  /// How often the inbox has been emptied.
  std::uint64_t deliveries = 0;
  std::vector<Entrant> entrants{};
};

}  // namespace tickwire
