#include "snapshot/Version.hpp"

#include <algorithm>
#include <limits>

#include <tickwire/sim/Frame.hpp>
#include <tickwire/sim/detail/Vectorised.hpp>

namespace tickwire::snapshot {
namespace {

/// A new base is made once the old one has wasted this many tables' worth of copying.
constexpr std::size_t mostWastedTables = 4;

/// `step` is a power of two.
constexpr Word nearestMultiple(Word word, Word step) {
  return (std::min(word, std::numeric_limits<Word>::max() - step / 2) + step / 2) & -step;
}

void roundRows(const ColumnsView& exact, Word* __restrict xs, Word* __restrict ys,
               Word* __restrict angles) {
  // No point of a look is further from its pivot than its width plus its height. Up to this size,
  // half of 1/64 of a degree moves it by less than 1/32.
  constexpr std::uint32_t smallSide = 112 * Fixed::rawOne;
  const Word *widths = exact[Frame::width], *heights = exact[Frame::height];
  for (std::size_t row = 0, rows = exact.rows; row < rows; ++row) {
    xs[row] = nearestMultiple(xs[row], Fixed::rawOne / 16);
    ys[row] = nearestMultiple(ys[row], Fixed::rawOne / 16);
    // A text of width 0 may be of any width.
    const auto side = std::max(static_cast<std::uint32_t>(widths[row]) - 1,
                               static_cast<std::uint32_t>(heights[row]));
    angles[row] =
        side <= smallSide ? nearestMultiple(angles[row], Fixed::rawOne / 64) : angles[row];
  }
}

}  // namespace

void Version::fill(const TableView& words, Base base, std::uint64_t shared, Texts texts) {
  texts_ = std::move(texts);
  base_ = std::move(base);
  const std::span<const Word> globals = words.globals;
  const ColumnsView& columns = words.columns;
  const std::size_t owned = columns.width - ColumnsView::countOf(shared);
  const std::size_t size = globals.size() + owned * columns.rows;
  if (own_.capacity() > size + size / 2) own_ = std::vector<Word>{};
  own_.reserve(size);
  own_.resize(size);
  Word* next = std::ranges::copy(globals, own_.data()).out;
  for (std::size_t column = 0; column < columns.width; ++column) {
    if ((shared & ColumnsView::bitOf(column)) != 0) continue;
    copyWords(columns[column], columns.rows, std::exchange(next, next + columns.rows));
  }
  words_ = {{own_.data(), globals.size()},
            {columns.width, columns.rows, own_.data() + globals.size(), columns.rows, base_->data(),
             shared},
            parts_};
}

void Version::takeParts(const Version* before, PartsView parts) {
  parts_.resize(parts.size());
  for (std::size_t index = 0; index < parts.size(); ++index) {
    std::shared_ptr<Columns>& part = parts_[index];
    if (before != nullptr && index < before->parts_.size() &&
        same(*before->parts_[index], parts[index])) {
      if (part != before->parts_[index]) part = before->parts_[index];
    } else if (part.use_count() == 1) {
      *part = parts[index];
    } else {
      part = std::make_shared<Columns>(parts[index]);
    }
  }
}

Version::Base Version::baseOf(const ColumnsView& columns) {
  const std::size_t width = std::min(columns.width, ColumnsView::sharable);
  std::vector<Word> words;
  words.reserve(width * columns.rows);
  for (std::size_t column = 0; column < width; ++column) {
    words.insert(words.end(), columns[column], columns[column] + columns.rows);
  }
  return std::make_shared<const std::vector<Word>>(std::move(words));
}

bool Version::follow(const Version* before, const TableView& words, const Texts& texts) {
  const ColumnsView& now = words.columns;
  const auto afresh = [&] {
    takeParts(before, words.parts);
    fill(words, baseOf(now), ColumnsView::bitOf(now.width) - 1, texts);
    return true;
  };
  if (before == nullptr || before->isEvicted()) return afresh();
  const ColumnsView& old = before->words_.columns;
  if (old.width != now.width || old.rows != now.rows) return afresh();

  const ColumnsView base{old.width, old.rows, old.base, old.rows};
  std::uint64_t shared = plainlySame(now, base);
  bool changed = false;
  std::size_t waste = before->waste_;
  for (std::size_t column = 0; column < now.width; ++column) {
    const std::uint64_t bit = ColumnsView::bitOf(column);
    if ((shared & bit) != 0) continue;
    const Word* fresh = now[column];
    if (bit != 0 && same(fresh, base[column], now.rows)) {
      shared |= bit;
    } else if ((old.shared & bit) == 0 && same(fresh, old[column], now.rows)) {
      waste += bit != 0 ? 1 : 0;
    } else {
      changed = true;
    }
  }
  if (!changed && shared == old.shared && before->hasBesidesColumns(words, texts)) {
    return false;
  }
  if (waste > mostWastedTables * now.width) return afresh();
  takeParts(before, words.parts);
  fill(words, before->base_, shared, texts);
  waste_ = waste;
  return true;
}

void Version::round(std::shared_ptr<const Version> exact) {
  const ColumnsView& columns = exact->words_.columns;
  constexpr std::uint64_t changing = ColumnsView::bitOf(Frame::x) | ColumnsView::bitOf(Frame::y) |
                                     ColumnsView::bitOf(Frame::angle);
  fill(exact->words_, exact->base_, columns.shared & ~changing, exact->texts_);
  const auto own = [&](Frame::Column column) {
    return own_.data() + (words_.columns[column] - own_.data());
  };
  detail::vectorised([&] { roundRows(columns, own(Frame::x), own(Frame::y), own(Frame::angle)); });
  exact_ = std::move(exact);
}

void Version::clear() {
  texts_.clear();
  exact_ = nullptr;
  base_ = nullptr;
  words_ = {};
  waste_ = 0;
}

bool Version::hasBesidesColumns(const TableView& words, const Texts& texts) const {
  return std::ranges::equal(words.globals, words_.globals) &&
         words.parts.matches(words_.parts,
                             [](const Columns& a, const Columns& b) { return same(a, b); }) &&
         texts == texts_;
}

std::size_t Version::ownBytes() const {
  std::size_t words = own_.capacity();
  // One that is shared counts in each, as any of them may be left with it.
  for (const auto& part : parts_) words += part->width() * part->rows();
  return words * sizeof(Word);
}

std::size_t Version::bytes() const {
  if (!base_) return 0;
  const std::size_t share = base_->size() / static_cast<std::size_t>(base_.use_count());
  return sizeof *this + ownBytes() + share * sizeof(Word);
}

std::size_t Version::evict() {
  const std::size_t freed = base_.use_count() == 1 ? bytes() : ownBytes();
  clear();
  own_ = std::vector<Word>{};
  parts_.clear();
  return freed;
}

}  // namespace tickwire::snapshot
