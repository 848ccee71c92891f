#include <tickwire/sim/detail/Parts.hpp>

#include <algorithm>
#include <atomic>

#include <tickwire/sim/detail/SpriteStore.hpp>

namespace tickwire::detail {

std::size_t nextTypeKey() {
  static std::atomic<std::size_t> next = 0;
  return next++;
}

void reshape(Columns& part, std::size_t words, std::size_t rows) {
  if (part.width() != 1 + words) part = Columns{1 + words};
  if (part.rows() != rows) part.resize(rows);
}

std::size_t countDenseKeys(std::span<const Word> keys) {
  const auto isDense = [first = keys.data()](const Word& key) { return key == &key - first; };
  if (keys.empty() || isDense(keys.back())) return keys.size();
  return static_cast<std::size_t>(std::ranges::partition_point(keys, isDense) - keys.begin());
}

Columns& Membership::saveKeys(const SpriteStore& store, Table& table, Cursor& at,
                              std::size_t words) const {
  Columns& part = table.parts[at.part++];
  store.listRows(bit, words, part);
  return part;
}

const Columns& Membership::restoreKeys(SpriteStore& store, const Table& table, Cursor& at) const {
  const Columns& part = table.parts[at.part++];
  store.addBit(bit, part[0]);
  return part;
}

Parts::Parts(const Parts& other) {
  parts_.reserve(other.parts_.size());
  byKey_.resize(other.byKey_.size());
  for (const auto& [key, part] : other.parts_) {
    if (auto copy = part->clone()) add(key, std::move(copy));
  }
}

std::vector<const Membership*> Parts::components() const {
  std::vector<const Membership*> found;
  for (const auto& [key, part] : parts_) {
    if (const auto* component = dynamic_cast<const Membership*>(part.get()))
      found.push_back(component);
  }
  return found;
}

void Parts::keepComponentsAnd(const Part* kept) {
  Parts rest;
  for (auto& [key, part] : parts_) {
    if (part.get() == kept || dynamic_cast<const Membership*>(part.get()) != nullptr)
      rest.add(key, std::move(part));
  }
  *this = std::move(rest);
}

void Parts::add(std::size_t key, std::unique_ptr<Part> part) {
  if (key >= byKey_.size()) byKey_.resize(key + 1);
  byKey_[key] = parts_.emplace_back(key, std::move(part)).second.get();
}

}  // namespace tickwire::detail
