#pragma once

#include <map>

#include "channel/RateLimit.hpp"
#include "rooms/Room.hpp"

namespace tickwire {

/// The rooms: which one a viewer joins, and which one runs next.
class Lobby {
 public:
  /// Throws if the options make no match.
  Lobby(const ServerOptions& options, ServerStats& stats, Entropy entropy);

  /// The room that has a seat for this token.
  Room* roomOf(const SeatToken& token) const;
  /// The room for a newcomer, opened if need be. Throws, with words for the viewer, if there is
  /// none.
  Room& roomFor(const wire::Join& join, const Endpoint& from, Instant now);
  Room* find(std::string_view name) const;
  std::size_t size() const { return rooms_.size(); }

  /// Runs each room that is due, once, and closes those that are over.
  void advance(Instant now);
  Instant nextDeadline() const;
  void closeAll(const std::string& reason, Instant now);

 private:
  Room* bestUnnamed(bool needsSeat) const;
  Room& open(std::string name, const Endpoint& from, Instant now);

  const ServerOptions& options_;
  ServerStats& stats_;
  Entropy entropy_;
  std::size_t mostRooms_;
  RateLimit openings_;
  std::uint64_t opened_ = 0;
  /// The last stage and its notice. Most games have only one, so their rooms share the bytes.
  Stage stage_;
  std::shared_ptr<const Bytes> stageNotice_;

  /// By case-folded name.
  std::map<std::string, std::unique_ptr<Room>> rooms_;
  std::multimap<Instant, Room*> agenda_;
};

}  // namespace tickwire
