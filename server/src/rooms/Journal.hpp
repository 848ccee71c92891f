#pragma once

#include <string>
#include <vector>

#include "channel/ServerKey.hpp"

namespace tickwire {

/// Claims a seat again. It is a MAC of the viewer's identity, so knowing it is of no use to anyone.
using SeatToken = Mac;

struct HeldSeat {
  Seat seat{};
  SeatToken token{};
  std::string name{};
};

/// What a room needs besides its recording to go on after a restart.
struct RoomNote {
  std::string game{};
  std::string name{};
  /// Someone asked for it by name, so strangers are not sent to its seats.
  bool isNamed = false;
  std::vector<HeldSeat> seats{};
};

/// Where one room keeps what outlives the server. No call waits for a disk.
class Journal {
 public:
  virtual ~Journal() = default;

  /// Adds to the recording. Throws if that can no longer be written.
  virtual void append(ByteSpan chunks) = 0;
  /// Whether writing has fallen so far behind that the recording should keep less.
  virtual bool isCongested() const = 0;

  /// From now on the room would resume, with this note.
  virtual void note(const RoomNote& note) = 0;
  /// The room is over, and will not resume. Its recording stays.
  virtual void forget() = 0;
  /// Counts a death of the server against the room, at once. A signal handler may call it.
  virtual void strike() const noexcept = 0;
};

}  // namespace tickwire
