#include "snapshot/Census.hpp"

namespace tickwire::snapshot {

using detail::SpriteStore;

bool Census::hasMissedAny(const World& world) const {
  // A sound's slot depends on the sounds before it.
  if (world.tick() > tick_ + 1 && !world.echoes().slots().empty()) return true;
  const SpriteStore& store = world.store();
  // It would have risen if a sprite that is newer than the census had gone.
  if (store.nextGeneration == nextGeneration_) return false;
  const std::span<const Word> now = store.columns[SpriteStore::generation];
  std::uint64_t gone = 0;
  for (std::size_t row = 0; row < generations_.size(); ++row) {
    if (generations_[row] != 0 && (row >= now.size() || now[row] != generations_[row])) ++gone;
  }
  // A restored world has not counted what it lost before.
  return gone == 0 || gone != store.erasures - erasures_;
}

void Census::take(const World& world) {
  const SpriteStore& store = world.store();
  const std::size_t sprites = store.mostMatches(SpriteStore::exists);
  if (store.erasures != erasures_ || sprites != sprites_) {
    const std::span<const Word> now = store.columns[SpriteStore::generation];
    generations_.assign(now.begin(), now.end());
  }
  tick_ = world.tick();
  nextGeneration_ = store.nextGeneration;
  erasures_ = store.erasures;
  sprites_ = sprites;
}

}  // namespace tickwire::snapshot
