#pragma once

#include <iosfwd>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "channel/Messages.hpp"

namespace tickwire {

/// Claims a seat again. It is a MAC of the viewer's identity, so knowing it is of no use to anyone.
using SeatToken = Mac;

/// Stands for a private room's secret, of which it is a MAC. The secret itself is kept nowhere.
using SecretTag = Mac;

struct HeldSeat {
  Seat seat{};
  SeatToken token{};
  std::string name{};
};

struct DatedResult {
  Tick tick{};
  wire::NumberedResult numbered{};
  /// It has reached the disk, or the log has said that it did not.
  bool isReleased = false;
};

/// What a room needs besides its recording to go on after a restart.
struct RoomNote {
  std::string game{};
  std::string name{};
  /// Someone asked for it by name, so strangers are not sent to its seats.
  bool isNamed = false;
  wire::MatchId match{};
  std::vector<HeldSeat> seats{};
  /// The latest, for players who have yet to hear them.
  std::vector<DatedResult> results{};
  std::optional<SecretTag> secretTag{};
  /// Though its game is `predictable`, it sends frames, as after a secret.
  bool hasEndedFeed = false;
};

/// Where one room keeps what outlives the server. No call but read() waits for a disk.
class Journal {
 public:
  /// Stands for all that a journal had been given at some moment.
  enum class Mark : std::uint64_t { never = std::numeric_limits<std::uint64_t>::max() };

  virtual ~Journal() = default;

  /// Adds to the recording. What the disk refuses is tried again. Throws if the recording has
  /// broken off all the same, as its file is gone or too much waits.
  virtual void append(ByteSpan chunks) = 0;
  /// Whether the recording broke off and the disk is ready for another, which append() then starts.
  virtual bool startAgain() = 0;
  /// Whether writing has fallen so far behind that the recording should keep less.
  virtual bool isCongested() const = 0;
  /// False while the disk fails it, and after forget().
  virtual bool isRecording() const = 0;

  /// The room would resume with this note. It reaches the disk before any later chunk does.
  virtual void note(const RoomNote& note) = 0;
  /// Asks that all so far be made to outlast a power cut, soon.
  virtual Mark mark() = 0;
  virtual bool holds(Mark mark) const = 0;
  /// Whether the disk has some tick of the room, and a note.
  virtual bool canResume() const = 0;
  /// The room is over, and will not resume. Its recording stays.
  virtual void forget() = 0;
  /// Counts a death of the server against the room, at once. A signal handler may call it.
  virtual void strike() const noexcept = 0;

  // For a room of an earlier server.

  /// Its recording. Throws UnfitRecording if the room has killed these rules' server too often, or
  /// another exception if the file cannot be opened.
  virtual std::unique_ptr<std::istream> read() = 0;
  /// append() goes on after so many of its bytes, or with none, in a new file.
  virtual void goOnAfter(std::uint64_t bytes) = 0;
  /// For the log: where its files are.
  virtual std::string whereabouts() const = 0;
};

}  // namespace tickwire
