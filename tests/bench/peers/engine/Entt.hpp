#pragma once

#include <functional>
#include <vector>

namespace tickwire::peers {

struct Pair {
  float x, y;
};

struct Body {
  Pair position, velocity, size;
};

enum class Style { groupEach, rawPages };

/// Bodies in an EnTT registry that fall, and bounce between {0, 0} and a corner.
struct EnttWorld {
  std::function<void()> tick;
  /// In the order of the bodies given.
  std::function<std::vector<Pair>()> positions;
};

using MakeEntt = EnttWorld(const std::vector<Body>& bodies, Pair corner, float gravity,
                           Style style);
[[gnu::visibility("default")]] MakeEntt enttByGcc, enttByClang;

}  // namespace tickwire::peers
