#include "snapshot/History.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tickwire/sim/Error.hpp>

namespace tickwire::snapshot {
namespace {

/// One slice of a table. A frame's ends with its last drawn row. A state is of use only whole, so
/// its parts all go in the first.
TableView cut(const Table& table, std::size_t index, SnapshotKind kind) {
  TableView slice = TableView::of(table);
  ColumnsView& columns = slice.columns;
  if (index > 0) slice = {.columns = slice.columns};
  const std::size_t first = std::min(index * sliceRows, columns.rows);
  if (columns.width > 0) columns.own += first;
  columns.rows = std::min(sliceRows, columns.rows - first);
  while (kind == SnapshotKind::frames && columns.rows > 0 &&
         columns[Frame::audience][columns.rows - 1] == 0) {
    --columns.rows;
  }
  return slice;
}

/// A frame's texts go with the rows that show them, so that neither arrives without the other.
Texts shownTexts(const Texts& texts, std::span<const TextId> changed, const ColumnsView& slice,
                 const Version* before) {
  const auto handlesOf = [](const ColumnsView& columns) {
    return std::span{columns[Frame::textId], columns.rows};
  };
  Texts shown = before != nullptr ? before->texts() : Texts{};
  const auto old = before != nullptr ? handlesOf(before->words().columns) : std::span<const Word>{};
  detail::followShownTexts(shown, texts, changed, old, handlesOf(slice));
  return shown;
}

void requireSendable(const Table& table, SnapshotKind kind) {
  requireCodable(table);
  if (kind == SnapshotKind::frames) {
    if (table.columns.width() != Frame::columnCount || !table.parts.empty()) {
      throw Error("a feed of frames got a state");
    }
  } else if (table.bytes() > maxSnapshotStateBytes || table.texts.size() > maxSnapshotStateTexts) {
    throw Error(fmt::format(
        "a state of {} bytes and {} texts is past the limits of {} and {}: turn prediction off",
        table.bytes(), table.texts.size(), maxSnapshotStateBytes, maxSnapshotStateTexts));
  }
}

}  // namespace

std::size_t History::bytes() const {
  std::size_t total = 0;
  for (const auto& version : all_) total += version.use_count() > 1 ? version->bytes() : 0;
  return total;
}

void History::publish(const Table& table) {
  if (table.tick == tick_) return;
  if (table.tick < tick_.value_or(Tick{})) {
    throw Error(fmt::format("a feed cannot go back to tick {}: make a new one", table.tick.count));
  }
  requireSendable(table, kind_);
  const std::vector<TextId> changedTexts = table.texts.changedSince(texts_);
  for (const TextId id : changedTexts) requireCodable(table.texts.of(id));
  texts_ = table.texts;
  tick_ = table.tick;

  const std::size_t needed = (table.columns.rows() + sliceRows - 1) / sliceRows;
  slices_.resize(std::max({slices_.size(), needed, std::size_t{1}}));
  answers_.resize(slices_.size());
  for (Answers& answers : answers_) {
    answers.deltas.resize(
        std::min(answers.deltas.size(), std::exchange(answers.deltaCount, 0) + 2));
    answers.rounded.clear();
  }
  collectUnheld();
  for (std::size_t index = 0; index < slices_.size(); ++index) {
    publishSlice(table, index, changedTexts);
  }
  evict();
}

void History::publishSlice(const Table& table, std::size_t index,
                           std::span<const TextId> changedTexts) {
  std::shared_ptr<Version>& held = slices_[index];
  const TableView slice = cut(table, index, kind_);
  Texts texts = index == 0 ? texts_ : Texts{};
  if (kind_ == SnapshotKind::frames)
    texts = shownTexts(texts_, changedTexts, slice.columns, held.get());
  if (spare().follow(held.get(), slice, texts)) held = adoptSpare();
  held->lastCurrent = *tick_;
}

Version& History::spare() {
  if (spares_.empty()) spares_.push_back(std::make_shared<Version>());
  return *spares_.back();
}

std::shared_ptr<Version> History::adoptSpare() {
  Version& version = *all_.emplace_back(std::move(spares_.back()));
  spares_.pop_back();
  version.serial = version.isRounded() ? version.exact()->serial : ++lastSerial_;
  version.lastCurrent = *tick_;
  mostBytes_ += version.bytes();
  return all_.back();
}

void History::collectUnheld() {
  constexpr std::size_t mostSpares = 8;
  for (std::size_t index = all_.size(); index-- > 0;) {
    if (all_[index].use_count() > 1) continue;
    std::swap(all_[index], all_.back());
    all_.back()->clear();
    if (spares_.size() < mostSpares) spares_.push_back(std::move(all_.back()));
    all_.pop_back();
  }
}

void History::evict() {
  if (mostBytes_ <= spareBytes) return;
  mostBytes_ = bytes();
  std::size_t limit = spareBytes;
  for (const auto& slice : slices_) limit += (pastTables + 1) * slice->words().bytes();
  if (mostBytes_ <= limit) return;

  std::vector<Version*> past;
  for (const auto& version : all_) {
    if (version.use_count() > 1 && version->lastCurrent != tick_) past.push_back(version.get());
  }
  std::ranges::sort(past, {}, &Version::lastCurrent);
  for (auto oldest = past.begin(); oldest != past.end() && mostBytes_ > limit; ++oldest) {
    mostBytes_ -= (*oldest)->evict();
  }
}

History History::branch() const {
  History other{kind_};
  other.tick_ = tick_;
  other.lastSerial_ = lastSerial_;
  other.texts_ = texts_;
  other.slices_ = slices_;
  other.answers_.resize(slices_.size());
  return other;
}

std::shared_ptr<const Version> History::rounded(std::size_t slice,
                                                const std::shared_ptr<const Version>& exact) {
  auto& known = answers_[slice].rounded;
  const auto found = std::ranges::find(known, exact->serial, &Version::serial);
  if (found != known.end()) return *found;
  spare().round(exact);
  return known.emplace_back(adoptSpare());
}

std::shared_ptr<const Encoding> History::encode(std::size_t slice, const Held& target,
                                                const Held& newer, const Held& older) {
  const auto idOf = [](const Held& held) {
    return held ? 2 * held.version->serial + (held.version->isRounded() ? 1 : 0) : 0;
  };
  const std::array key{ticksBetween(newer.tick, target.tick), ticksBetween(older.tick, newer.tick),
                       idOf(target), idOf(newer), idOf(older)};
  auto& [deltas, count, rounded] = answers_[slice];
  for (const Answers::Delta& delta : std::span{deltas}.first(count)) {
    if (delta.key[0] == key[0] && delta.key == key) return delta.encoding;
  }
  if (count == deltas.size()) deltas.emplace_back();
  Answers::Delta& delta = deltas[count];
  // A sender may still hold the last tick's, to send its other parts.
  if (delta.encoding.use_count() != 1) delta.encoding = std::make_shared<Encoding>();
  delta.encoding->code(kind_, target, newer, older);
  delta.key = key;
  ++count;
  return delta.encoding;
}

}  // namespace tickwire::snapshot
