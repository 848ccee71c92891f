#include <tickwire/sim/detail/SpriteStore.hpp>

#include <algorithm>
#include <bit>
#include <exception>
#include <functional>
#include <numeric>

#include <fmt/format.h>

#include <tickwire/sim/Error.hpp>
#include <tickwire/sim/detail/RowsWhere.hpp>
#include <tickwire/sim/detail/Vectorised.hpp>

namespace tickwire::detail {

static_assert(
    [] {
      Words<Sprite> words{};
      std::iota(words.begin(), words.end(), 0);
      return toWords(std::bit_cast<Sprite>(words)) == words;
    }(),
    "writeBack takes a Sprite's memory for its words, so list its fields in their order.");
namespace {

template <class Visit>
void forEachBit(Mask mask, Visit visit) {
  for (auto bits = static_cast<std::uint32_t>(mask); bits != 0; bits &= bits - 1) {
    visit(static_cast<std::size_t>(std::countr_zero(bits)));
  }
}

}  // namespace

std::size_t SpriteStore::mostMatches(Mask filter) const {
  std::size_t most = rows();
  forEachBit(filter, [&](std::size_t bit) { most = std::min<std::size_t>(most, members_[bit]); });
  return most;
}

bool SpriteStore::allMatch(std::size_t begin, std::size_t end, Mask filter) const {
  if (mostMatches(filter) == rows()) return true;
  const auto masks = columns[mask].first(end);
  return vectorised([=] {
    return findWord(masks, begin, [=](Mask each) { return (each & filter) != filter; }) == end;
  });
}

std::size_t SpriteStore::seek(std::size_t row, std::size_t end, Mask filter) const {
  return findWord(columns[mask].first(end), row,
                  [=](Mask each) { return (each & filter) == filter; });
}

SpriteId SpriteStore::insert(const Sprite& sprite) {
  std::size_t row = rows();
  if (!freeRows_.empty() && freeRows_.front() < row) {
    std::ranges::pop_heap(freeRows_, std::greater{});
    row = freeRows_.back();
    freeRows_.pop_back();
  } else if (row < maxSprites) {
    freeRows_.clear();
    columns.resize(row + 1);
  } else {
    throw Error(fmt::format("too many sprites: a world holds {}; remove some first", maxSprites));
  }
  columns.write(sprite, row);
  columns.write(nextGeneration, row, generation);
  changeMask(row, exists);
  return idAt(row);
}

void SpriteStore::erase(std::size_t row) {
  const SpriteId id = idAt(row);
  // Generation 0 is kept for the id that names no sprite.
  if (id.generation == nextGeneration) nextGeneration = std::max(nextGeneration + 1, 1U);
  ++erasures;
  columns.write(std::array<Word, savedWords>{}, row);
  changeMask(row, 0, ~Mask{});
  if (row + 1 < rows()) {
    freeRows_.push_back(id.index);
    std::ranges::push_heap(freeRows_, std::greater{});
    return;
  }
  while (row > 0 && columns[mask][row - 1] == 0) --row;
  columns.resize(row);
  if (freeRows_.size() > 2 * row) findFreeRows();
}

void SpriteStore::findFreeRows() {
  freeRows_.clear();
  for (std::uint32_t row = 0; freeRows_.size() < rows() - members_[0]; ++row) {
    if (columns[mask][row] == 0) freeRows_.push_back(row);
  }
}

void SpriteStore::changeMask(std::size_t row, Mask add, Mask drop) {
  Mask& current = columns[mask][row];
  const Mask next = (current & ~drop) | add;
  forEachBit(next & ~current, [&](std::size_t bit) { ++members_[bit]; });
  forEachBit(current & ~next, [&](std::size_t bit) { --members_[bit]; });
  current = next;
  moves.note(row);
}

FieldLayout SpriteStore::layout() {
  FieldLayout names = layoutOf<Sprite>();
  names.name = "sprite";
  names.add<std::uint32_t>("generation");
  return names;
}

void SpriteStore::listRows(Mask bit, std::size_t words, Columns& part) const {
  reshape(part, words, mostMatches(bit));
  const std::span<Word> keys = part[0];
  if (keys.size() == rows()) return std::iota(keys.begin(), keys.end(), 0);
  if (keys.empty()) return;
  vectorised(
      [masks = columns[mask], bit](Word* key) {
        forEachRowWhere(
            masks, [bit](Mask each) { return (each & bit) != 0; },
            [&](std::size_t row) { *key++ = static_cast<Word>(row); });
      },
      keys.data());
}

void SpriteStore::save(Columns& part) const {
  listRows(exists, savedWords, part);
  const std::span<const Word> keys = part[0];
  const std::size_t dense = countDenseKeys(keys);
  for (std::size_t column = 0; column < savedWords; ++column) {
    const std::span<const Word> own = columns[column];
    std::ranges::transform(keys.subspan(dense),
                           std::ranges::copy(own.first(dense), part[1 + column].begin()).out,
                           [own](Word key) { return own[static_cast<std::size_t>(key)]; });
  }
}

void SpriteStore::restore(const Columns& part) {
  const std::span<const Word> keys = part[0];
  const std::size_t dense = countDenseKeys(keys);
  columns.resize(keys.empty() ? 0 : static_cast<std::size_t>(keys.back()) + 1);
  for (std::size_t column = 0; column < savedWords; ++column) {
    const std::span<const Word> saved = part[1 + column];
    const std::span<Word> own = columns[column];
    std::fill(std::ranges::copy(saved.first(dense), own.begin()).out, own.end(), 0);
    for (std::size_t row = dense; row < keys.size(); ++row) {
      own[static_cast<std::size_t>(keys[row])] = saved[row];
    }
  }
  std::ranges::fill(columns[mask], 0);
  addBit(exists, keys);
  addBit(active, keys);
  moves.noteAll();
  findFreeRows();
}

void SpriteStore::addBit(Mask bit, std::span<const Word> keys) {
  const std::span<Mask> masks = columns[mask];
  const std::size_t dense = countDenseKeys(keys);
  for (Mask& each : masks.first(dense)) each |= bit;
  for (const Word key : keys.subspan(dense)) masks[static_cast<std::size_t>(key)] |= bit;
  forEachBit(bit, [&](std::size_t at) { members_[at] = static_cast<std::uint32_t>(keys.size()); });
}

void SpriteStore::reportClash(SpriteId id, std::size_t column) {
  if (std::uncaught_exceptions() != 0) return;
  throw Error(fmt::format(
      "two edits of sprite {} changed its {} at once, so one change would be lost: end the first "
      "edit before the second begins, or make both changes to the same Sprite&",
      id.index, layout().fields.at(column).name));
}

void SpriteStore::throwStale(SpriteId id) {
  if (id.generation == 0) throw Error("a SpriteId that was never set names no sprite");
  throw Error(fmt::format(
      "stale SpriteId (index {}, generation {}): the sprite was removed; ask World::contains first",
      id.index, id.generation));
}

}  // namespace tickwire::detail
