#include "snapshot/History.hpp"

#include <fmt/core.h>

#include <tickwire/sim/Error.hpp>

namespace tickwire::snapshot {
namespace {

const std::shared_ptr<const Texts>& noTexts() {
  // It owns nothing, so that rooms on different threads count no references in common.
  static const Texts empty;
  static const std::shared_ptr<const Texts> shared{std::shared_ptr<void>{}, &empty};
  return shared;
}

/// Part of a table that is being published.
struct Cut {
  Cut(const Table& whole, std::size_t index, SnapshotKind kind)
      : table(whole),
        first(std::min(index * sliceRows, whole.columns.rows())),
        rows(std::min(sliceRows, whole.columns.rows() - first)) {
    if (index == 0) globals = whole.globals;
    while (kind == SnapshotKind::frames && rows > 0 && column(Frame::audience).back() == 0) --rows;
  }

  std::span<const Word> column(std::size_t index) const {
    return table.columns[index].subspan(first, rows);
  }

  bool matches(const Table& words) const {
    if (words.columns.width() != table.columns.width()) return false;
    for (std::size_t index = 0; index < words.columns.width(); ++index) {
      if (!std::ranges::equal(column(index), words.columns[index])) return false;
    }
    return words.columns.rows() == rows && std::ranges::equal(globals, words.globals);
  }

  Table copy() const {
    Table words{.globals = {globals.begin(), globals.end()},
                .columns = Columns{table.columns.width(), rows}};
    for (std::size_t index = 0; index < words.columns.width(); ++index) {
      std::copy_n(column(index).data(), rows, words.columns[index].data());
    }
    return words;
  }

  /// A frame's texts go with the rows that show them, so that neither arrives without the other.
  std::shared_ptr<const Texts> shownTexts(const Version* before, bool textsChanged) const {
    if (table.texts.empty()) return noTexts();
    if (before != nullptr && !textsChanged &&
        std::ranges::equal(column(Frame::textId), before->words.columns[Frame::textId])) {
      return before->texts;
    }
    Texts shown;
    for (const Word id : column(Frame::textId)) {
      const auto found = table.texts.find(static_cast<TextId>(id));
      if (found != table.texts.end()) shown.insert(*found);
    }
    if (before != nullptr && shown == *before->texts) return before->texts;
    return std::make_shared<const Texts>(std::move(shown));
  }

  const Table& table;
  std::size_t first;
  std::size_t rows;
  std::span<const Word> globals;
};

std::vector<std::size_t> rowsBorn(const Columns& before, const Columns& now) {
  std::vector<std::size_t> rows;
  const auto generations = now[Frame::generation];
  const auto earlier = before[Frame::generation];
  if (std::ranges::equal(generations, earlier)) return rows;
  for (std::size_t row = 0; row < now.rows() && rows.size() <= maxRecords; ++row) {
    const bool known = row < before.rows() && generations[row] == earlier[row];
    if (!known && now[Frame::audience][row] != 0) rows.push_back(row);
  }
  return rows;
}

void requireSendable(const Table& table, SnapshotKind kind) {
  requireCodable(table);
  if (kind == SnapshotKind::frames) {
    if (table.columns.width() != Frame::columnCount) throw Error("a feed of frames got a state");
  } else if (table.bytes() > maxSnapshotStateBytes || table.texts.size() > maxSnapshotStateTexts) {
    throw Error(fmt::format(
        "a state of {} bytes and {} texts is past the limits of {} and {}: turn prediction off",
        table.bytes(), table.texts.size(), maxSnapshotStateBytes, maxSnapshotStateTexts));
  }
}

}  // namespace

std::size_t History::bytes() const {
  std::size_t total = 0;
  for (const auto& weak : all_) {
    if (const auto version = weak.lock()) total += version->bytes();
  }
  return total;
}

void History::publish(const Table& table) {
  if (table.tick == tick_) return;
  if (table.tick < tick_.value_or(Tick{})) {
    throw Error(fmt::format("a feed cannot go back to tick {}: make a new one", table.tick.count));
  }
  requireSendable(table, kind_);
  encodings_.clear();
  costs_.clear();
  rounded_.clear();
  tick_ = table.tick;

  const bool textsChanged = texts_ == nullptr || *texts_ != table.texts;
  if (textsChanged) texts_ = std::make_shared<const Texts>(table.texts);
  const std::size_t needed = (table.columns.rows() + sliceRows - 1) / sliceRows;
  slices_.resize(std::max({slices_.size(), needed, std::size_t{1}}));
  for (std::size_t index = 0; index < slices_.size(); ++index) {
    publishSlice(table, index, textsChanged);
  }
  evict();
}

void History::publishSlice(const Table& table, std::size_t index, bool textsChanged) {
  std::shared_ptr<Version>& held = slices_[index];
  const Cut cut{table, index, kind_};
  auto texts = kind_ == SnapshotKind::frames ? cut.shownTexts(held.get(), textsChanged)
               : index == 0                  ? texts_
                                             : noTexts();
  if (!held || !cut.matches(held->words) || (texts != held->texts && *texts != *held->texts)) {
    held = successor(held.get(), cut.copy(), std::move(texts));
  }
  held->lastCurrent = *tick_;
  for (auto& [audience, view] : views_) {
    if (view.isFresh(index, *held)) view.slices[index]->lastCurrent = *tick_;
  }
}

std::shared_ptr<Version> History::successor(const Version* before, Table words,
                                            std::shared_ptr<const Texts> texts) {
  words.tick = *tick_;
  Version next{.words = std::move(words), .texts = std::move(texts), .serial = ++lastSerial_};
  if (kind_ == SnapshotKind::frames && before != nullptr) {
    next.born = rowsBorn(before->words.columns, next.words.columns);
  }
  return track(std::move(next));
}

std::shared_ptr<Version> History::track(Version version) {
  version.lastCurrent = *tick_;
  auto shared = std::make_shared<Version>(std::move(version));
  all_.push_back(shared);
  return shared;
}

void History::evict() {
  std::size_t currentBytes = 0;
  std::size_t pastBytes = 0;
  std::erase_if(all_, [&](const std::weak_ptr<Version>& weak) {
    const auto version = weak.lock();
    if (!version || version->isEvicted()) return true;
    (version->lastCurrent == tick_ ? currentBytes : pastBytes) += version->bytes();
    return false;
  });
  const std::size_t limit = spareBytes + pastTables * currentBytes;
  if (pastBytes <= limit) return;
  std::vector<std::shared_ptr<Version>> oldestFirst(all_.begin(), all_.end());
  std::ranges::sort(oldestFirst, {}, [](const auto& version) { return version->lastCurrent; });
  for (auto version = oldestFirst.begin(); pastBytes > limit; ++version) {
    pastBytes -= (*version)->bytes();
    **version = Version{.serial = (*version)->serial};
  }
}

bool History::View::isFresh(std::size_t index, const Version& full) const {
  return index < sources.size() && sources[index] == full.serial && !slices[index]->isEvicted();
}

const History::Versions& History::seenBy(Audience audience) {
  if (kind_ == SnapshotKind::states) return slices_;
  View& view = views_[audience];
  if (std::exchange(view.tick, tick_) == tick_) return view.slices;
  view.slices.resize(slices_.size());
  view.sources.resize(slices_.size());
  for (std::size_t index = 0; index < slices_.size(); ++index) {
    if (view.isFresh(index, *slices_[index])) continue;
    view.slices[index] = filtered(slices_[index], view.slices[index], audience);
    view.slices[index]->lastCurrent = *tick_;
    view.sources[index] = slices_[index]->serial;
  }
  return view.slices;
}

std::shared_ptr<Version> History::filtered(const std::shared_ptr<Version>& full,
                                           const std::shared_ptr<Version>& before,
                                           Audience audience) {
  const bool comparable = before && !before->isEvicted();
  // A change that is hidden makes no new version, or the traffic would betray it.
  const auto unchanged = [&](const Table& words, const Texts& texts) {
    return comparable && words.columns == before->words.columns &&
           words.globals == before->words.globals && texts == *before->texts;
  };
  if (!hasSecrets(full->words)) return unchanged(full->words, *full->texts) ? before : full;
  Frame frame{full->words};
  frame.table.texts = *full->texts;
  Table seen = frame.seenBy(audience).table;
  if (unchanged(seen, seen.texts)) return before;
  auto texts = std::make_shared<const Texts>(std::exchange(seen.texts, {}));
  return successor(comparable ? before.get() : nullptr, std::move(seen), std::move(texts));
}

std::shared_ptr<const Version> History::rounded(const Version& exact) {
  auto& version = rounded_[exact.serial];
  if (!version) version = track(exact.rounded());
  return version;
}

History::DeltaKey History::keyOf(const Held& target, const Held& newer, const Held& older) {
  const auto key = [](const Held& held) {
    return held ? HeldKey{held.version->serial, held.version->isRounded(), held.tick} : HeldKey{};
  };
  return {key(target), key(newer), key(older)};
}

std::shared_ptr<const Encoding> History::encode(const Held& target, const Held& newer,
                                                const Held& older) {
  auto& encoding = encodings_[keyOf(target, newer, older)];
  if (!encoding) encoding = std::make_shared<const Encoding>(kind_, target, newer, older);
  return encoding;
}

PositionCosts History::positionCosts(const Held& target, const Held& newer, const Held& older) {
  return costs_.try_emplace(keyOf(target, newer, older), target, newer, older).first->second;
}

}  // namespace tickwire::snapshot
