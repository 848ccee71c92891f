#pragma once

#include <map>

#include "channel/RateLimit.hpp"
#include "rooms/RoomEntry.hpp"

namespace tickwire {

/// The list of rooms, and which of them a viewer joins.
class Lobby {
 public:
  static constexpr const char* shelvedNotice =
      "the match in this room cannot be resumed for now, and is kept; the server's log has the "
      "cause";

  /// Throws if the options make no match.
  Lobby(const ServerOptions& options, const ServerKey& key, Entropy entropy);

  /// No name finds a private room.
  RoomEntry* find(std::string_view name) const;
  /// The room that has a seat for this token.
  RoomEntry* roomOf(const SeatToken& token) const;
  /// The match that a viewer comes back to, if it does. Throws, with words for the viewer, if that
  /// is gone or cannot resume.
  RoomEntry* ownRoomOf(const wire::Join& join, const SeatToken& token);
  /// Null if a newcomer needs a new room. Throws, with words for the viewer, at a name that it
  /// cannot have.
  RoomEntry* roomFor(const wire::Join& join) const;
  /// Whether a room that a newcomer had to wait for still has what it came for.
  bool stillSuits(const RoomEntry& entry, const wire::Join& join) const;

  /// Throws, with words for the viewer, at a limit.
  RoomEntry& open(const wire::Join& join, const Endpoint& from, Instant now);
  /// Lists a room of an earlier server, whatever the limits.
  RoomEntry& resume(RoomNote note, std::shared_ptr<Journal> journal);
  void setShelved(RoomEntry& entry, bool isShelved);
  /// Copies from the room what others need to know of it.
  void refresh(RoomEntry& entry);
  std::unique_ptr<RoomEntry> remove(const RoomEntry& entry);

  const Game& game() const { return game_; }
  /// Those of each new room.
  const Settings& settings() const { return settings_; }
  bool isEmpty() const { return rooms_.empty(); }
  std::size_t shelved() const { return shelved_; }
  std::size_t capacity() const { return capacity_; }
  /// But for those that are shelved.
  std::vector<RoomEntry*> entries() const;
  /// In order of name.
  std::vector<RoomEntry*> publicEntries() const;
  RoomList list() const;

 private:
  bool needsSeat(const wire::Join& join) const { return !join.spectate && seats_ > 0; }
  std::optional<SecretTag> tagOf(const wire::Join& join) const;
  RoomEntry* liveliest() const;
  RoomEntry& add(RoomNote note, bool isPaused);
  void setSeats(RoomEntry& entry, std::vector<HeldSeat> seats, bool isPaused);
  void unlist(const RoomEntry& entry);

  const ServerOptions& options_;
  noise::Key tagKey_;
  Entropy entropy_;
  Game game_;
  Settings settings_;
  std::size_t seats_;
  std::size_t capacity_;
  RateLimit openings_;
  std::uint64_t opened_ = 0;
  std::size_t shelved_ = 0;
  /// By case-folded name or, if private, by a key that is no name.
  std::map<std::string, std::unique_ptr<RoomEntry>> rooms_;
  std::map<wire::MatchId, RoomEntry*> byMatch_;
  std::map<decltype(SecretTag::bytes), RoomEntry*> byTag_;
  std::map<decltype(SeatToken::bytes), RoomEntry*> byToken_;
  /// Those that take a stranger, by free seats and then by age: the fullest first, so people meet.
  std::map<std::pair<std::size_t, std::uint64_t>, RoomEntry*> vacancies_;
};

}  // namespace tickwire
