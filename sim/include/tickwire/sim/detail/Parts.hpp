#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <tickwire/sim/Table.hpp>

// How a World holds the types that a game brings: its components, state and events.
namespace tickwire::detail {

/// A bit for each component that a sprite has.
using Mask = Word;

std::size_t nextTypeKey();

/// Finds a type's part. It differs from run to run, so it never orders anything.
template <class T>
std::size_t typeKey() {
  static const std::size_t key = nextTypeKey();
  return key;
}

/// The next unread, or unwritten, place in a table.
struct Cursor {
  std::size_t global = 0;
  std::size_t column = 0;
};

class Part {
 public:
  virtual ~Part() = default;
  virtual std::unique_ptr<Part> clone() const = 0;
  virtual void describe(Schema& /*schema*/) const {}
  virtual void save(std::span<const Mask> /*masks*/, Table& /*table*/, Cursor& /*at*/) const {}
  virtual void restore(std::span<Mask> /*masks*/, const Table& /*table*/, Cursor& /*at*/) {}
  virtual void forgetTick() {}
};

template <class T>
class StatePart final : public Part {
 public:
  std::unique_ptr<Part> clone() const override { return std::make_unique<StatePart>(*this); }
  void describe(Schema& schema) const override {
    tickwire::describe<T>(std::string{typeName<T>()}, schema.globals);
  }
  void save(std::span<const Mask> /*masks*/, Table& table, Cursor& at) const override {
    flatten(value, [&](Word word) { table.globals[at.global++] = word; });
  }
  void restore(std::span<Mask> /*masks*/, const Table& table, Cursor& at) override {
    value = unflatten<T>([&] { return table.globals[at.global++]; });
  }

  T value{};
};

/// Saved as a column that says which sprites have the component, then one for each of its words.
class Membership : public Part {
 public:
  void save(std::span<const Mask> masks, Table& table, Cursor& at) const override;
  void restore(std::span<Mask> masks, const Table& table, Cursor& at) override;

  Mask bit = 0;
  /// The type key of the slot that it fills.
  std::size_t slot = 0;
};

template <class T>
class ComponentPart final : public Membership {
 public:
  std::unique_ptr<Part> clone() const override { return std::make_unique<ComponentPart>(*this); }
  void describe(Schema& schema) const override {
    schema.columns.push_back({std::string{typeName<T>()}, FieldKind::boolean});
    tickwire::describe<T>(std::string{typeName<T>()}, schema.columns);
  }
  void save(std::span<const Mask> masks, Table& table, Cursor& at) const override {
    Membership::save(masks, table, at);
    if constexpr (!std::is_empty_v<T>) {
      auto value = values_.begin();
      const std::size_t stored = values_.size();
      for (std::size_t row = 0; row < masks.size(); ++row) {
        table.columns.write((masks[row] & bit) != 0 ? toWords(*value) : Words<T>{}, row, at.column);
        if (row < stored) ++value;
      }
      at.column += wordCount<T>;
    }
  }
  void restore(std::span<Mask> masks, const Table& table, Cursor& at) override {
    Membership::restore(masks, table, at);
    for (std::size_t row = 0; !std::is_empty_v<T> && row < masks.size(); ++row) {
      if ((masks[row] & bit) != 0) put(row, table.columns.read<T>(row, at.column));
    }
    at.column += wordCount<T>;
  }

  void put(std::size_t row, const T& value) {
    if constexpr (!std::is_empty_v<T>) {
      if (row >= values_.size()) values_.resize(row + 1);
      values_[row] = value;
    }
  }
  T& operator[](std::size_t row) { return values_[std::is_empty_v<T> ? 0 : row]; }
  const T& operator[](std::size_t row) const { return values_[std::is_empty_v<T> ? 0 : row]; }

 private:
  // A deque, so that a reference to a component outlives a spawn.
  std::conditional_t<std::is_empty_v<T>, std::array<T, 1>, std::deque<T>> values_{};
};

template <class T>
class EventPart final : public Part {
 public:
  std::unique_ptr<Part> clone() const override { return std::make_unique<EventPart>(*this); }
  void forgetTick() override { events.clear(); }

  std::vector<T> events;
};

/// At most one part of each type, in the order added. Copies are deep.
class Parts {
 public:
  Parts() = default;
  Parts(const Parts& other);
  Parts(Parts&&) = default;
  Parts& operator=(const Parts& other) { return *this = Parts{other}; }
  Parts& operator=(Parts&&) = default;

  template <class P>
  P* find() const {
    const std::size_t key = typeKey<P>();
    return key < byKey_.size() ? static_cast<P*>(byKey_[key]) : nullptr;
  }
  template <class P>
  P& add() {
    add(typeKey<P>(), std::make_unique<P>());
    return *find<P>();
  }
  template <class Visit>
  void forEach(Visit&& visit) const {
    for (const auto& [key, part] : parts_) visit(*part);
  }

 private:
  void add(std::size_t key, std::unique_ptr<Part> part);

  std::vector<std::pair<std::size_t, std::unique_ptr<Part>>> parts_;
  std::vector<Part*> byKey_;
};

}  // namespace tickwire::detail
