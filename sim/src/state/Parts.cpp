#include <tickwire/sim/detail/Parts.hpp>

#include <algorithm>
#include <atomic>

#include <tickwire/sim/detail/SpriteStore.hpp>

namespace tickwire::detail {

std::size_t nextTypeKey() {
  static std::atomic<std::size_t> next = 0;
  return next++;
}

void Membership::save(std::span<const Mask> masks, Table& table, Cursor& at) const {
  const std::span<Word> has = table.columns[at.column++];
  const Mask wanted = bit;
  for (std::size_t row = 0; row < masks.size(); ++row)
    has[row] = (masks[row] & wanted) != 0 ? 1 : 0;
}

void Membership::restore(std::span<Mask> masks, const Table& table, Cursor& at) {
  const std::span<const Word> has = table.columns[at.column++];
  const Mask wanted = bit;
  for (std::size_t row = 0; row < masks.size(); ++row) {
    masks[row] |= has[row] != 0 && (masks[row] & SpriteStore::exists) != 0 ? wanted : 0;
  }
}

std::size_t Membership::endOfMembers(std::span<const Mask> masks) const {
  const auto last =
      std::find_if(masks.rbegin(), masks.rend(), [&](Mask mask) { return mask & bit; });
  return static_cast<std::size_t>(masks.rend() - last);
}

void Membership::blankOthers(std::span<const Mask> masks, Table& table, Cursor& at,
                             std::size_t count) const {
  const Mask wanted = bit;
  for (; count > 0; --count) {
    const std::span<Word> words = table.columns[at.column++];
    for (std::size_t row = 0; row < masks.size(); ++row)
      words[row] &= (masks[row] & wanted) != 0 ? ~Word{} : 0;
  }
}

Parts::Parts(const Parts& other) {
  parts_.reserve(other.parts_.size());
  byKey_.resize(other.byKey_.size());
  for (const auto& [key, part] : other.parts_) {
    if (auto copy = part->clone()) add(key, std::move(copy));
  }
}

void Parts::add(std::size_t key, std::unique_ptr<Part> part) {
  if (key >= byKey_.size()) byKey_.resize(key + 1);
  byKey_[key] = parts_.emplace_back(key, std::move(part)).second.get();
}

}  // namespace tickwire::detail
