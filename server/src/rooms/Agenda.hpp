#pragma once

#include <queue>

#include "rooms/RoomEntry.hpp"

namespace tickwire {

/// Slow rooms have threads of their own, so that the others never wait for them.
enum class Lane : std::uint8_t { quick, slow };

/// The rooms that wait for a turn, in each lane, by when it is due.
class Agenda {
 public:
  /// A room whose turns take longer than this on average is slow.
  static constexpr Duration slowTurn = std::chrono::microseconds{1500};

  void add(RoomEntry& entry, Instant due) {
    (entry.cost > slowTurn ? slow_ : quick_).push({due, entry.number, &entry});
  }

  /// Instant::max() if the lane is empty.
  Instant nextDue(Lane lane) const {
    const Queue& queue = lane == Lane::slow ? slow_ : quick_;
    return queue.empty() ? Instant::max() : queue.top().due;
  }

  /// Null if none is due.
  RoomEntry* take(Lane lane, Instant now) {
    if (nextDue(lane) > now) return nullptr;
    Queue& queue = lane == Lane::slow ? slow_ : quick_;
    RoomEntry* entry = queue.top().entry;
    queue.pop();
    return entry;
  }

 private:
  struct Item {
    Instant due;
    std::uint64_t number;
    RoomEntry* entry;

    auto operator<=>(const Item&) const = default;
  };
  using Queue = std::priority_queue<Item, std::vector<Item>, std::greater<>>;

  Queue quick_;
  Queue slow_;
};

}  // namespace tickwire
