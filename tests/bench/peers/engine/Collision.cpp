// All overlapping pairs in each tick: BoundingBoxCollisionVisitor against Box2D's b2BroadPhase.

#include <box2d/b2_broad_phase.h>

#include "../../Scenes.hpp"
#include "Race.hpp"

namespace tickwire::peers {
namespace {

using scenes::Layout;

/// The broad phase reports only the pairs of proxies that left their fattened boxes. So this keeps
/// the others, as b2ContactManager does, but in a plain list, which is faster.
class Box2dCounter {
 public:
  explicit Box2dCounter(const std::vector<Sprite>& sprites) : bodies_(sprites.size()) {
    for (std::size_t i = 0; i < sprites.size(); ++i) {
      Body& body = bodies_[i] = {sprites[i].box(), sprites[i].velocity};
      body.proxy = broadPhase_.CreateProxy(metresOf(body.box), &body);
      if (body.velocity != Vec2{}) movers_.push_back(&body);
    }
    broadPhase_.UpdatePairs(this);
  }

  std::size_t tick() {
    ++ticks_;
    for (Body* body : movers_) move(*body);
    std::erase_if(near_, [&](const auto& pair) {
      return pair.first->refitted == ticks_ || pair.second->refitted == ticks_;
    });
    broadPhase_.UpdatePairs(this);
    return static_cast<std::size_t>(std::ranges::count_if(
        near_, [](const auto& pair) { return pair.first->box.overlaps(pair.second->box); }));
  }

  /// Called by UpdatePairs.
  void AddPair(void* first, void* second) {
    near_.emplace_back(static_cast<Body*>(first), static_cast<Body*>(second));
  }

 private:
  struct Body {
    Box box;
    Vec2 velocity;
    int proxy = 0;
    /// The last tick in which its fattened box changed.
    int refitted = 0;
  };

  /// Box2D is tuned for things about a metre wide.
  static b2Vec2 metresOf(Vec2 v) { return {v.x.toFloat() / 8, v.y.toFloat() / 8}; }
  static b2AABB metresOf(const Box& box) { return {metresOf(box.min), metresOf(box.max)}; }

  void move(Body& body) {
    body.box = {body.box.min + body.velocity, body.box.max + body.velocity};
    if (ticks_ % scenes::ticksEachWay == 0) body.velocity = -body.velocity;
    const b2AABB before = broadPhase_.GetFatAABB(body.proxy);
    broadPhase_.MoveProxy(body.proxy, metresOf(body.box), metresOf(body.velocity));
    const b2AABB& after = broadPhase_.GetFatAABB(body.proxy);
    if (before.lowerBound != after.lowerBound || before.upperBound != after.upperBound)
      body.refitted = ticks_;
  }

  b2BroadPhase broadPhase_;
  std::vector<Body> bodies_;
  std::vector<Body*> movers_;
  std::vector<std::pair<Body*, Body*>> near_;
  int ticks_ = 0;
};

void compare(const std::string& name, Layout layout, std::size_t count, double target) {
  const std::vector<Sprite> sprites = scenes::boxes(count, layout);
  scenes::PairCounter tickwire{sprites};
  Box2dCounter box2d{sprites};
  std::vector<std::size_t> ours;
  std::vector<std::size_t> theirs;
  // Box2D refits most proxies in the same ticks, so a round must span several such waves.
  const std::size_t ticks = count > 10'000 ? 16 : 2 * scenes::ticksEachWay;
  const std::vector<double> ns =
      race({[&] { ours.push_back(tickwire.tick()); }, [&] { theirs.push_back(box2d.tick()); }},
           count, ticks, count > 1000 ? 3 : 80);
  if (ours != theirs) throw Error("Box2D and Tickwire found different numbers of pairs");
  report(name + ", " + std::to_string(count) + " (" + std::to_string(ours.back()) + " pairs)",
         "Box2D b2BroadPhase", ns[0], ns[1], target);
}

}  // namespace
}  // namespace tickwire::peers

int main() {
  using namespace tickwire::peers;
  for (const std::size_t count : {1000U, 10'000U, 100'000U}) {
    compare("uniform", Layout::uniform, count, 10);
    compare("clustered", Layout::clustered, count, 10);
    compare("5% moving", Layout::mostlyStill, count, 1);
  }
}
