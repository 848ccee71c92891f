#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include <tickwire/sim/Bounded.hpp>
#include <tickwire/sim/Fixed.hpp>

/// Lists a state type's fields, once. Saving, restoring, hashing, comparing and printing follow.
///
///     struct Health {
///       int points = 3;
///       bool shielded = false;
///       TICKWIRE_FIELDS(points, shielded)
///     };
///
/// A field is an integer, bool, enum, Fixed or BoundedString; a std::array, std::optional or
/// BoundedList of fields; or a type with its own list.
#define TICKWIRE_FIELDS(...)                                              \
  static constexpr std::string_view fieldNames() { return #__VA_ARGS__; } \
  constexpr auto fields() { return std::tie(__VA_ARGS__); }               \
  constexpr auto fields() const { return std::tie(__VA_ARGS__); }

namespace tickwire {

/// State is saved as words. Numbers lie in them as in a C struct that aligns none to more than 4
/// bytes, so a byte costs a byte.
using Word = std::int32_t;
static_assert(std::endian::native == std::endian::little, "Saved words are little-endian.");

/// How a number reads. The values are stored in replay files.
enum class FieldKind : std::uint8_t {
  integer,
  natural,
  fixed,
  boolean,
  bits,
  /// Of a BoundedList.
  size,
  /// A byte of a BoundedString.
  text,
};

std::string toString(Word word, FieldKind kind);

template <class T>
concept HasFields = requires(T& value) { value.fields(); };

namespace detail {

template <class T>
inline constexpr bool isArray = false;
template <class T, std::size_t N>
inline constexpr bool isArray<std::array<T, N>> = true;
template <class T>
inline constexpr bool isList = false;
template <class T, std::size_t N>
inline constexpr bool isList<BoundedList<T, N>> = true;
template <class T>
inline constexpr bool isString = false;
template <std::size_t N>
inline constexpr bool isString<BoundedString<N>> = true;
template <class T>
inline constexpr bool isOptional = false;
template <class T>
inline constexpr bool isOptional<std::optional<T>> = true;

template <class T>
using MembersOf = std::type_identity<decltype(std::declval<T&>().fields())>;

/// The room that a type takes when saved, in bytes.
struct Room {
  std::size_t size = 0;
  std::size_t alignment = 1;
  /// There is a list or a text in it.
  bool hasBounds = false;

  /// Makes room for a member, and gives its offset.
  constexpr std::size_t add(Room member) {
    alignment = std::max(alignment, member.alignment);
    hasBounds = hasBounds || member.hasBounds;
    size = Room{size, member.alignment}.padded().size + member.size;
    return size - member.size;
  }
  constexpr Room padded() const {
    return {(size + alignment - 1) / alignment * alignment, alignment, hasBounds};
  }
  constexpr Room times(std::size_t count) const { return {size * count, alignment, hasBounds}; }
};

template <class T>
consteval Room measure();

template <class T>
inline constexpr Room roomOf = measure<T>();

/// Where an optional's value lies, after its flag; and a list's values, after its size.
template <class T>
inline constexpr std::size_t valueOffset =
    isList<T> ? sizeof(Word) : roomOf<typename T::value_type>.alignment;

template <class T>
consteval Room measure() {
  if constexpr (HasFields<T>) {
    return []<class... Member>(std::type_identity<std::tuple<Member&...>>) {
      Room room;
      (room.add(roomOf<Member>), ...);
      return room.padded();
    }(MembersOf<T>{});
  } else if constexpr (isArray<T>) {
    return roomOf<typename T::value_type>.times(std::tuple_size_v<T>);
  } else if constexpr (isList<T>) {
    Room room{sizeof(Word), sizeof(Word), true};
    room.add(roomOf<typename T::value_type>.times(T::capacity()));
    return room.padded();
  } else if constexpr (isOptional<T>) {
    static_assert(!isOptional<typename T::value_type>,
                  "The two flags of an optional in an optional would have one name: put the inner "
                  "one in a struct.");
    Room room{sizeof(bool)};
    room.add(roomOf<typename T::value_type>);
    return room;
  } else if constexpr (isString<T>) {
    return {T::capacity(), 1, true};
  } else if constexpr (std::is_empty_v<T>) {
    return {};
  } else if constexpr (std::is_enum_v<T>) {
    return roomOf<std::underlying_type_t<T>>;
  } else {
    static_assert((std::is_integral_v<T> && sizeof(T) <= 8) || std::same_as<T, Fixed>,
                  "State holds integers, bools, enums, Fixed, std::arrays, std::optionals and "
                  "types with TICKWIRE_FIELDS. Use Fixed for a float, SpriteId for a pointer, "
                  "BoundedList<T, N> for a std::vector and BoundedString<N> for a std::string.");
    static_assert(!std::same_as<T, char> && !std::same_as<T, wchar_t>,
                  "The sign of char differs by CPU: use std::int8_t.");
    // These, and so std::size_t, are narrower in a browser.
    constexpr bool isLong = std::same_as<T, long> || std::same_as<T, unsigned long>;
    return {isLong ? 8 : sizeof(T), isLong ? 4 : std::min(sizeof(T), sizeof(Word))};
  }
}

template <class T, class Visit>
constexpr void forEachNumber(T& value, std::size_t offset, const Visit& visit);

template <class T, class Visit>
constexpr void forEachInRange(T& values, std::size_t offset, const Visit& visit) {
  for (auto& value : values) {
    forEachNumber(value, offset, visit);
    offset += roomOf<typename T::value_type>.size;
  }
}

template <class T, class Visit>
constexpr void forEachInOptional(T& optional, std::size_t offset, const Visit& visit) {
  bool hasValue = optional.has_value();
  visit(hasValue, offset);
  if constexpr (!std::is_const_v<T>) optional = hasValue ? T{typename T::value_type{}} : T{};
  if (hasValue) forEachNumber(*optional, offset + valueOffset<std::remove_const_t<T>>, visit);
}

/// Calls `visit(number, offset)` for each number of a value that is saved at `offset`. It passes
/// over the room that a list, a text or an optional does not use, so equal values save alike.
/// Unless the value is const, `visit` may change its numbers, and so how many there are.
template <class T, class Visit>
constexpr void forEachNumber(T& value, std::size_t offset, const Visit& visit) {
  using Plain = std::remove_const_t<T>;
  if constexpr (HasFields<Plain>) {
    std::apply(
        [&]<class... Member>(Member&... member) {
          Room room;
          (forEachNumber(member, offset + room.add(roomOf<std::remove_const_t<Member>>), visit),
           ...);
        },
        value.fields());
  } else if constexpr (isArray<Plain>) {
    forEachInRange(value, offset, visit);
  } else if constexpr (isList<Plain>) {
    auto& size = BoundedMembers::size(value);
    visit(size, offset);
    if constexpr (!std::is_const_v<T>) size = std::min<std::uint32_t>(size, T::capacity());
    forEachInRange(value, offset + valueOffset<Plain>, visit);
  } else if constexpr (isOptional<Plain>) {
    forEachInOptional(value, offset, visit);
  } else if constexpr (isString<Plain>) {
    for (auto& byte : BoundedMembers::bytes(value)) {
      visit(byte, offset++);
      if (byte == 0) break;
    }
  } else if constexpr (!std::is_empty_v<Plain>) {
    visit(value, offset);
  }
}

/// The name of the type T in the compiler's signature of typeName<T>, without its namespaces.
std::string_view typeNameIn(std::string_view signature);

template <class T>
std::string_view typeName() {
  return typeNameIn(__PRETTY_FUNCTION__);
}

}  // namespace detail

template <class T>
inline constexpr std::size_t wordCount = (detail::roomOf<T>.size + sizeof(Word) - 1) / sizeof(Word);

/// Which of a T's words a member starts in: `wordOf(&Sprite::size)`.
template <class T, class Member>
constexpr std::size_t wordOf(Member T::* member) {
  const T value{};
  detail::Room room;
  std::size_t found = 0;
  const auto pass = [&]<class Each>(const Each& each) {
    const std::size_t offset = room.add(detail::roomOf<Each>);
    if (static_cast<const void*>(&each) == &(value.*member)) found = offset;
  };
  std::apply([&](const auto&... each) { (pass(each), ...); }, value.fields());
  return found / sizeof(Word);
}

/// Writes `value` into wordCount<T> words that are zero.
template <class T>
constexpr void packWords(const T& value, std::span<Word> words) {
  detail::forEachNumber(value, 0, [words]<class Number>(const Number& number, std::size_t offset) {
    const std::size_t at = offset / sizeof(Word);
    if constexpr (std::same_as<Number, Fixed>) {
      words[at] = number.raw();
    } else if constexpr (sizeof number < sizeof(Word)) {
      std::memcpy(std::as_writable_bytes(words).data() + offset, &number, sizeof number);
    } else {
      words[at] = static_cast<Word>(number);
      if constexpr (detail::roomOf<Number>.size > sizeof(Word)) {
        words[at + 1] = static_cast<Word>(static_cast<std::uint64_t>(number) >> 32);
      }
    }
  });
}

/// Sets the listed fields of `value` from wordCount<T> words, which may hold anything.
template <class T>
constexpr void unpackWords(std::span<const Word> words, T& value) {
  detail::forEachNumber(value, 0, [words]<class Number>(Number& number, std::size_t offset) {
    const std::size_t at = offset / sizeof(Word);
    if constexpr (std::same_as<Number, Fixed>) {
      number = Fixed::fromRaw(words[at]);
    } else if constexpr (sizeof number < sizeof(Word)) {
      std::conditional_t<sizeof number == 1, std::uint8_t, std::uint16_t> bits = 0;
      std::memcpy(&bits, std::as_bytes(words).data() + offset, sizeof bits);
      number = static_cast<Number>(bits);
    } else if constexpr (detail::roomOf<Number>.size > sizeof(Word)) {
      const std::uint64_t low = static_cast<std::uint32_t>(words[at]);
      const std::uint64_t high = static_cast<std::uint32_t>(words[at + 1]);
      number = static_cast<Number>(high << 32 | low);
    } else {
      number = static_cast<Number>(words[at]);
    }
  });
}

template <class T>
using Words = std::array<Word, wordCount<T>>;

template <class T>
[[gnu::flatten]] constexpr Words<T> toWords(const T& value) {
  Words<T> words{};
  packWords(value, words);
  return words;
}

/// A field that is not listed keeps its default.
template <class T>
[[gnu::flatten]] constexpr T fromWords(const Words<T>& words) {
  T value{};
  unpackWords(words, value);
  return value;
}

}  // namespace tickwire
