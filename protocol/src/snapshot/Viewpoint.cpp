#include "snapshot/Viewpoint.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <tickwire/sim/Scene.hpp>

namespace tickwire::snapshot {
namespace {

constexpr Word ranks = 1 << 22;
static_assert(ranks > maxSprites);

TextId textAliasOf(SpriteId alias) { return TextId{alias.index + 1}; }

}  // namespace

const Frame& Viewpoint::see(const Table& whole) {
  follow(whole.columns);
  rankNewcomers();
  for (Sighting& sighting : sightings_) {
    if (!sighting.isNew()) continue;
    sighting.alias = newAlias();
    frame_.put({.id = sighting.alias});
  }
  frame_.table.tick = whole.tick;
  copyColumns(whole.columns);
  copyTexts(whole);
  return frame_;
}

void Viewpoint::copyColumns(const Columns& whole) {
  Columns& seen = frame_.table.columns;
  const auto fill = [&](std::size_t column, const auto& wordOf) {
    const Word* from = whole[column].data();
    Word* to = seen[column].data();
    for (const Sighting& each : sightings_)
      to[each.alias.index] = wordOf(each, from[each.source.index]);
  };
  fill(Frame::layer, [](const Sighting& each, Word layer) {
    return std::clamp(layer, 0, LayeredScene::maxLayers) * ranks + each.rank;
  });
  for (std::size_t column = Frame::x; column < Frame::audience; ++column) {
    if (column == Frame::layer || column == Frame::textId) continue;
    fill(column, [](const Sighting& /*each*/, Word word) { return word; });
  }
}

void Viewpoint::copyTexts(const Table& whole) {
  const bool textsChanged = texts_ != whole.texts;
  if (textsChanged) texts_ = whole.texts;
  for (Sighting& each : sightings_) {
    const auto source = whole.columns.read<TextId>(each.source.index, Frame::textId);
    if (std::exchange(each.text, source) == source && !textsChanged) continue;
    const TextId alias = textAliasOf(each.alias);
    const auto text = texts_.find(source);
    if (text == texts_.end()) {
      frame_.table.texts.erase(alias);
    } else {
      frame_.table.texts[alias] = text->second;
    }
    frame_.table.columns.write(text == texts_.end() ? TextId::none : alias, each.alias.index,
                               Frame::textId);
  }
}

void Viewpoint::follow(const Columns& whole) {
  std::swap(before_, sightings_);
  sightings_.clear();
  auto old = before_.begin();
  const auto isSeen = [viewer = audience_](Word word) {
    return intersect(static_cast<Audience>(word), viewer);
  };
  for (std::size_t row = 0; (row = findWord(whole[Frame::audience], row, isSeen)) < whole.rows();
       ++row) {
    const SpriteId id{static_cast<std::uint32_t>(row),
                      whole.read<std::uint32_t>(row, Frame::generation)};
    while (old != before_.end() && old->source < id) forget(*old++);
    sightings_.push_back(old != before_.end() && old->source == id ? *old++ : Sighting{id});
  }
  while (old != before_.end()) forget(*old++);
}

void Viewpoint::forget(const Sighting& sighting) {
  frame_.put({.id = sighting.alias, .audience = Audience::nobody});
  frame_.table.texts.erase(textAliasOf(sighting.alias));
  retiredAliases_.push_back(sighting.alias);
}

void Viewpoint::rankNewcomers() {
  const auto spread = [](auto first, auto last, Word low, Word high) {
    // Round ranks take fewer bits to send.
    const auto widest = static_cast<std::uint32_t>((high - low) / (last - first + 1));
    const auto gap = static_cast<Word>(std::bit_floor(widest));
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
