#pragma once

// The one header that a game needs.

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tickwire/sim/AsSeatSaw.hpp>
#include <tickwire/sim/Bodies.hpp>
#include <tickwire/sim/CollisionVisitors.hpp>
#include <tickwire/sim/DrawingVisitors.hpp>
#include <tickwire/sim/GameEngine.hpp>
#include <tickwire/sim/MotionVisitors.hpp>
#include <tickwire/sim/SpriteQuery.hpp>
#include <tickwire/sim/TilePaths.hpp>
#include <tickwire/sim/Tiled.hpp>

namespace tickwire {

/// A game's rules. Its functions keep nothing of their own: all state is in the World.
///
///     Game makeGame() {
///       return {.name = "race", .leastSeats = 1, .mostSeats = 4, .setup = setup, .step = step};
///     }
struct Game {
  std::string name{};
  /// One line, for `tickwire games`.
  std::string summary{};
  /// Raise it whenever the same inputs would give another state.
  std::uint32_t rulesVersion = 1;
  /// How many play when only bots do.
  std::uint32_t leastSeats = 0;
  std::uint32_t mostSeats = 0;
  std::vector<OptionSpec> options{};
  Controls controls{};
  /// tickwire_add_game fills these from the ASSETS folder.
  std::vector<Texture> textures{};
  std::vector<Clip> sounds{};
  std::vector<AssetFile> files{};
  std::vector<Typeface> typefaces{};
  std::vector<MusicTrack> music{};
  /// The state has no secrets, so players may run the whole game ahead of the server. A game with
  /// secrets has GameEngine::predictOwnSprites.
  bool predictable = false;

  /// Adds the opening sprites and the visitors.
  std::function<void(GameEngine&)> setup{};
  /// Runs after the visitors in each tick.
  std::function<void(World&)> step{};
  /// Calls require() on what must hold between ticks.
  std::function<void(const World&)> invariants{};
  Bot bot{};
};

/// The event by which a game reports an end. The world goes on, for a rematch.
struct Result {
  /// Nobody, for a draw.
  std::optional<Seat> winner{};
  /// Such as "Left wins 11-7".
  std::string summary{};
  bool operator==(const Result&) const = default;
};

class BrokenInvariant : public Error {
 public:
  using Error::Error;
};

/// States an invariant: `require(score >= 0, "no score is negative")`.
inline void require(bool holds, std::string_view rule) {
  if (!holds) throw BrokenInvariant("broken invariant: " + std::string{rule});
}

/// Throws, listing the games, if none has that name.
const Game& findGame(std::span<const Game> games, std::string_view name);

/// State with a T for each of N seats.
template <class T, std::size_t N>
struct PerSeat {
  std::array<T, N> seat{};
  TICKWIRE_FIELDS(seat)

  constexpr T& operator[](Seat which) { return seat.at(which.index); }
  constexpr const T& operator[](Seat which) const { return seat.at(which.index); }
  bool operator==(const PerSeat&) const = default;
};

/// The other seat of two.
constexpr Seat opponentOf(Seat seat) { return {seat.index ^ 1U}; }

}  // namespace tickwire
