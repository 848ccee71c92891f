#include "snapshot/Viewpoint.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <tickwire/sim/detail/RowsWhere.hpp>
#include <tickwire/sim/detail/Vectorised.hpp>

#include "codec/Quads.hpp"
#include "snapshot/Ranks.hpp"

namespace tickwire::snapshot {
namespace {

Words<DrawItem> soundOf(DrawItem echo) {
  echo.id = {};
  echo.audience = Audience::everyone;
  return toWords(echo);
}

TextId textAliasOf(SpriteId alias) { return TextId{alias.index + 1}; }

}  // namespace

void DrawnRows::find(const Columns& whole) {
  const std::span<const Word> all = whole[Frame::audience];
  const auto isDrawn = [](Word word) { return word != 0; };
  rows.resize(detail::vectorised([=] {
    std::uint32_t count = 0;
    for (const Word word : all) count += isDrawn(word) ? 1U : 0U;
    return count;
  }));
  audiences.resize(rows.size());
  detail::vectorised(
      [=](std::uint32_t* nextRow, Word* nextAudience) {
        detail::forEachRowWhere(all, isDrawn, [&](std::size_t row) {
          *nextRow++ = static_cast<std::uint32_t>(row);
          *nextAudience++ = all[row];
        });
      },
      rows.data(), audiences.data());
}

Viewpoint::Viewpoint(const Frame& sent, std::uint32_t nextGeneration)
    : nextGeneration_(nextGeneration) {
  for (std::size_t row = sent.nextSeen(0); row < sent.rows(); row = sent.nextSeen(row + 1)) {
    const DrawItem item = sent.item(row);
    if (item.look.shape == Shape::sound) {
      slots_.resize(row - std::min<std::size_t>(row, detail::firstEchoRow(usedRows_)));
      slots_.push_back(soundOf(item));
      continue;
    }
    while (usedRows_ < row) freeRows_.push(usedRows_++);
    const SpriteId id{usedRows_++, item.id.generation};
    sightings_.push_back({id, id});
    frame_.put({.id = id});
    nextGeneration_ = std::max(nextGeneration_, id.generation);
  }
  firstEchoRow_ = detail::firstEchoRow(usedRows_);
  findRuns();
}

const Frame& Viewpoint::see(const Table& whole, const DrawnRows& drawn, Audience audience,
                            const detail::Owners* owners) {
  // A viewer that adds items of its own must know the scale of the layers.
  isRanked_ = isRanked_ || owners != nullptr;
  putEchoes(false);
  if (follow(whole.columns, drawn, audience, owners)) {
    nameNewcomers();
    findRuns();
  }
  frame_.table.tick = whole.tick;
  copyColumns(whole.columns);
  copyTexts(whole);
  if (owners != nullptr) markSpawns(audience, *owners);
  followEchoes();
  putEchoes(true);
  return frame_;
}

void Viewpoint::listAliases(std::vector<detail::Alias>& aliases) const {
  aliases.clear();
  for (const Sighting& each : sightings_) aliases.push_back({each.source, each.alias});
}

void Viewpoint::markSpawns(Audience audience, const detail::Owners& owners) {
  for (const Sighting& each : sightings_) {
    const std::optional<Seat> seat = owners.ofSpawn(each.source.index);
    frame_.table.columns.write(
        seat && audienceOf(*seat) == audience ? audience : Audience::everyone, each.alias.index,
        Frame::audience);
  }
}

/// Returns whether any sprite has come or gone.
bool Viewpoint::follow(const Columns& whole, const DrawnRows& drawn, Audience audience,
                       const detail::Owners* owners) {
  const Word* generations = whole[Frame::generation].data();
  const Word* shapes = whole[Frame::shape].data();
  const auto isSeen = [audience](Word word) {
    return intersect(static_cast<Audience>(word), audience);
  };
  heard_.clear();
  // Most ticks change nothing, so a new list is begun only at the first difference.
  bool hasChanged = false;
  auto old = sightings_.begin();
  const auto beginChange = [&] {
    if (!std::exchange(hasChanged, true)) newer_.assign(sightings_.begin(), old);
  };
  detail::forEachRowWhere(std::span{drawn.audiences}, isSeen, [&](std::size_t place) {
    const std::uint32_t row = drawn.rows[place];
    if (shapes[row] == static_cast<Word>(Shape::sound)) {
      heard_.push_back(soundOf(whole.read<DrawItem>(row)));
      const auto [seat, serial] = owners != nullptr ? owners->ofEcho(row) : detail::SoundOrigin{};
      if (serial != 0 && audienceOf(seat) == audience)
        heard_.back()[Frame::layer] = static_cast<Word>(serial);
      return;
    }
    const SpriteId id{row, static_cast<std::uint32_t>(generations[row])};
    if (!hasChanged && old != sightings_.end() && old->source == id) {
      ++old;
      return;
    }
    beginChange();
    while (old != sightings_.end() && old->source < id) forget(*old++);
    newer_.push_back(old != sightings_.end() && old->source == id ? *old++ : Sighting{id});
  });
  if (old != sightings_.end()) beginChange();
  while (old != sightings_.end()) forget(*old++);
  if (hasChanged) std::swap(sightings_, newer_);
  return hasChanged;
}

void Viewpoint::forget(const Sighting& sighting) {
  frame_.put({.id = sighting.alias, .audience = Audience::nobody});
  frame_.table.texts.erase(textAliasOf(sighting.alias));
  freeRows_.push(sighting.alias.index);
  if (sighting.alias.generation == nextGeneration_)
    nextGeneration_ = std::max(nextGeneration_ + 1, 1U);
}

void Viewpoint::nameNewcomers() {
  for (Sighting& each : sightings_) {
    if (each.alias != SpriteId{}) continue;
    if (freeRows_.empty()) freeRows_.push(usedRows_++);
    each.alias = {freeRows_.top(), nextGeneration_};
    freeRows_.pop();
    frame_.put({.id = each.alias});
  }
  isRanked_ = isRanked_ || !std::ranges::is_sorted(sightings_, {}, &Sighting::alias);
  if (isRanked_) rankNewcomers();
}

void Viewpoint::rankNewcomers() {
  const auto spread = [](auto first, auto last, Word low, Word high) {
    // Round ranks take fewer bits to send.
    const auto widest = static_cast<std::uint32_t>((high - low) / (last - first + 1));
    const auto gap = static_cast<Word>(std::bit_floor(widest));
    for (; first != last; ++first) first->rank = low += gap;
    return gap > 0;
  };
  const auto isNew = [](const Sighting& each) { return each.rank == 0; };
  const auto end = sightings_.end();
  for (auto last = sightings_.begin(); last != end;) {
    const auto first = std::find_if(last, end, isNew);
    last = std::find_if_not(first, end, isNew);
    const Word low = first == sightings_.begin() ? 0 : (first - 1)->rank;
    if (spread(first, last, low, last == end ? ranks : last->rank)) continue;
    spread(sightings_.begin(), end, 0, ranks);
    return;
  }
}

void Viewpoint::findRuns() {
  runs_.clear();
  for (const Sighting& each : sightings_) {
    const Run next{each.source.index, each.alias.index};
    if (runs_.empty() || !runs_.back().isFollowedBy(next)) runs_.push_back(next);
    ++runs_.back().rows;
  }
}

void Viewpoint::copyColumns(const Columns& whole) {
  Columns& seen = frame_.table.columns;
  for (std::size_t column = Frame::x; column < Frame::audience; ++column) {
    if (column == Frame::textId) continue;
    const Word* source = whole[column].data();
    Word* alias = seen[column].data();
    for (const auto& [from, to, rows] : runs_) {
      if (rows == 1) {
        alias[to] = source[from];
      } else {
        copyWords(source + from, rows, alias + to);
      }
    }
  }
  if (isRanked_) rankLayers();
}

void Viewpoint::rankLayers() {
  const std::span<Word> layers = frame_.table.columns[Frame::layer];
  const auto layerOf = [layers](const Sighting& each) { return layers[each.alias.index]; };
  const auto leavesRoom = [](Word layer) { return layer >= -roomyLayers && layer < roomyLayers; };
  if (std::ranges::all_of(sightings_, leavesRoom, layerOf)) {
    for (const Sighting& each : sightings_)
      layers[each.alias.index] = layerOf(each) * ranks + each.rank;
    return;
  }
  // Each gets its place in the painting order, which costs more bytes as it changes more often.
  std::vector<Sighting> painted = sightings_;
  std::ranges::stable_sort(painted, {}, layerOf);
  Word place = 0;
  for (const Sighting& each : painted) layers[each.alias.index] = place++;
}

void Viewpoint::copyTexts(const Table& whole) {
  const std::vector<TextId> changed = whole.texts.changedSince(std::exchange(texts_, whole.texts));
  const Word* handles = whole.columns[Frame::textId].data();
  for (Sighting& each : sightings_) {
    const auto source = static_cast<TextId>(handles[each.source.index]);
    if (std::exchange(each.text, source) == source &&
        (changed.empty() || !std::ranges::binary_search(changed, source)))
      continue;
    // Only a sprite's own text has a handle that follows from its index.
    const bool isOfSprite = source != TextId::none && source <= TextId{maxSprites};
    const TextId alias = isOfSprite ? textAliasOf(each.alias) : source;
    if (const auto text = texts_.find(source); text != texts_.end()) {
      frame_.table.texts.set(alias, text->second);
    } else {
      frame_.table.texts.erase(alias);
    }
    frame_.table.columns.write(alias, each.alias.index, Frame::textId);
  }
}

void Viewpoint::followEchoes() {
  for (EchoWords& slot : slots_) {
    const auto found = std::ranges::find(heard_, slot);
    if (found == heard_.end()) {
      slot = {};
    } else {
      heard_.erase(found);
    }
  }
  // Sorted, as the order of the whole frame's slots depends on sounds that others heard.
  std::ranges::sort(heard_);
  auto fresh = heard_.begin();
  for (EchoWords& slot : slots_) {
    if (fresh != heard_.end() && slot == EchoWords{}) slot = *fresh++;
  }
  slots_.insert(slots_.end(), fresh, heard_.end());
  while (!slots_.empty() && slots_.back() == EchoWords{}) slots_.pop_back();

  if (slots_.empty()) return;
  std::uint32_t rows = usedRows_;
  while (rows > 0 && !frame_.isDrawn(rows - 1)) --rows;
  firstEchoRow_ = detail::firstEchoRow(rows);
}

void Viewpoint::putEchoes(bool areShown) {
  for (std::uint32_t slot = 0; slot < slots_.size() && firstEchoRow_ + slot < maxSprites; ++slot) {
    DrawItem echo = fromWords<DrawItem>(areShown ? slots_[slot] : EchoWords{});
    echo.id = {firstEchoRow_ + slot, 1};
    frame_.put(echo);
  }
}

}  // namespace tickwire::snapshot
