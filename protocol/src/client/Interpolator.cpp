#include <tickwire/protocol/Interpolator.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include <tickwire/sim/Error.hpp>

#include <tickwire/sim/detail/Vectorised.hpp>
#include "snapshot/Piece.hpp"

namespace tickwire {
namespace {

constexpr std::size_t mostKeys = 128;
constexpr std::size_t leastKeys = 3;
constexpr std::size_t mostBytes = std::size_t{512} << 20;

/// A slice goes on alone for as many ticks as lay between its last two updates, within these.
constexpr double leastReach = 6;
constexpr double mostReach = 30;

constexpr std::array glidingColumns{Frame::x, Frame::y, Frame::width, Frame::height, Frame::angle};

/// For each row, the Q16.16 share of the way from one key to another.
using Weights = std::array<Word, sliceRows>;

/// What says that a row holds the same sprite in two keys, and that it has not jumped.
struct Continuity {
  const Word* generation;
  const Word* jumps;
  const Word* audience;
};

void weigh(Continuity a, Continuity b, Word weight, std::span<Word> weights) {
  for (std::size_t row = 0; row < weights.size(); ++row) {
    const Word changes = (a.generation[row] ^ b.generation[row]) | (a.jumps[row] ^ b.jumps[row]);
    const bool drawn = (a.audience[row] != 0) == (b.audience[row] != 0);
    weights[row] = changes == 0 && drawn ? weight : 0;
  }
}

void glide(const Word* to, const Word* weights, std::span<Word> values) {
  for (std::size_t row = 0; row < values.size(); ++row) {
    const Fixed from = Fixed::fromRaw(values[row]);
    values[row] = (from + (Fixed::fromRaw(to[row]) - from) * Fixed::fromRaw(weights[row])).raw();
  }
}

void turn(const Word* to, const Word* weights, std::span<Word> angles) {
  for (std::size_t row = 0; row < angles.size(); ++row) {
    const Fixed from = normalizeAngle(Fixed::fromRaw(angles[row]));
    const Fixed step = angleBetween(from, Fixed::fromRaw(to[row])) * Fixed::fromRaw(weights[row]);
    angles[row] = step == 0 ? angles[row] : normalizeAngle(from + step).raw();
  }
}

double ticksFrom(Tick from, Tick to) { return static_cast<double>(to - from); }

void requireFrame(const Table& table) {
  if (table.columns.width() != Frame::columnCount) throw Error("only frames can be interpolated");
}

}  // namespace

std::size_t Interpolator::Key::rows() const {
  return std::min(sliceRows, table->columns.rows() - first);
}

std::span<const Word> Interpolator::Key::operator[](std::size_t column) const {
  return table->columns[column].subspan(first, rows());
}

const Interpolator::Key* Interpolator::Timeline::advanceTo(Tick tick, int memory) {
  if (keys.empty() || tick < start) return nullptr;
  const auto passedBy = [&](Tick limit) {
    return std::ranges::upper_bound(keys, limit, {}, &Key::tick) - keys.begin();
  };
  // The key before the current one is kept, as it gives the speed.
  if (const std::ptrdiff_t old = passedBy(tick - memory); old > 2)
    keys.erase(keys.begin(), keys.begin() + old - 2);
  return &keys[static_cast<std::size_t>(std::max<std::ptrdiff_t>(passedBy(tick), 1) - 1)];
}

std::optional<Vec2> Interpolator::placeOf(SpriteId id, Tick tick) const {
  const std::size_t slice = id.index / sliceRows, row = id.index % sliceRows;
  if (slice >= slices_.size()) return {};
  const auto itemIn = [&](const Key& key) {
    return row < key.rows() ? key.table->columns.read<DrawItem>(key.first + row) : DrawItem{};
  };
  const std::vector<Key>& keys = slices_[slice].keys;
  const auto after = std::ranges::upper_bound(keys, tick, {}, &Key::tick);
  if (after == keys.begin()) return {};
  const Key& key = after[-1];
  const DrawItem item = itemIn(key);
  if (item.id != id) return {};
  if (key.tick() == tick || keys.size() == 1) return item.position;

  const Key& other = after != keys.end() ? *after : after[-2];
  const DrawItem then = itemIn(other);
  if (then.id != id || then.jumps != item.jumps) return item.position;
  const double elapsed = ticksFrom(key.tick(), tick);
  const double share = (after != keys.end() ? elapsed : std::min(elapsed, leastReach)) /
                       ticksFrom(key.tick(), other.tick());
  return lerp(item.position, then.position,
              Fixed::fromRaw(static_cast<Word>(std::lround(share * Fixed::rawOne))));
}

void Interpolator::add(const Slice& slice) {
  requireFrame(*slice.table);
  if (slice.index >= slices_.size()) slices_.resize(slice.index + 1);
  insert(slice.index, {slice.table, 0, snapshot::footprint(*slice.table)});
}

void Interpolator::add(Frame frame) {
  requireFrame(frame.table);
  const std::size_t rows = frame.rows();
  slices_.resize(std::max({slices_.size(), (rows + sliceRows - 1) / sliceRows, std::size_t{1}}));
  const auto table = std::make_shared<const Table>(std::move(frame.table));
  const std::size_t share = snapshot::footprint(*table) / slices_.size();
  for (std::size_t slice = 0; slice < slices_.size(); ++slice) {
    insert(slice, {table, std::min(slice * sliceRows, rows), share});
  }
}

void Interpolator::insert(std::size_t slice, Key key) {
  Timeline& timeline = slices_[slice];
  std::vector<Key>& keys = timeline.keys;
  const Tick tick = key.tick();
  timeline.start = keys.empty() ? tick : std::min(timeline.start, tick);
  start_ = std::min(start_.value_or(tick), tick);

  const auto place = std::ranges::lower_bound(keys, tick, {}, &Key::tick);
  if (place != keys.end() && place->tick() == tick) {
    *place = std::move(key);
  } else {
    keys.insert(place, std::move(key));
  }
  std::size_t bytes = 0;
  for (const Key& held : keys) bytes += held.bytes;
  while (keys.size() > mostKeys ||
         (keys.size() > leastKeys && bytes > mostBytes / slices_.size())) {
    bytes -= keys.front().bytes;
    keys.erase(keys.begin());
  }
}

const Frame& Interpolator::at(Tick tick, double fraction) {
  if (!start_) return frame_;
  fraction = tick >= *start_ && fraction > 0 ? std::min(fraction, 1.0) : 0;
  tick = std::max(tick, *start_);

  std::vector<const Key*> current;
  current.reserve(slices_.size());
  std::size_t rows = 0;
  for (Timeline& timeline : slices_) {
    const Key* key = timeline.advanceTo(tick, memory_);
    if (key != nullptr && key->rows() > 0) rows = current.size() * sliceRows + key->rows();
    current.push_back(key);
  }
  frame_.table.tick = tick;
  frame_.table.columns.resize(rows);

  bool changed = false;
  for (std::size_t slice = 0; slice < slices_.size(); ++slice) {
    const Key* key = current[slice];
    if (slices_[slice].shown.get() != (key != nullptr ? key->table.get() : nullptr)) {
      show(slice, key);
      changed = true;
    }
    if (key == nullptr || key->rows() == 0) continue;
    detail::vectorised([&] { move(slice, *key, tick, fraction); });
  }
  if (changed) gatherTexts();
  return frame_;
}

void Interpolator::show(std::size_t slice, const Key* key) {
  slices_[slice].shown = key != nullptr ? key->table : nullptr;
  if (slice == 0 && key != nullptr) frame_.table.globals = key->table->globals;
  const std::size_t first = std::min(slice * sliceRows, frame_.rows());
  const std::size_t rows = std::min(sliceRows, frame_.rows() - first);
  for (std::size_t column = 0; column < Frame::columnCount; ++column) {
    const auto shown = frame_.table.columns[column].subspan(first, rows);
    const auto words = key != nullptr ? (*key)[column] : std::span<const Word>{};
    std::fill(std::copy(words.begin(), words.end(), shown.begin()), shown.end(), 0);
  }
}

void Interpolator::move(std::size_t slice, const Key& key, Tick tick, double fraction) {
  const std::vector<Key>& keys = slices_[slice].keys;
  const Key* before = &key == &keys.front() ? nullptr : &key - 1;
  const Key* after = &key == &keys.back() ? nullptr : &key + 1;
  const auto sameIn = [&](const Key& other, Frame::Column column) {
    return std::ranges::equal(key[column], other[column]);
  };
  const double elapsed = std::max(ticksFrom(key.tick(), tick) + fraction, 0.0);

  double weight = 0;
  if (after != nullptr) {
    // A slice at rest is not sent, so it rested until just before it was sent again.
    const double gap = ticksFrom(key.tick(), after->tick());
    const bool rested = gap > 1 && before != nullptr &&
                        std::ranges::all_of(glidingColumns, [&](Frame::Column column) {
                          return sameIn(*before, column);
                        });
    weight = rested ? std::max(1 - ticksFrom(tick, after->tick()) + fraction, 0.0) : elapsed / gap;
  } else if (before != nullptr) {
    const double gap = ticksFrom(before->tick(), key.tick());
    weight = -std::min(elapsed, std::clamp(gap, leastReach, mostReach)) / gap;
  }
  const Key& other = after != nullptr ? *after : before != nullptr ? *before : key;

  const auto continuity = [](const Key& of) {
    return Continuity{of[Frame::generation].data(), of[Frame::jumps].data(),
                      of[Frame::audience].data()};
  };
  const std::size_t rows = std::min(key.rows(), other.rows());
  Weights weights;
  weigh(continuity(key), continuity(other), static_cast<Word>(std::lround(weight * Fixed::rawOne)),
        {weights.data(), rows});
  for (const Frame::Column column : glidingColumns) {
    const auto shown = frame_.table.columns[column].subspan(slice * sliceRows, key.rows());
    std::copy_n(key[column].data(), shown.size(), shown.data());
    // A size that went on shrinking would turn negative.
    const bool isSize = column == Frame::width || column == Frame::height;
    if ((isSize && after == nullptr) || sameIn(other, column)) continue;
    if (column == Frame::angle) {
      turn(other[column].data(), weights.data(), shown.first(rows));
    } else {
      glide(other[column].data(), weights.data(), shown.first(rows));
    }
  }
}

void Interpolator::gatherTexts() {
  frame_.table.texts.clear();
  const Table* last = nullptr;
  for (const Timeline& timeline : slices_) {
    const Table* table = timeline.shown.get();
    if (table == nullptr || std::exchange(last, table) == table) continue;
    frame_.table.texts.takeAll(table->texts);
  }
}

}  // namespace tickwire
