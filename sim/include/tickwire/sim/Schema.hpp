#pragma once

// The names of what a saved state holds.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwire/sim/Fields.hpp>

namespace tickwire {

/// One dimension of an array.
struct FieldExtent {
  std::uint32_t count = 0;
  /// In bytes.
  std::uint32_t stride = 0;
  bool operator==(const FieldExtent&) const = default;
};

/// A number, such as "position.x", or a whole array of them, such as "seat[].score". A 64-bit
/// number is two fields, which end in ".low" and ".high". A list is "deck.size" and the array
/// "deck[]", an optional "winner.has_value" and "winner", and a text the array of bytes "motto[]".
struct Field {
  std::string name;
  FieldKind kind = FieldKind::integer;
  /// Of the first number, in bytes.
  std::uint32_t offset = 0;
  /// Of one number: 1, 2 or 4.
  std::uint32_t bytes = sizeof(Word);
  /// One for each "[]" of the name, outermost first.
  std::vector<FieldExtent> extents{};
  /// The index of an earlier field that tells whether a number of this one is in use: the size of
  /// the innermost list, or the flag of the innermost optional, that it lies in.
  std::optional<std::uint32_t> guard{};
  bool operator==(const Field&) const = default;
};

/// One number of a field. It is valid while its FieldLayout is.
struct FieldCell {
  const Field* field = nullptr;
  /// In bytes.
  std::uint32_t offset = 0;

  /// Such as "seat[1].score". A byte of a text has the name of the whole.
  std::string name() const;
  /// One for each extent.
  std::vector<std::uint32_t> indexes() const;
  /// The first byte of a text, or else the cell itself.
  FieldCell start() const;
  /// Which word it lies in.
  std::size_t word() const { return offset / sizeof(Word); }
  /// Its value, given that word.
  Word read(Word holder) const;
  /// Keeps the low bits of `value`, and the rest of the word.
  void write(Word& holder, Word value) const;
};

/// The fields in a run of words: a state's globals, or a row of one of its parts.
struct FieldLayout {
  /// Of a part: "sprite", "echo" or the component's type.
  std::string name{};
  std::vector<Field> fields{};
  std::size_t words = 0;

  /// Appends a T, at the start of a word. Its fields' names start with `path`.
  template <class T>
  void add(const std::string& path) {
    describe<T>({.name = path, .offset = static_cast<std::uint32_t>(words * sizeof(Word))});
    words += wordCount<T>;
  }

  enum class Match { exactly, inAnyCase };
  std::optional<FieldCell> find(std::string_view cellName, Match match = Match::exactly) const;
  /// Nothing, for padding.
  std::optional<FieldCell> cellAt(std::size_t byte) const;
  /// A field at a time.
  void forEachCell(const std::function<void(FieldCell)>& visit) const;

  bool operator==(const FieldLayout&) const = default;

 private:
  /// Adds the fields of a T that lies at `place`.
  template <class T>
  void describe(const Field& place) {
    if constexpr (detail::roomOf<T>.size == 0) {
      return;
    } else if constexpr (HasFields<T>) {
      std::string_view names = T::fieldNames();
      detail::Room room;
      [&]<class... Member>(std::type_identity<std::tuple<Member&...>>) {
        (describe<Member>(memberOf(place, names, room.add(detail::roomOf<Member>))), ...);
      }(detail::MembersOf<T>{});
    } else if constexpr (detail::isArray<T>) {
      using Value = typename T::value_type;
      describe<Value>(elementOf(place, std::tuple_size_v<T>, detail::roomOf<Value>.size));
    } else if constexpr (detail::isList<T>) {
      using Value = typename T::value_type;
      describe<Value>(elementOf(addGuard(place, FieldKind::size, detail::valueOffset<T>),
                                T::capacity(), detail::roomOf<Value>.size));
    } else if constexpr (detail::isOptional<T>) {
      describe<typename T::value_type>(addGuard(place, FieldKind::boolean, detail::valueOffset<T>));
    } else if constexpr (detail::isString<T>) {
      addNumber(elementOf(place, T::capacity(), 1), FieldKind::text, 1);
    } else {
      addNumber(place, kindFor<T>(), detail::roomOf<T>.size);
    }
  }

  template <class T>
  static constexpr FieldKind kindFor() {
    if constexpr (std::same_as<T, Fixed>) {
      return FieldKind::fixed;
    } else if constexpr (std::same_as<T, bool>) {
      return FieldKind::boolean;
    } else if constexpr (requires { kindOf(T{}); }) {
      return kindOf(T{});
    } else if constexpr (std::is_enum_v<T>) {
      // Compilers choose the sign of a plain enum, which takes a whole word.
      return sizeof(T) < sizeof(Word) ? kindFor<std::underlying_type_t<T>>() : FieldKind::integer;
    } else {
      return std::is_unsigned_v<T> ? FieldKind::natural : FieldKind::integer;
    }
  }

  /// Takes the member's name off a list such as "a, b".
  static Field memberOf(const Field& parent, std::string_view& names, std::size_t offset);
  static Field elementOf(Field array, std::uint32_t count, std::uint32_t stride);
  /// Adds a list's size or an optional's flag, and gives the place of what it guards.
  Field addGuard(Field place, FieldKind kind, std::uint32_t valueOffset);
  void addNumber(Field place, FieldKind kind, std::size_t bytes);
};

template <class T>
FieldLayout layoutOf(const std::string& name = {}) {
  FieldLayout layout{name};
  layout.add<T>(name);
  return layout;
}

/// Names the words of a saved state: see Table.
struct Schema {
  FieldLayout globals{};
  /// Of the words after each part's key.
  std::vector<FieldLayout> parts{};
  bool operator==(const Schema&) const = default;
};

}  // namespace tickwire
