#include <tickwire/sim/detail/Parts.hpp>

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

Parts::Parts(const Parts& other) {
  parts_.reserve(other.parts_.size());
  byKey_.resize(other.byKey_.size());
  for (const auto& [key, part] : other.parts_) add(key, part->clone());
}

void Parts::add(std::size_t key, std::unique_ptr<Part> part) {
  if (key >= byKey_.size()) byKey_.resize(key + 1);
  byKey_[key] = parts_.emplace_back(key, std::move(part)).second.get();
}

}  // namespace tickwire::detail
