#pragma once

#include <memory>

#include "rooms/Journal.hpp"
#include "rooms/Session.hpp"

namespace tickwire {

/// Who sits where in a match: people, the seats held for those who dropped, and bots.
class Seating {
 public:
  static constexpr Duration gracePeriod = std::chrono::seconds{30};
  /// After this much silence the bot stands in.
  static constexpr Duration awayAfter = std::chrono::seconds{2};

  Seating(Match& match, std::size_t bots);
  /// Bots stand in for whoever the match already has, until people take over.
  void standInForAll();
  /// Keeps these seats for their people, who are not here yet. Any other person leaves.
  void hold(const std::vector<HeldSeat>& seats, std::uint64_t nextResult, Instant now);

  std::optional<Seat> seatOf(const SeatToken& token) const;
  /// An empty seat if there is one, else a bot's.
  std::optional<Seat> freeSeat() const;
  /// The seats that are taken or held by people.
  std::size_t people() const;
  bool isEveryoneHere() const;
  std::vector<HeldSeat> heldSeats() const;
  /// Above zero. It rises whenever heldSeats() changes.
  std::uint64_t version() const { return version_; }
  Roster roster() const;

  /// Keeps a free seat for a person, in place of any bot. The match hears of it once they can see.
  void reserve(Seat seat, const SeatToken& token, std::string_view name, std::uint64_t nextResult,
               Instant now);
  /// Puts a session in its person's seat, in place of any earlier one.
  void give(Seat seat, std::shared_ptr<Session> session, Instant now);
  /// The number of the first result that the seat's person may not have heard.
  std::uint64_t firstUnheardResult(Seat seat) const { return places_[seat.index].nextResult; }
  /// No typed line up to this tick need be said again, after the seat's session has changed.
  Tick lastLineOf(Seat seat) const { return places_[seat.index].lastLine; }

  /// Tells the match of joins, leaves and inputs for its next tick.
  void prepareTick(Instant now);

 private:
  struct Place {
    std::optional<SeatToken> token{};
    std::string name{};
    std::shared_ptr<Session> session{};
    Instant lastHeard{};
    /// When it was last heard and could see. Nothing until the match knows of the person.
    std::optional<Instant> lastSeeing{};
    std::uint64_t nextResult = 0;
    Tick lastLine{};

    void endSession();
  };

  std::string distinctName(std::string_view wanted, Seat seat) const;
  void attend(Seat seat, Instant now);
  void seatBots();

  Match& match_;
  std::size_t bots_;
  std::vector<Place> places_;
  bool mayLackBots_ = true;
  std::uint64_t version_ = 1;
};

}  // namespace tickwire
