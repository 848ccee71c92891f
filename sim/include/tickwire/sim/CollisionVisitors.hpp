#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <tickwire/sim/MotionVisitors.hpp>
#include <tickwire/sim/Shapes.hpp>
#include <tickwire/sim/Visitor.hpp>

// A sprite collides as its upright box, or as the component in its ColliderSlot.
// Each get... call throws if no such visitor has stored results in this tick.
namespace tickwire {

/// The box that a sprite collides as, or the one that its circle, polygon or tiles lie in.
Box colliderOf(const World& world, SpriteId id);

/// The group that the collision visitors test unless given another.
struct Watched {};

/// Two overlapping colliders. Moving `first` by `normal * depth` is the shortest way to part them.
/// Out of an inner corner of a tile map it takes two such steps, of which this is the longer.
struct Collision {
  SpriteId first{};
  SpriteId second{};
  Vec2 normal{};
  Fixed depth{};
  bool operator==(const Collision&) const = default;
};

/// Finds each sprite of the first group that overlaps one of the second.
///
///     engine.addVisitor(BoundingBoxCollisionVisitor{only<Bullet>, only<Rock>});
///     for (const Collision& hit : BoundingBoxCollisionVisitor::getCollisions(world)) ...
///
/// Pairs come ordered by the index of `first`, then of `second`. Two sprites that are each in both
/// groups come once, the lower index first. All are judged as they stood when the visitor began.
class BoundingBoxCollisionVisitor : public Visitor {
 public:
  using Handler = std::function<void(World&, const Collision&)>;

  /// Without a handler, each pair is stored as an event. With one, any number are streamed to it.
  explicit BoundingBoxCollisionVisitor(Group first = only<Watched>, Group second = everySprite,
                                       Handler handler = {})
      : first_(first), second_(second), handler_(std::move(handler)) {}

  static void setWatched(World& world, SpriteId id, bool watched = true);
  /// The pairs that all these visitors stored in this tick.
  static std::vector<Collision> getCollisions(const World& world);
  /// Those of the visitor that was made with these groups.
  static std::vector<Collision> getCollisions(const World& world, Group first,
                                              Group second = everySprite);

  detail::Mask prepare(World& world) const override;
  bool isPredicted() const override { return !handler_; }
  void visitBatch(World& world, const Batch& batch) const override;

 private:
  Group first_;
  Group second_;
  Handler handler_;
};

/// Where a moving box, or a ray, first meets a sprite.
struct Hit {
  /// No sprite, for castRay and castBox.
  SpriteId mover{};
  SpriteId target{};
  /// The share of the way that was covered, from 0 to under 1. Zero if they overlapped already.
  Fixed time{};
  /// The mover's position at that moment; of a cast, the center of its box.
  Vec2 point{};
  /// Points out of the face that was met, and never into a target that touches `target` there.
  Vec2 normal{};
  bool operator==(const Hit&) const = default;
};

/// Sweeps each mover along its velocity, and stores its first Hit as an event, so that nothing
/// tunnels however fast it is. Targets move too. Add it before the ForceVisitor.
///
///     const BounceBoundsVisitor walls{court};
///     engine.addVisitor(RayCastCollisionVisitor{only<Ball>, only<Paddle>, walls});
///
/// Hits come in the order of the movers' indexes. Of two targets met at once, a face wins over a
/// corner, then a side over a top or a bottom, and then the lower index. Targets that touch are
/// one solid: nothing passes along a seam, or between two corners.
class RayCastCollisionVisitor : public Visitor {
 public:
  /// With `walls`, a mover's path bounces as that visitor will make it.
  explicit RayCastCollisionVisitor(Group movers = only<Watched>, Group targets = everySprite,
                                   std::optional<BounceBoundsVisitor> walls = {})
      : movers_(movers), targets_(targets), walls_(std::move(walls)) {}

  /// The same, but a seat's own movers meet the targets where that seat saw them: see AsSeatSaw.
  RayCastCollisionVisitor asOwnerSaw() const;

  /// Every Hit of this tick, also those of a SolidCollisionVisitor.
  static std::vector<Hit> getHits(const World& world);
  /// Those of the visitor that was made with these groups.
  static std::vector<Hit> getHits(const World& world, Group movers, Group targets = everySprite);

  /// The same as those of a SpriteQuery.
  static std::optional<Hit> castRay(const World& world, Vec2 from, Vec2 way,
                                    Group targets = everySprite, SpriteId except = {}) {
    return castBox(world, {from, from}, way, targets, except);
  }
  static std::optional<Hit> castBox(const World& world, const Box& box, Vec2 way,
                                    Group targets = everySprite, SpriteId except = {});

  Group movers() const { return movers_; }
  detail::Mask prepare(World& world) const override;
  bool isPredicted() const override { return true; }
  void visitBatch(World& world, const Batch& batch) const override;

 private:
  void sweep(World& world, std::span<const SpriteId> movers, detail::Mask filter,
             std::vector<Hit>& hits) const;

  Group movers_;
  Group targets_;
  std::optional<BounceBoundsVisitor> walls_;
  bool isAsOwnerSaw_ = false;
};

/// What a mover does on meeting something solid.
enum class Response { slide, stop };

/// Keeps movers, which need a SimplePhysicsComponent, out of solids. Add it after the ForceVisitor:
/// it takes the steps since then again.
///
///     engine.addVisitor(SolidCollisionVisitor{only<Tank>, only<Solid>, Response::slide});
///
/// First the solids that are not movers take theirs. Nothing stops those: they push what is in
/// their way and carry what stands on them. Then each mover, in the order of their indexes, goes as
/// far as it can, and loses the velocity that led into a solid, or all of it. Each meeting is
/// stored as a Hit.
///
/// Movers may be solids too: those stop each other, and are moving solids to the other movers. One
/// that starts inside a solid can leave it, but not go deeper.
///
/// It takes every collider and tile as a whole box. For other shapes, see BodyCollisionVisitor.
class SolidCollisionVisitor : public Visitor {
 public:
  /// A solid pushed a mover that had no room left.
  struct Crush {
    SpriteId mover{};
    /// The one that pushed.
    SpriteId solid{};
    /// The way that it pushed.
    Vec2 normal{};
    bool operator==(const Crush&) const = default;
  };

  SolidCollisionVisitor(Group movers, Group solids, Response response)
      : movers_(movers), solids_(solids), response_(response) {}

  /// Those of the visitor that was made with these groups.
  static std::vector<Hit> getHits(const World& world, Group movers, Group solids);
  /// One for each mover that was crushed in this tick.
  static std::vector<Crush> getCrushes(const World& world);
  static std::vector<Crush> getCrushes(const World& world, Group movers, Group solids);

  Group movers() const { return movers_; }
  detail::Mask prepare(World& world) const override;
  bool isPredicted() const override { return true; }
  void visitBatch(World& world, const Batch& batch) const override;

 private:
  Group movers_;
  Group solids_;
  Response response_;
};

}  // namespace tickwire
