#pragma once

// A list and a text that can be fields of a state: each has a limit, and lies where it is declared.

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include <tickwire/sim/Error.hpp>

namespace tickwire {
namespace detail {

/// A list or a text that was misused. It does not know its own name, so the engine looks that up
/// and throws again: see namingFields.
class BoundsError : public Error {
 public:
  struct Culprit {
    const void* address = nullptr;
    std::size_t limit = 0;
    bool isText = false;

    /// Such as "a BoundedList of 4".
    std::string type() const;
  };

  BoundsError(Culprit who, std::string_view complaint);
  /// What follows the culprit in the message.
  std::string_view complaint() const;

  Culprit culprit;
};

[[noreturn]] void throwListFull(const void* list, std::size_t limit);
[[noreturn]] void throwNoElement(const void* list, std::size_t limit, std::size_t size,
                                 std::size_t index);
[[noreturn]] void throwUnfitText(const void* string, std::size_t limit, std::string_view text);

/// Lets the saving of states at their members.
struct BoundedMembers {
  static constexpr auto& size(auto& list) { return list.size_; }
  static constexpr auto& bytes(auto& string) { return string.bytes_; }
};

}  // namespace detail

/// Up to N values, with the calls of a std::vector. Going past N, or past the end, throws.
///
///     BoundedList<Card, 52> deck;
///     deck.push_back(card);
///     world.random().shuffle(deck);
///     const Card top = deck.pop_back();
template <class T, std::size_t N>
class BoundedList {
  static_assert(N > 0, "A BoundedList needs room for one value or more.");

 public:
  using value_type = T;

  constexpr BoundedList() = default;
  constexpr BoundedList(std::initializer_list<T> values) { *this = values; }
  constexpr BoundedList& operator=(std::initializer_list<T> values) {
    resize(values.size());
    std::copy(values.begin(), values.end(), begin());
    return *this;
  }

  static constexpr std::size_t capacity() { return N; }
  constexpr std::size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr bool full() const { return size_ == N; }
  constexpr bool contains(const T& value) const {
    return std::find(begin(), end(), value) != end();
  }

  constexpr T* begin() { return values_.data(); }
  constexpr const T* begin() const { return values_.data(); }
  constexpr T* end() { return begin() + size_; }
  constexpr const T* end() const { return begin() + size_; }
  constexpr T& operator[](std::size_t index) { return values_[checked(index)]; }
  constexpr const T& operator[](std::size_t index) const { return values_[checked(index)]; }
  constexpr T& front() { return (*this)[0]; }
  constexpr const T& front() const { return (*this)[0]; }
  constexpr T& back() { return (*this)[size() - 1]; }
  constexpr const T& back() const { return (*this)[size() - 1]; }

  constexpr void clear() { size_ = 0; }
  constexpr void resize(std::size_t count, const T& filler = {}) {
    if (count > N) detail::throwListFull(this, N);
    if (count > size_) std::fill(end(), begin() + count, filler);
    size_ = static_cast<std::uint32_t>(count);
  }
  constexpr T* insert(const T* before, const T& value) {
    T* const place = before == end() ? end() : &(*this)[indexOf(before)];
    push_back(value);
    std::rotate(place, end() - 1, end());
    return place;
  }
  constexpr T* erase(const T* value) { return erase(value, &(*this)[indexOf(value)] + 1); }
  constexpr T* erase(const T* first, const T* last) {
    if (first != last) checked(std::max(indexOf(first), indexOf(last) - 1));
    T* const place = begin() + indexOf(first);
    if (first < last) resize(indexOf(std::move(begin() + indexOf(last), end(), place)));
    return place;
  }

  // NOLINTBEGIN(readability-identifier-naming): as std::vector names them.
  constexpr void push_back(const T& value) { resize(size() + 1, value); }
  /// Gives the value that it takes off.
  constexpr T pop_back() {
    checked(0);
    return values_[--size_];
  }
  /// Gives how many it erased.
  friend constexpr std::size_t erase_if(BoundedList& list, auto test) {
    const std::size_t before = list.size();
    list.erase(std::remove_if(list.begin(), list.end(), test), list.end());
    return before - list.size();
  }
  // NOLINTEND(readability-identifier-naming)

  friend constexpr bool operator==(const BoundedList& a, const BoundedList& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  friend detail::BoundedMembers;

  constexpr std::size_t indexOf(const T* place) const {
    return static_cast<std::size_t>(place - begin());
  }
  constexpr std::size_t checked(std::size_t index) const {
    if (index >= size_) detail::throwNoElement(this, N, size_, index);
    return index;
  }

  /// First, so that it has the list's address.
  std::uint32_t size_ = 0;
  std::array<T, N> values_{};
};

/// A text of up to N bytes. A longer one throws, as does one with a zero byte.
///
///     BoundedString<32> motto = "Never fold";
///     motto = BoundedString<32>::cut(typed);
///     world.setText(label, motto);
template <std::size_t N>
class BoundedString {
  static_assert(N > 0, "A BoundedString needs room for one byte or more.");

 public:
  constexpr BoundedString() = default;
  template <std::convertible_to<std::string_view> Text>
  constexpr BoundedString(const Text& text) {
    put(0, text);
  }
  template <std::convertible_to<std::string_view> Text>
  constexpr BoundedString& operator=(const Text& text) {
    put(0, text);
    return *this;
  }
  constexpr BoundedString& operator+=(std::string_view text) {
    put(size(), text);
    return *this;
  }

  /// As much of a text as fits, in whole characters of UTF-8.
  static constexpr BoundedString cut(std::string_view text) {
    text = text.substr(0, text.find('\0'));
    std::size_t end = std::min(N, text.size());
    while (end != 0 && end != text.size() && (text[end] & 0xc0) == 0x80) --end;
    return text.substr(0, end);
  }

  static constexpr std::size_t capacity() { return N; }
  constexpr std::size_t size() const { return view().size(); }
  constexpr bool empty() const { return bytes_[0] == 0; }
  constexpr void clear() { bytes_[0] = 0; }
  constexpr std::string_view view() const {
    const std::string_view all{bytes_.data(), N};
    return all.substr(0, all.find('\0'));
  }
  constexpr operator std::string_view() const { return view(); }

  template <std::convertible_to<std::string_view> Text>
  constexpr bool operator==(const Text& text) const {
    return view() == std::string_view{text};
  }

 private:
  friend detail::BoundedMembers;

  constexpr void put(std::size_t kept, std::string_view text) {
    if (text.size() > N - kept || text.find('\0') != std::string_view::npos) {
      detail::throwUnfitText(this, N, std::string{view().substr(0, kept)}.append(text));
    }
    // The text may be a part of this one.
    std::char_traits<char>::move(bytes_.data() + kept, text.data(), text.size());
    if (kept + text.size() != N) bytes_[kept + text.size()] = 0;
  }

  /// A zero ends a text that is shorter than N.
  std::array<char, N> bytes_{};
};

}  // namespace tickwire
