#pragma once

#include <vector>

#include <tickwire/sim/Game.hpp>

namespace tickwire::planted {

/// The keys that open the lock, which sets off the fault of most of these games.
inline constexpr std::array combination{Key::Up,   Key::Up,    Key::Down,
                                        Key::Left, Key::Right, Key::Up};

/// "sound", which has no fault, and variants of it that have one each.
std::vector<Game> games();

/// Each of two seats sees only its own cards. A drawing visitor shows everyone the caption, if any.
Game cardGame(const std::string& name,
              const std::function<std::string(const World&)>& caption = {});
/// Those of games() that have secrets, and keep them or not.
std::vector<Game> secretGames();

inline Game game(std::string_view name) { return findGame(games(), name); }

}  // namespace tickwire::planted
