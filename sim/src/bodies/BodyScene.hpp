#pragma once

#include <vector>

#include <tickwire/sim/Bodies.hpp>

#include "collision/Colliders.hpp"

// One tick of a BodyCollisionVisitor. Each body gets a line between it and each thing near it, and
// the steps are then made to stay behind those lines. As the lines stand from the tick's start, no
// speed takes a body through anything.
namespace tickwire {

/// A step in 32 bits. Only an absurd scene could make it wrap, and then no product overflows.
struct Pace {
  Word x = 0;
  Word y = 0;

  static Pace of(Way way) { return {static_cast<Word>(way.x), static_cast<Word>(way.y)}; }
  Way way() const { return {x, y}; }
  friend bool operator==(Pace, Pace) = default;
};

inline Way clampedStep(Way way) {
  constexpr Distance most = Distance{BodyCollisionVisitor::longestStep} * Fixed::rawOne;
  return {std::clamp(way.x, -most, most), std::clamp(way.y, -most, most)};
}

/// A body or a solid.
struct Party {
  SpriteId id;
  /// Its collider's box at the start of its step.
  Box box;
  /// The step that it would take by itself.
  Way wanted;
  /// Its place among the steps. All solids that stand still share one.
  std::uint32_t node = 0;
};

/// What a walker keeps through the tick.
struct Gait {
  /// The least that a ground's normal points upward, and the most that such a ground falls in a
  /// unit.
  Distance leastUp = 0;
  Fixed fall{};
  bool dropsThrough = false;
  bool isRising = false;
  /// What its ground adds to its step, and then the slopes that it climbs.
  Way carry{};
  Distance lift = 0;
  /// How far it goes down to stay on the ground.
  Distance snap = 0;
  /// A slower bounce off the ground is none.
  Distance leastRebound = 0;

  bool canStandOn(Heading normal) const { return -normal.y >= leastUp; }
};

struct Mass : Party {
  static constexpr std::uint32_t noGait = ~0U;

  bool isRound = false;
  /// Half of its shorter side, which its tolerances are shares of.
  Distance radius = 0;
  Distance mass = 0;
  std::optional<MaterialComponent> material{};
  std::uint32_t gait = noGait;
  /// The steps that it may take. Only what lies within them has been looked at.
  Box leash{};
  detail::BodyPressures pressures{};

  /// An overlap with a solid that counts as a touch, so that seams catch nothing.
  Distance skin() const { return radius / 64 + 16; }
};

/// How far two bodies may sink into each other, and the overlap that still counts as a touch.
inline Distance slackOf(const Mass& a, const Mass& b) {
  return std::min(a.radius, b.radius) / 16 + 8;
}
inline Distance skinOf(const Mass& a, const Mass& b) { return slackOf(a, b) * 5 / 4; }

/// A line that body `a` stays behind, which moves with node `b`.
struct Barrier {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  /// Points from `b` to `a`.
  Heading normal;
  /// At the start. Negative if they overlap.
  Word gap = 0;
  /// The part of a correction that `a` takes, of Heading::one.
  Word share = Heading::one;
  Word friction = 0;
  /// By how much their speed toward each other, and past each other, has been changed.
  Word push = 0;
  Word grip = 0;

  Word slack = 0;
  Word bounce = 0;
  /// Their speed toward each other at the start.
  Word approach = 0;
  /// The push of the last tick; negative if there was none.
  Word pushBefore = -1;
  SpriteId other{};
  /// Something other than `push` has held them apart.
  bool isHeld = false;
  /// A walker has followed it by itself.
  bool isWalked = false;

  Distance room() const { return std::max(gap, 0); }
  bool presses() const { return push > 0 || isHeld; }
};

struct BodyScene {
  /// Both by index. The bodies are the first nodes.
  std::vector<Mass> bodies;
  std::vector<Party> solids;
  std::vector<Gait> gaits;

  /// Between two bodies, and between a body and a solid.
  std::vector<Barrier> mutual, solid;
  /// By node: the velocities, and the steps. A step also mends overlaps, which gives no speed.
  std::vector<Pace> paces, moves;
  std::vector<BodyCollisionVisitor::Crush> crushes;

  std::uint32_t stillNode() const { return static_cast<std::uint32_t>(bodies.size()); }
  bool isMovingSolid(std::uint32_t node) const { return node > stillNode(); }
  Gait* gaitOf(const Mass& body) { return body.gait == Mass::noGait ? nullptr : &gaits[body.gait]; }

  /// Calls `visit(Barrier&)`, for the solids last.
  template <class Visit>
  void forEachBarrier(Visit visit) {
    // Neighbours in the list share a body. Taken from four places in turn, they overlap in the CPU.
    const std::size_t quarter = mutual.size() / 4;
    Barrier* const first = mutual.data();
    for (std::size_t i = 0; i < quarter; ++i) {
      for (std::size_t at = i; at < 4 * quarter; at += quarter) visit(first[at]);
    }
    for (Barrier& barrier : std::span{mutual}.subspan(4 * quarter)) visit(barrier);
    for (Barrier& barrier : solid) visit(barrier);
  }
};

/// How fast `a` goes relative to `b`.
inline Way relativeIn(const Pace* paces, const Barrier& barrier) {
  return paces[barrier.a].way() - paces[barrier.b].way();
}

/// Changes their relative step, of which `a` takes a share and `b` the rest.
inline void shove(Pace* paces, const Barrier& barrier, Way change, Word share) {
  const Way own{Heading::narrow(change.x * share), Heading::narrow(change.y * share)};
  paces[barrier.a] = Pace::of(paces[barrier.a].way() + own);
  paces[barrier.b] = Pace::of(paces[barrier.b].way() + own - change);
}

}  // namespace tickwire
