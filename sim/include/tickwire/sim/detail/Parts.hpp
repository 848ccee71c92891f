#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <tickwire/sim/Table.hpp>
#include <tickwire/sim/detail/Pages.hpp>

// How a World holds the types that a game brings: its components, state, events and scratch.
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
  /// Nothing, if a copy of the world does without it.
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

 protected:
  /// One past the last row that has the component.
  std::size_t endOfMembers(std::span<const Mask> masks) const;
  /// Zeroes the next `count` columns in the rows that lack the component.
  void blankOthers(std::span<const Mask> masks, Table& table, Cursor& at, std::size_t count) const;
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
      const std::size_t column = at.column;
      forEachValue(0, masks.size(), [&](std::size_t row, const T& value) {
        table.columns.write(value, row, column);
      });
      blankOthers(masks, table, at, wordCount<T>);
    }
  }
  void restore(std::span<Mask> masks, const Table& table, Cursor& at) override {
    Membership::restore(masks, table, at);
    if constexpr (!std::is_empty_v<T>) {
      const std::size_t column = std::exchange(at.column, at.column + wordCount<T>);
      const std::size_t end = endOfMembers(masks);
      values_.growTo(end);
      forEachIn(values_, 0, end,
                [&](std::size_t row, T& value) { value = table.columns.read<T>(row, column); });
    }
  }

  void put(std::size_t row, const T& value) {
    if constexpr (!std::is_empty_v<T>) {
      values_.growTo(row + 1);
      values_[row] = value;
    }
  }
  T& operator[](std::size_t row) { return values_[std::is_empty_v<T> ? 0 : row]; }
  const T& operator[](std::size_t row) const { return values_[std::is_empty_v<T> ? 0 : row]; }
  /// Calls `visit(row, value)` in loops that vectorise. A row that lacks the component is either
  /// skipped or given any value.
  template <class Visit>
  void forEachValue(std::size_t begin, std::size_t end, Visit visit) const {
    forEachIn(values_, begin, std::min(end, values_.size()), visit);
  }

 private:
  template <class Values, class Visit>
  static void forEachIn(Values& values, std::size_t row, std::size_t end, Visit visit) {
    while (row < end) {
      const std::size_t count = values.runAt(row, end);
      auto* run = &values[row];
      for (std::size_t i = 0; i < count; ++i) visit(row + i, run[i]);
      row += count;
    }
  }

  std::conditional_t<std::is_empty_v<T>, std::array<T, 1>, Pages<T>> values_{};
};

template <class T>
class EventPart final : public Part {
 public:
  std::unique_ptr<Part> clone() const override { return std::make_unique<EventPart>(*this); }
  void forgetTick() override { events.clear(); }

  std::vector<T> events;
};

template <class T>
class ScratchPart final : public Part {
 public:
  std::unique_ptr<Part> clone() const override { return nullptr; }

  std::map<const void*, T> byOwner;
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
  P& findOrAdd() {
    if (P* part = find<P>()) return *part;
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
