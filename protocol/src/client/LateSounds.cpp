#include "client/LateSounds.hpp"

#include <algorithm>

namespace tickwire {
namespace {

/// More at once could not be told apart by ear.
constexpr std::size_t mostLateSounds = 256;

}  // namespace

bool LateSounds::mayBeMissed(const World& confirmed, Tick revisedThrough) {
  return confirmed.tick() <= revisedThrough && confirmed.eventCount<Sound>() > 0;
}

void LateSounds::keep(const Frame& confirmed, Tick present) {
  const Tick tick = confirmed.table.tick;
  std::erase_if(kept_, [&](const Kept& sound) {
    return sound.until < present || tick - sound.made <= life_;
  });
  for (std::size_t row = 0; (row = confirmed.nextSeen(row)) < confirmed.rows(); ++row) {
    const DrawItem item = confirmed.item(row);
    if (item.look.shape != Shape::sound || kept_.size() == mostLateSounds) continue;
    const std::uint32_t age = static_cast<std::uint32_t>(tick.count) - item.jumps;
    kept_.push_back({item, tick - age, present + life_ + 1});
  }
}

const Frame& LateSounds::addTo(const Frame& predicted) {
  const Tick tick = predicted.table.tick;
  const auto isMissing = [&](const Kept& sound) {
    return tick - sound.made > life_ && tick <= sound.until;
  };
  if (std::ranges::none_of(kept_, isMissing)) return predicted;
  shown_ = predicted;
  for (Kept& sound : kept_) {
    if (!isMissing(sound) || shown_.rows() == maxSprites) continue;
    sound.item.id.index = static_cast<std::uint32_t>(shown_.rows());
    shown_.put(sound.item);
  }
  return shown_;
}

}  // namespace tickwire
