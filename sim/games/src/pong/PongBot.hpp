#pragma once

#include <tickwire/games/Pong.hpp>

namespace tickwire::games {

enum class PongLevel { easy, normal, hard, perfect };

inline constexpr Option<PongLevel> pongLevel{"bot", "How well the bot plays", PongLevel::normal,
                                             "easy|normal|hard|perfect"};

Input pongBot(const World& world, Seat seat);

}  // namespace tickwire::games
