#pragma once

#include <optional>
#include <vector>

#include <tickwire/sim/CollisionVisitors.hpp>

#include "collision/Colliders.hpp"

// Exact sweeps of a box against the bodies that the broad phase brought near it.
namespace tickwire {

/// A share of the tick, as an exact fraction. `distance` has 33 bits and `speed` 31, so that times
/// compare without overflow.
struct Time {
  Distance distance = 0;
  /// Above zero.
  Distance speed = 1;

  static Time toCover(Distance way, Distance velocity) {
    return velocity > 0 ? Time{way, velocity} : Time{-way, -velocity};
  }
  friend auto operator<=>(Time a, Time b) { return a.distance * b.speed <=> b.distance * a.speed; }
  friend bool operator==(Time a, Time b) { return a.distance * b.speed == b.distance * a.speed; }
};

inline constexpr Time wholeTick{1, 1};

/// Rounds toward the start.
inline Vec2 wayAfter(Vec2 velocity, Time time) {
  if (time == wholeTick) return velocity;
  if (time.distance == 0) return {};
  return {Fixed::saturate(velocity.x.raw() * time.distance / time.speed),
          Fixed::saturate(velocity.y.raw() * time.distance / time.speed)};
}

/// A box in straight motion during part of the tick. `box` is where that line has it at time 0.
struct Leg {
  Box box;
  Vec2 velocity;
  Time from{};
  Time until = wholeTick;

  Box cover() const { return joined(box, moved(box, velocity)); }
};

/// Whether a piece lies wholly to one side of the band that a box sweeps, as most near a slanted
/// way do. It is a quick test, on shortened lengths so that nothing overflows, and may miss some.
bool passesBy(const Box& box, Vec2 way, const Box& piece);

struct Contact {
  Time time = wholeTick;
  /// Met corner to corner, so the normal is arbitrary.
  bool atCorner = false;
  Vec2 normal{};
  SpriteId target{};

  /// A face counts first, so that nothing snags on the seam between two solids. Then the axis
  /// decides, so that the normal is the same however a solid is cut.
  bool precedes(const Contact& other) const {
    if (time != other.time) return time < other.time;
    return std::tuple{atCorner, normal.x == 0, target} <
           std::tuple{other.atCorner, other.normal.x == 0, other.target};
  }
  Hit toHit(SpriteId mover, Vec2 point) const {
    return {mover, target, wayAfter({1, 0}, time).x, point, normal};
  }
};

/// Finds where a leg first meets the union of the bodies that it is offered.
class FirstContact {
 public:
  explicit FirstContact(const Leg& leg) : leg_(leg) {}
  /// For a mover that may be a circle or a polygon, in the leg's box.
  FirstContact(const Leg& leg, const Body& mover)
      : leg_(leg), mover_(mover.isRound || !mover.outline.empty() ? &mover : nullptr) {}

  void offer(SpriteId target, const Body& body, Vec2 velocity = {});

  /// Nothing later can still come first.
  Time latest() const { return first_.time; }
  /// Of a leg that starts inside, the normal may be that of an inner face.
  std::optional<Contact> find();

  bool startsInside() const { return overlapped_.has_value(); }
  /// The first target that it starts inside. For a box with no area, else the first of several that
  /// it touches then, as it may lie in their seam.
  std::optional<SpriteId> around() const {
    return overlapped_ || touches_ < 2 ? overlapped_ : touched_;
  }

 private:
  /// A piece that a line touches and does not enter. Two of them stop it, if they touch it at the
  /// same time from both sides.
  struct Graze {
    Contact contact;
    Time leave;
    /// To the line's left and right.
    std::array<bool, 2> sides;
  };

  void offerPiece(SpriteId target, const Figure& piece, Vec2 way);
  void offerPiece(SpriteId target, const Box& piece, Vec2 way);
  void sweepBox(SpriteId target, const Box& piece, Vec2 way);
  void noteGraze(const Contact& contact, Time leave, const Box& piece, Vec2 way);
  Contact firstJoint();

  Leg leg_;
  const Body* mover_ = nullptr;
  Contact first_;
  std::vector<Graze> grazes_;
  /// Of pieces that a box with no area touches and does not enter. Where it lands on a seam, it
  /// meets the next piece at a corner, and only these show which face is the outer one.
  std::vector<Contact> faces_;
  std::optional<SpriteId> overlapped_, touched_;
  std::size_t touches_ = 0;
};

}  // namespace tickwire
