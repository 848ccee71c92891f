#pragma once

#include <memory>

#include "rooms/Viewer.hpp"

namespace tickwire {

/// Claims a seat again. It is a MAC of the viewer's identity, so knowing it is of no use to anyone.
using SeatToken = Mac;

/// Who sits where in a match: people, the seats held for those who dropped, and bots.
class Seating {
 public:
  static constexpr Duration gracePeriod = std::chrono::seconds{30};
  /// In code points.
  static constexpr std::size_t longestName = 16;

  /// Bots stand in for whoever the match already has, until people take over.
  Seating(Match& match, std::size_t bots);

  std::optional<Seat> seatOf(const SeatToken& token) const;
  /// An empty seat if there is one, else a bot's.
  std::optional<Seat> freeSeat() const;
  /// The seats that are taken or held by people.
  std::size_t people() const;

  /// Seats a person, in place of a bot or of the same person's earlier session.
  void give(Seat seat, const SeatToken& token, std::string_view name,
            std::shared_ptr<Viewer> viewer, Instant now);
  const std::string& nameAt(Seat seat) const { return places_[seat.index].name; }

  /// Tells the match of joins, leaves and inputs for its next tick.
  void prepareTick(Instant now);

 private:
  struct Place {
    std::optional<SeatToken> token{};
    std::string name{};
    std::shared_ptr<Viewer> viewer{};
    Instant lastHeard{};
  };

  std::string distinctName(std::string_view wanted, Seat seat) const;
  void attend(Seat seat, Instant now);
  void seatBots();

  Match& match_;
  std::size_t bots_;
  std::vector<Place> places_;
  bool mayLackBots_ = true;
};

}  // namespace tickwire
