#include "collision/Order.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tickwire/sim/Bodies.hpp>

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

/// The movers of a visitor that takes their steps again.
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

Starts& Starts::of(World& world) {
  auto& starts = world.scratch<Starts>(nullptr);
  if (starts.tick_ != world.tick())
    throw Error("a collision visitor ran by itself: give it to GameEngine::addVisitor");
  return starts;
}

void Starts::note(World& world, const Batch& batch) {
  using Store = detail::SpriteStore;
  auto& starts = world.scratch<Starts>(nullptr);
  const std::size_t count = batch.end - batch.begin;
  const auto copy = [&](Store::Column column, std::vector<Word>& into) {
    const std::span<const Word> from = world.store().columns[column];
    into.resize(from.size());
    std::ranges::copy(from.subspan(batch.begin, count), into.data() + batch.begin);
  };
  copy(Store::x, starts.xs_);
  copy(Store::y, starts.ys_);
  copy(Store::jumps, starts.jumps_);
  starts.claimed_.resize(world.store().rows());
  std::fill_n(starts.claimed_.data() + batch.begin, count, 0);
  starts.tick_ = world.tick();
}

void Starts::noteAgain(const World& world, const Batch& batch) {
  using Store = detail::SpriteStore;
  batch.forEach(world, [&, &columns = world.store().columns](SpriteId id) {
    xs_[id.index] = columns[Store::x][id.index];
    ys_[id.index] = columns[Store::y][id.index];
    jumps_[id.index] = columns[Store::jumps][id.index];
    claimed_[id.index] = 0;
  });
}

std::size_t Starts::nextMoved(const detail::SpriteStore& store, std::size_t row) const {
  const Word* xs = store.columns[detail::SpriteStore::x].data();
  const Word* ys = store.columns[detail::SpriteStore::y].data();
  // Most sprites that stand still have many neighbours that do.
  constexpr std::size_t block = 64;
  while (row + block <= xs_.size() && std::equal(xs + row, xs + row + block, &xs_[row]) &&
         std::equal(ys + row, ys + row + block, &ys_[row]))
    row += block;
  while (row < xs_.size() && xs[row] == xs_[row] && ys[row] == ys_[row]) ++row;
  return row;
}

void Starts::claim(std::size_t row) {
  if (std::exchange(claimed_[row], 1) == 0) return;
  throw Error(
      fmt::format("sprite {} is a mover of two SolidCollisionVisitors or BodyCollisionVisitors, "
                  "and one could slide it into the other's solids: put all its solids in one group",
                  row));
}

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
