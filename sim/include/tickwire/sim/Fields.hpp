#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <tickwire/sim/Fixed.hpp>

/// Lists a state type's fields, once. Saving, restoring, hashing, comparing and printing follow.
///
///     struct Health {
///       int points = 3;
///       bool shielded = false;
///       TICKWIRE_FIELDS(points, shielded)
///     };
///
/// A field is an integer, bool, enum or Fixed, a std::array of fields, or a type with its own list.
#define TICKWIRE_FIELDS(...)                                              \
  static constexpr std::string_view fieldNames() { return #__VA_ARGS__; } \
  constexpr auto fields() { return std::tie(__VA_ARGS__); }               \
  constexpr auto fields() const { return std::tie(__VA_ARGS__); }

namespace tickwire {

/// All state flattens to words: one for each number, two for a 64-bit one.
using Word = std::int32_t;

/// How a word reads. The values are stored in replay files.
enum class FieldKind : std::uint8_t { integer, natural, fixed, boolean, bits };

/// One word of a flattened type, such as "position.x" or "score[1]".
struct Field {
  std::string name;
  FieldKind kind = FieldKind::integer;
  bool operator==(const Field&) const = default;
};

std::string toString(Word word, FieldKind kind);

template <class T>
concept HasFields = requires(T value) { value.fields(); };

namespace detail {

template <class T>
inline constexpr bool isArray = false;
template <class T, std::size_t N>
inline constexpr bool isArray<std::array<T, N>> = true;

/// Calls `visit` with each number in `value`, in the order of the field lists.
template <class T, class Visit>
constexpr void forEachNumber(T& value, Visit&& visit) {
  using Plain = std::remove_const_t<T>;
  if constexpr (HasFields<Plain>) {
    std::apply([&](auto&... field) { (forEachNumber(field, visit), ...); }, value.fields());
  } else if constexpr (isArray<Plain>) {
    for (auto& element : value) forEachNumber(element, visit);
  } else if constexpr (!std::is_empty_v<Plain>) {
    static_assert(std::is_integral_v<Plain> || std::is_enum_v<Plain> || std::same_as<Plain, Fixed>,
                  "State holds integers, bools, enums, Fixed, std::arrays and types with "
                  "TICKWIRE_FIELDS. Floats, pointers and strings are not deterministic state.");
    static_assert(!std::same_as<Plain, char>, "The sign of char differs by CPU: use std::int8_t.");
    visit(value);
  }
}

/// Takes the first name off a list such as "a, b", and joins it to `path`.
std::string takeFieldName(std::string_view& names, const std::string& path);

/// The name of the type T in the compiler's signature of typeName<T>, without its namespaces.
std::string_view typeNameIn(std::string_view signature);

template <class T>
std::string_view typeName() {
  return typeNameIn(__PRETTY_FUNCTION__);
}

}  // namespace detail

template <class T>
inline constexpr std::size_t wordCount = [] {
  std::size_t count = 0;
  T value{};
  detail::forEachNumber(value,
                        [&](auto& number) { count += sizeof number > sizeof(Word) ? 2 : 1; });
  return count;
}();

/// Which of a T's words a member starts at: `wordOf(&Sprite::size)`.
template <class T, class Member>
constexpr std::size_t wordOf(Member T::* member) {
  const T value{};
  const void* start = nullptr;
  detail::forEachNumber(value.*member, [&](const auto& number) {
    if (start == nullptr) start = &number;
  });
  std::size_t count = 0;
  bool reached = false;
  detail::forEachNumber(value, [&](const auto& number) {
    reached = reached || start == &number;
    if (!reached) count += sizeof number > sizeof(Word) ? 2 : 1;
  });
  return count;
}

/// Calls `put(Word)` with each word of `value`.
template <class T, class Put>
constexpr void flatten(const T& value, Put&& put) {
  detail::forEachNumber(value, [&]<class Number>(const Number& number) {
    if constexpr (std::same_as<Number, Fixed>) {
      put(number.raw());
    } else {
      put(static_cast<Word>(number));
      if constexpr (sizeof number > sizeof(Word)) {
        put(static_cast<Word>(static_cast<std::uint64_t>(number) >> 32));
      }
    }
  });
}

/// Builds a T from the words that `take()` returns. A field that is not listed keeps its default.
template <class T, class Take>
constexpr T unflatten(Take&& take) {
  T value{};
  detail::forEachNumber(value, [&]<class Number>(Number& number) {
    if constexpr (std::same_as<Number, Fixed>) {
      number = Fixed::fromRaw(take());
    } else if constexpr (sizeof number > sizeof(Word)) {
      const std::uint64_t low = static_cast<std::uint32_t>(take());
      const std::uint64_t high = static_cast<std::uint32_t>(take());
      number = static_cast<Number>(high << 32 | low);
    } else {
      number = static_cast<Number>(take());
    }
  });
  return value;
}

template <class T>
using Words = std::array<Word, wordCount<T>>;

template <class T>
[[gnu::flatten]] constexpr Words<T> toWords(const T& value) {
  Words<T> words{};
  flatten(value, [out = words.begin()](Word word) mutable { *out++ = word; });
  return words;
}

template <class T>
[[gnu::flatten]] constexpr T fromWords(const Words<T>& words) {
  return unflatten<T>([in = words.begin()]() mutable { return *in++; });
}

/// Appends a Field for each word of a T that is found at `path`.
template <class T>
void describe(const std::string& path, std::vector<Field>& out) {
  if constexpr (HasFields<T>) {
    std::string_view names = T::fieldNames();
    [&]<class... Member>(std::type_identity<std::tuple<Member&...>>) {
      (describe<Member>(detail::takeFieldName(names, path), out), ...);
    }(std::type_identity<decltype(std::declval<T&>().fields())>{});
  } else if constexpr (detail::isArray<T>) {
    for (std::size_t i = 0; i < std::tuple_size_v<T>; ++i) {
      describe<typename T::value_type>(path + '[' + std::to_string(i) + ']', out);
    }
  } else if constexpr (wordCount<T> == 2) {
    out.push_back({path + ".low", FieldKind::natural});
    out.push_back({path + ".high", FieldKind::natural});
  } else if constexpr (std::same_as<T, Fixed>) {
    out.push_back({path, FieldKind::fixed});
  } else if constexpr (std::same_as<T, bool>) {
    out.push_back({path, FieldKind::boolean});
  } else if constexpr (requires { kindOf(T{}); }) {
    out.push_back({path, kindOf(T{})});
  } else if constexpr (wordCount<T> == 1) {
    out.push_back({path, std::is_unsigned_v<T> ? FieldKind::natural : FieldKind::integer});
  }
}

}  // namespace tickwire
