#include "rooms/RoomEntry.hpp"

#include <algorithm>

namespace tickwire {

bool RoomEntry::holds(const SeatToken& token) const {
  return std::ranges::find(seats, token, &HeldSeat::token) != seats.end();
}

void RoomEntry::refresh() {
  const Seating& seating = room->seating();
  if (std::exchange(seatsVersion, seating.version()) != seating.version()) {
    seats = seating.heldSeats();
  }
  summary.people = seats.size();
  summary.spectators = room->spectators();
  summary.freeSeats = room->match().stage().seats - seats.size();
  summary.tick = room->match().tick();
  isPaused = room->isPaused();
  isStreaming = room->isStreaming();
}

const Inbox& RoomEntry::takeInbox() {
  thread_local Inbox taken;
  inbox.moveTo(taken);
  ++deliveries;
  return taken;
}

void RoomEntry::end() {
  room.reset();
  if (journal) journal->forget();
}

}  // namespace tickwire
