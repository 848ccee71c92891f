#include "snapshot/Viewpoint.hpp"

#include <algorithm>
#include <utility>

#include <tickwire/sim/Scene.hpp>

namespace tickwire::snapshot {
namespace {

constexpr Word ranks = 1 << 22;
static_assert(ranks > maxSprites);

}  // namespace

const Frame& Viewpoint::see(const Table& whole) {
  follow(whole.columns);
  rankNewcomers();
  frame_.table.tick = whole.tick;
  frame_.table.texts.clear();
  for (Sighting& sighting : sightings_) {
    if (sighting.isNew()) sighting.alias = newAlias();
    auto item = whole.columns.read<DrawItem>(sighting.source.index);
    item.id = sighting.alias;
    item.layer = std::clamp(item.layer, 0, LayeredScene::maxLayers) * ranks + sighting.rank;
    item.audience = Audience::everyone;
    const auto text = whole.texts.find(std::exchange(item.look.text, TextId::none));
    if (text != whole.texts.end()) {
      item.look.text = TextId{item.id.index + 1};
      frame_.table.texts.emplace(item.look.text, text->second);
    }
    frame_.put(item);
  }
  return frame_;
}

void Viewpoint::follow(const Columns& whole) {
  const std::vector<Sighting> before = std::exchange(sightings_, {});
  sightings_.reserve(before.size());
  auto old = before.begin();
  const auto isSeen = [viewer = audience_](Word word) {
    return intersect(static_cast<Audience>(word), viewer);
  };
  for (std::uint32_t row = 0;
       (row = static_cast<std::uint32_t>(findWord(whole[Frame::audience], row, isSeen))) <
       whole.rows();
       ++row) {
    const SpriteId id{row, whole.read<std::uint32_t>(row, Frame::generation)};
    while (old != before.end() && old->source < id) forget(*old++);
    sightings_.push_back(old != before.end() && old->source == id ? *old++ : Sighting{id});
  }
  while (old != before.end()) forget(*old++);
}

void Viewpoint::forget(const Sighting& sighting) {
  frame_.put({.id = sighting.alias, .audience = Audience::nobody});
  retiredAliases_.push_back(sighting.alias);
}

void Viewpoint::rankNewcomers() {
  const auto spread = [](auto first, auto last, Word low, Word high) {
    const Word gap = (high - low) / static_cast<Word>(last - first + 1);
    for (; first != last; ++first) first->rank = low += gap;
    return gap > 0;
  };
  const auto end = sightings_.end();
  for (auto last = sightings_.begin(); last != end;) {
    const auto first = std::find_if(last, end, [](const Sighting& each) { return each.isNew(); });
    last = std::find_if(first, end, [](const Sighting& each) { return !each.isNew(); });
    const Word low = first == sightings_.begin() ? 0 : (first - 1)->rank;
    if (spread(first, last, low, last == end ? ranks : last->rank)) continue;
    spread(sightings_.begin(), end, 0, ranks);
    return;
  }
}

SpriteId Viewpoint::newAlias() {
  if (retiredAliases_.empty()) return {static_cast<std::uint32_t>(frame_.rows()), 1};
  const SpriteId retired = retiredAliases_.back();
  retiredAliases_.pop_back();
  return {retired.index, std::max(retired.generation + 1, 1U)};
}

}  // namespace tickwire::snapshot
