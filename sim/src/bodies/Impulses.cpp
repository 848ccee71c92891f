#include "bodies/Impulses.hpp"

namespace tickwire {
namespace {

using Pressure = detail::BodyPressures::Pressure;

constexpr int paceRounds = 8;
constexpr int mendingRounds = 2;
constexpr int landingRounds = 4;

/// A body is known by its index. A solid is known by the way that it faces, so that a floor is the
/// same from tile to tile.
std::uint32_t keyOf(const BodyScene& scene, const Barrier& barrier) {
  if (barrier.b < scene.stillNode()) return barrier.other.index + 1;
  const auto coarse = [](Word part) {
    return static_cast<std::uint32_t>(part / (Heading::one / 12) + 12);
  };
  return Pressure::onSolid | coarse(barrier.normal.x) << 8 | coarse(barrier.normal.y);
}

const Pressure* findPressure(const Mass& body, std::uint32_t key) {
  const auto found = std::ranges::find(body.pressures.on, key, &Pressure::key);
  return found != body.pressures.on.end() ? &*found : nullptr;
}

Way changeOf(const Barrier& barrier, Distance push, Distance grip) {
  const Heading normal = barrier.normal;
  return {Heading::narrow(normal.x * push - normal.y * grip),
          Heading::narrow(normal.y * push + normal.x * grip)};
}

void recall(BodyScene& scene, Barrier& barrier) {
  const Mass& body = scene.bodies[barrier.a];
  const Pressure* last = findPressure(body, keyOf(scene, barrier));
  if (last == nullptr && barrier.b < scene.stillNode())
    last = findPressure(scene.bodies[barrier.b], body.id.index + 1);
  if (last == nullptr) return;
  barrier.push = barrier.pushBefore = std::max(last->push.raw(), 0);
  barrier.grip = last->grip.raw();
  shove(scene.paces.data(), barrier, changeOf(barrier, barrier.push, barrier.grip), barrier.share);
}

/// Nothing spins, so the push and the grip do not disturb each other, and are found at once.
void relax(Pace* paces, Barrier& barrier) {
  const Way relative = relativeIn(paces, barrier);
  const auto push = static_cast<Word>(
      std::max<Distance>(barrier.push - barrier.room() - barrier.normal.dot(relative), 0));
  const Distance most = Distance{push} * barrier.friction >> Fixed::fractionBits;
  const auto grip = static_cast<Word>(
      std::max(std::min(barrier.grip - barrier.normal.turned().dot(relative), most), -most));
  shove(paces, barrier,
        changeOf(barrier, Distance{push} - barrier.push, Distance{grip} - barrier.grip),
        barrier.share);
  barrier.push = push;
  barrier.grip = grip;
}

/// Parts two that would end the tick overlapping. Bodies keep a little of it, and lose the rest by
/// halves, as a pile would otherwise tremble.
void mend(BodyScene& scene, const Barrier& barrier) {
  const Distance depth = -barrier.gap - barrier.normal.dot(relativeIn(scene.moves.data(), barrier));
  const Distance excess = barrier.b < scene.stillNode() ? (depth - barrier.slack / 8) / 2 : depth;
  if (excess <= 0) return;
  const Distance way = std::min(excess, scene.bodies[barrier.a].radius / 4 + barrier.slack);
  shove(scene.moves.data(), barrier, barrier.normal.times(way), barrier.share);
}

/// One that only goes on pressing, as under gravity, does not bounce. Two that were parting when a
/// blow drove them together do, to a speed toward each other: stopping them would add energy.
bool bounces(const Barrier& barrier) {
  const Distance approach = barrier.approach, before = barrier.pushBefore;
  return barrier.bounce > 0 && (approach > 2 * before || -4 * approach > before);
}

}  // namespace

void solvePaces(BodyScene& scene) {
  scene.forEachBarrier([&](Barrier& barrier) { recall(scene, barrier); });
  for (int round = 0; round < paceRounds; ++round)
    scene.forEachBarrier([paces = scene.paces.data()](Barrier& barrier) { relax(paces, barrier); });
  scene.moves = scene.paces;
  for (int round = 0; round < mendingRounds; ++round)
    scene.forEachBarrier([&](const Barrier& barrier) { mend(scene, barrier); });
}

void land(BodyScene& scene) {
  struct Landing {
    const Barrier* barrier;
    Distance parting;
    Distance push;
  };
  std::vector<Landing> landings;
  scene.forEachBarrier([&](const Barrier& barrier) {
    if (!barrier.presses() || barrier.isWalked || (barrier.gap <= 0 && !bounces(barrier))) return;
    const Distance parting =
        bounces(barrier) ? Distance{barrier.approach} * barrier.bounce / Fixed::rawOne : 0;
    // A bounce may take back what stopping them took.
    landings.push_back({&barrier, parting, bounces(barrier) ? barrier.push : 0});
    Gait* gait = scene.gaitOf(scene.bodies[barrier.a]);
    if (gait != nullptr && barrier.b >= scene.stillNode() && barrier.normal.y < 0 && parting > 0)
      gait->isRising = true;
  });
  for (int round = 0; round < landingRounds; ++round) {
    for (auto& [barrier, parting, push] : landings) {
      const Distance lack = parting - barrier->normal.dot(relativeIn(scene.paces.data(), *barrier));
      const Distance change = std::max(lack, -push);
      push += change;
      shove(scene.paces.data(), *barrier, barrier->normal.times(change), barrier->share);
    }
  }
}

void rememberPressures(BodyScene& scene) {
  std::vector<std::uint8_t> counts(scene.bodies.size());
  for (Mass& body : scene.bodies) body.pressures = {};
  const auto remember = [&](const Barrier& barrier) {
    if (!barrier.presses()) return;
    const bool isOthers = barrier.b < scene.stillNode() && counts[barrier.b] < counts[barrier.a];
    const std::uint32_t keeper = isOthers ? barrier.b : barrier.a;
    auto& pressures = scene.bodies[keeper].pressures.on;
    if (counts[keeper] == pressures.size()) return;
    // It may only grow slowly: the push of a blow, given again, would throw the two apart.
    const Mass& body = scene.bodies[barrier.a];
    const Distance push =
        std::min<Distance>(barrier.push, std::max(barrier.pushBefore, 0) + body.radius / 4);
    pressures[counts[keeper]++] = {isOthers ? body.id.index + 1 : keyOf(scene, barrier),
                                   Fixed::saturate(push),
                                   Fixed::fromRaw(push == barrier.push ? barrier.grip : 0)};
  };
  std::ranges::for_each(scene.solid, remember);
  std::ranges::for_each(scene.mutual, remember);
}

}  // namespace tickwire
