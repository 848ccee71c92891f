#include "rooms/RoomEntry.hpp"

namespace tickwire {

const Inbox& RoomEntry::takeInbox() {
  thread_local Inbox taken;
  inbox.moveTo(taken);
  ++deliveries;
  return taken;
}

void RoomEntry::end() {
  if (room) room->logEnd();
  room.reset();
  if (journal) journal->forget();
}

}  // namespace tickwire
