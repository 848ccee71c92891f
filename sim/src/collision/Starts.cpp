#include "collision/Starts.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace tickwire {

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

}  // namespace tickwire
