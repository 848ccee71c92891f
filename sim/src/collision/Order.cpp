#include "collision/Order.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tickwire/sim/Bodies.hpp>

#include "collision/Starts.hpp"

namespace tickwire {
namespace {

class NotingForceVisitor : public Visitor {
 public:
  explicit NotingForceVisitor(bool isFirst) : isFirst_(isFirst) {}

  bool isLocal() const override { return true; }
  void visitBatch(World& world, const Batch& batch) const override {
    if (isFirst_) {
      Starts::note(world, batch);
    } else {
      Starts::of(world).noteAgain(world, batch);
    }
    ForceVisitor{}.visitBatch(world, batch);
  }

 private:
  bool isFirst_;
};

bool isForce(const Pass<Visitor>& pass) {
  return pass.type == detail::typeKey<ForceVisitor>() ||
         pass.type == detail::typeKey<NotingForceVisitor>();
}

/// Whether one of these is a ForceVisitor for every mover that has physics.
bool movesAll(std::span<const Pass<Visitor>> passes, detail::Mask movers, const World& world) {
  return std::ranges::any_of(passes, [&](const Pass<Visitor>& pass) {
    return isForce(pass) && (pass.filter & ~(movers | world.maskOf<SimplePhysicsComponent>())) == 0;
  });
}

/// The movers of a visitor that takes their steps again. It is cast, as Pass::type would miss a
/// game's own subclass.
std::optional<Group> correctedBy(const Pass<Visitor>& pass) {
  const Visitor* visitor = pass.visitor.get();
  if (const auto* solid = dynamic_cast<const SolidCollisionVisitor*>(visitor))
    return solid->movers();
  if (const auto* body = dynamic_cast<const BodyCollisionVisitor*>(visitor)) return body->movers();
  return {};
}

bool corrects(const Pass<Visitor>& pass) { return correctedBy(pass).has_value(); }

void checkPlace(std::span<const Pass<Visitor>> passes, std::size_t place, const World& world) {
  const Pass<Visitor>& pass = passes[place];
  const auto before = passes.first(place), after = passes.subspan(place);
  if (const std::optional<Group> group = correctedBy(pass)) {
    const detail::Mask movers = group->mask(world) | pass.filter;
    if (std::ranges::none_of(before, isForce) ||
        (movesAll(after, movers, world) && !movesAll(before, movers, world))) {
      throw Error(
          fmt::format("a {} corrects steps that were taken: add it after the ForceVisitor that "
                      "moves its movers",
                      pass.name));
    }
  }
  const auto* ray = dynamic_cast<const RayCastCollisionVisitor*>(pass.visitor.get());
  if (ray != nullptr && std::ranges::none_of(after, isForce) &&
      movesAll(before, ray->movers().mask(world) | pass.filter, world)) {
    throw Error(
        "a RayCastCollisionVisitor sweeps steps that are to come: add it before the ForceVisitor "
        "that moves its movers");
  }
}

}  // namespace

void arrangeCollisions(std::vector<Pass<Visitor>>& passes, const World& world) {
  for (std::size_t place = 0; place < passes.size(); ++place) checkPlace(passes, place, world);
  if (std::ranges::none_of(passes, corrects)) return;
  bool isFirst = true, followsSolid = false;
  for (Pass<Visitor>& pass : passes) {
    followsSolid = followsSolid || corrects(pass);
    if (!isForce(pass) || !(isFirst || followsSolid)) continue;
    pass.visitor = std::make_shared<const NotingForceVisitor>(std::exchange(isFirst, false));
    pass.type = detail::typeKey<NotingForceVisitor>();
  }
}

}  // namespace tickwire
