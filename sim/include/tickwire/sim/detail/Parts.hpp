#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tickwire/sim/Sprite.hpp>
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

/// A component that names no slot is its own.
template <class T>
struct SlotOf : std::type_identity<T> {};
template <class T>
  requires requires { typename T::Slot; }
struct SlotOf<T> : std::type_identity<typename T::Slot> {};

template <class T, class... All>
inline constexpr int countInSlotOf =
    (0 + ... + int{std::same_as<typename SlotOf<T>::type, typename SlotOf<All>::type>});

class SpriteStore;

/// The next unread, or unwritten, place in a table.
struct Cursor {
  std::size_t global = 0;
  std::size_t part = 0;
};

/// Gives a state's part this shape, and keeps its memory.
void reshape(Columns& part, std::size_t words, std::size_t rows);

/// How many of the first keys are 0, 1, 2 and so on. Those rows are copied as a whole.
std::size_t countDenseKeys(std::span<const Word> keys);

/// The name of the number of `value` that has this address.
template <class T>
std::optional<std::string> nameIn(const T& value, const void* address) {
  std::optional<std::size_t> found;
  forEachNumber(value, 0, [&](const auto& number, std::size_t offset) {
    if (&number == address) found = offset;
  });
  if (!found) return {};
  return layoutOf<T>(std::string{typeName<T>()}).cellAt(*found).value().name();
}

class Part {
 public:
  virtual ~Part() = default;
  /// Nothing, if a copy of the world does without it.
  virtual std::unique_ptr<Part> clone() const = 0;
  virtual void describe(Schema& /*schema*/) const {}
  virtual void save(const SpriteStore& /*store*/, Table& /*table*/, Cursor& /*at*/) const {}
  virtual void restore(SpriteStore& /*store*/, const Table& /*table*/, Cursor& /*at*/) {}
  /// Adds its part to `parts`, with one row that holds a default component.
  virtual void addDefault(std::vector<Columns>& /*parts*/) const {}
  /// Of a list or a text in it.
  virtual std::optional<std::string> nameAt(const void* /*address*/) const { return {}; }
  virtual void forgetTick() {}
  virtual void forgetRow(std::size_t /*row*/) {}
  virtual void forgetRowsFrom(std::size_t /*row*/) {}
};

template <class T>
class StatePart final : public Part {
 public:
  std::unique_ptr<Part> clone() const override { return std::make_unique<StatePart>(*this); }
  void describe(Schema& schema) const override {
    schema.globals.add<T>(std::string{typeName<T>()});
  }
  void save(const SpriteStore& /*store*/, Table& table, Cursor& at) const override {
    const std::span<Word> words = take(std::span{table.globals}, at);
    std::ranges::fill(words, 0);
    packWords(value, words);
  }
  void restore(SpriteStore& /*store*/, const Table& table, Cursor& at) override {
    // In place, as a T may be too large for the stack.
    std::destroy_at(&value);
    unpackWords(take(std::span{table.globals}, at), *::new (&value) T{});
  }
  std::optional<std::string> nameAt([[maybe_unused]] const void* address) const override {
    if constexpr (roomOf<T>.hasBounds) return nameIn(value, address);
    return {};
  }

  T value{};

 private:
  static auto take(auto globals, Cursor& at) {
    return globals.subspan(std::exchange(at.global, at.global + wordCount<T>), wordCount<T>);
  }
};

/// The words of a component at which ids and audiences start.
struct IdWords {
  std::vector<std::size_t> sprites;
  std::vector<std::size_t> texts;
  std::vector<std::size_t> audiences;

  /// Adds those of a T that is saved at `offset`.
  template <class T>
  void add([[maybe_unused]] std::size_t offset) {
    if constexpr (std::same_as<T, SpriteId>) {
      sprites.push_back(offset / sizeof(Word));
    } else if constexpr (std::same_as<T, TextId>) {
      texts.push_back(offset / sizeof(Word));
    } else if constexpr (std::same_as<T, Audience>) {
      audiences.push_back(offset / sizeof(Word));
    } else if constexpr (HasFields<T>) {
      [&]<class... Member>(std::type_identity<std::tuple<Member&...>>) {
        Room room;
        (add<Member>(offset + room.add(roomOf<Member>)), ...);
      }(MembersOf<T>{});
    } else if constexpr (isOptional<T>) {
      add<typename T::value_type>(offset + valueOffset<T>);
    } else if constexpr (isArray<T> || isList<T>) {
      using Value = typename T::value_type;
      if constexpr (roomOf<Value>.size >= sizeof(Word)) {
        for (std::size_t at = isList<T> ? sizeof(Word) : 0;
             at + roomOf<Value>.size <= roomOf<T>.size; at += roomOf<Value>.size) {
          add<Value>(offset + at);
        }
      }
    }
  }
};

/// Which sprites have a component. They are the keys of its saved part.
class Membership : public Part {
 public:
  Mask bit = 0;
  /// The type key of the slot that it fills.
  std::size_t slot = 0;

  virtual void listIds(IdWords& words) const = 0;

 protected:
  Columns& saveKeys(const SpriteStore& store, Table& table, Cursor& at, std::size_t words) const;
  const Columns& restoreKeys(SpriteStore& store, const Table& table, Cursor& at) const;
};

template <class T>
class ComponentPart final : public Membership {
 public:
  /// A large component takes memory only in the sprites that have it. A small one lies by row.
  static constexpr bool isBoxed = sizeof(T) > 64;

  std::unique_ptr<Part> clone() const override { return std::make_unique<ComponentPart>(*this); }
  void describe(Schema& schema) const override {
    schema.parts.push_back(layoutOf<T>(std::string{typeName<T>()}));
  }
  void save(const SpriteStore& store, Table& table, Cursor& at) const override {
    Columns& part = saveKeys(store, table, at, wordCount<T>);
    if constexpr (!std::is_empty_v<T>) {
      forEachMember(values_, part, [&](std::size_t row, const Stored& stored) {
        part.write(valueOf(stored), row, 1);
      });
    }
  }
  void restore(SpriteStore& store, const Table& table, Cursor& at) override {
    const Columns& part = restoreKeys(store, table, at);
    if constexpr (!std::is_empty_v<T>) {
      if constexpr (isBoxed) values_ = {};
      if (part.rows() != 0) values_.growTo(static_cast<std::size_t>(part[0].back()) + 1);
      forEachMember(values_, part,
                    [&](std::size_t row, Stored& stored) { assign(stored, part.read<T>(row, 1)); });
    }
  }
  void listIds(IdWords& words) const override { words.add<T>(0); }
  void addDefault(std::vector<Columns>& parts) const override {
    parts.emplace_back(1 + wordCount<T>, 1).write(T{}, 0, 1);
  }
  std::optional<std::string> nameAt([[maybe_unused]] const void* address) const override {
    if constexpr (roomOf<T>.hasBounds) {
      for (std::size_t row = 0; row < values_.size(); ++row) {
        if constexpr (isBoxed) {
          if (!values_[row]) continue;
        }
        if (const auto name = nameIn((*this)[row], address)) {
          return "sprite[" + std::to_string(row) + "]." + *name;
        }
      }
    }
    return {};
  }
  void forgetRow(std::size_t row) override {
    if constexpr (isBoxed) {
      if (row < values_.size()) values_[row] = {};
    }
  }
  void forgetRowsFrom(std::size_t row) override {
    if constexpr (!std::is_empty_v<T>) values_.shrinkTo(row);
  }

  void put(std::size_t row, const T& value) {
    if constexpr (!std::is_empty_v<T>) {
      values_.growTo(row + 1);
      assign(values_[row], value);
    }
  }
  T& operator[](std::size_t row) { return valueOf(values_[std::is_empty_v<T> ? 0 : row]); }
  const T& operator[](std::size_t row) const {
    return valueOf(values_[std::is_empty_v<T> ? 0 : row]);
  }
  /// Calls `visit(row, value)` in loops that vectorise. A row that lacks the component is either
  /// skipped or given any value.
  template <class Visit>
    requires(!isBoxed)
  void forEachValue(std::size_t begin, std::size_t end, Visit visit) const {
    forEachIn(values_, begin, std::min(end, values_.size()), visit);
  }

 private:
  using Stored = std::conditional_t<isBoxed, Boxed<T>, T>;

  static auto& valueOf(auto& stored) {
    if constexpr (isBoxed) {
      return *stored;
    } else {
      return stored;
    }
  }
  static void assign(Stored& stored, const T& value) {
    if constexpr (isBoxed) {
      stored.put(value);
    } else {
      stored = value;
    }
  }

  template <class Values, class Visit>
  static void forEachIn(Values& values, std::size_t row, std::size_t end, Visit visit) {
    while (row < end) {
      const std::size_t count = values.runAt(row, end);
      auto* run = &values[row];
      for (std::size_t i = 0; i < count; ++i) visit(row + i, run[i]);
      row += count;
    }
  }

  /// Calls `visit(row of the part, value)`.
  template <class Values, class Visit>
  static void forEachMember(Values& values, const Columns& part, Visit visit) {
    const std::span<const Word> keys = part[0];
    const std::size_t dense = countDenseKeys(keys);
    forEachIn(values, 0, dense, visit);
    for (std::size_t row = dense; row < keys.size(); ++row) {
      visit(row, values[static_cast<std::size_t>(keys[row])]);
    }
  }

  std::conditional_t<std::is_empty_v<T>, std::array<T, 1>, Pages<Stored>> values_{};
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
  /// In the order of their bits.
  std::vector<const Membership*> components() const;
  /// Drops every other part.
  void keepComponentsAnd(const Part* kept);

 private:
  void add(std::size_t key, std::unique_ptr<Part> part);

  std::vector<std::pair<std::size_t, std::unique_ptr<Part>>> parts_;
  std::vector<Part*> byKey_;
};

[[noreturn]] void throwNamed(const BoundsError& error, const Parts& parts);

/// Runs a game's code, and puts the field's name in the error of a list or a text.
void namingFields(const Parts& parts, const auto& work) {
  try {
    work();
  } catch (const BoundsError& error) {
    throwNamed(error, parts);
  }
}

}  // namespace tickwire::detail
