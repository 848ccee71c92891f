#include "client/OwnSounds.hpp"

#include <algorithm>

namespace tickwire {
namespace {

/// More than seconds of play have, and all that a server can make it search.
constexpr std::size_t mostRemembered = 512;

}  // namespace

void OwnSounds::hear(std::uint32_t serial, const DrawItem& echo, Tick shown) {
  // A late input moves a sound by a few ticks. If it comes much later, the first guess was wrong
  // and this is another.
  const auto known = std::ranges::find_if(heard_, [&](const Heard& each) {
    return each.serial == serial && each.echo.look.frame == echo.look.frame &&
           static_cast<std::int32_t>(echo.jumps - each.made - echoLife_) <= 0;
  });
  if (known != heard_.end()) {
    if (static_cast<std::int32_t>(echo.jumps - known->made) > 0) known->made = echo.jumps;
    return;
  }
  if (heard_.size() == mostRemembered) heard_.erase(heard_.begin());
  DrawItem& added = heard_.emplace_back(Heard{serial, echo.jumps, echo}).echo;
  added.jumps = static_cast<std::uint32_t>(shown.count);
  added.layer = 0;
  added.audience = Audience::everyone;
}

void OwnSounds::addTo(Frame& frame) {
  const auto now = static_cast<std::uint32_t>(frame.table.tick.count);
  for (const Heard& each : heard_) {
    if (now - each.echo.jumps > echoLife_) continue;
    DrawItem echo = each.echo;
    echo.id = {static_cast<std::uint32_t>(frame.rows()), 1};
    frame.put(echo);
  }
}

}  // namespace tickwire
