#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <memory>
#include <vector>

namespace tickwire::detail {

/// A T for each row, in pages that each double the size. Growing moves nothing, so a reference to a
/// component outlives a spawn.
template <class T>
class Pages {
 public:
  std::size_t size() const { return firstRows << later_.size(); }
  void growTo(std::size_t rows) {
    while (size() < rows) later_.emplace_back(size());
  }
  void shrinkTo(std::size_t rows) {
    // One page is spare, so that a count that wavers allocates nothing.
    while (!later_.empty() && size() / 4 >= rows) later_.pop_back();
  }

  T& operator[](std::size_t row) { return at(*this, row); }
  const T& operator[](std::size_t row) const { return at(*this, row); }

  /// How many rows from `row` on lie side by side, short of `end`.
  static std::size_t runAt(std::size_t row, std::size_t end) {
    return std::min(std::max(firstRows, 2 * std::bit_floor(row)), end) - row;
  }

 private:
  static constexpr std::size_t firstRows = 16;

  static auto& at(auto& pages, std::size_t row) {
    if (row < firstRows) return pages.first_[row];
    const auto page = static_cast<std::size_t>(std::bit_width(row / firstRows)) - 1;
    return pages.later_[page][row - (firstRows << page)];
  }

  std::array<T, firstRows> first_{};
  std::vector<std::vector<T>> later_;
};

/// A T on the heap, or none. Copies are deep.
template <class T>
class Boxed {
 public:
  Boxed() = default;
  Boxed(const Boxed& other) : value_(other.value_ ? std::make_unique<T>(*other.value_) : nullptr) {}
  Boxed(Boxed&&) noexcept = default;
  Boxed& operator=(const Boxed& other) { return *this = Boxed{other}; }
  Boxed& operator=(Boxed&&) noexcept = default;

  void put(const T& value) {
    if (value_) {
      *value_ = value;
    } else {
      value_ = std::make_unique<T>(value);
    }
  }
  explicit operator bool() const { return value_ != nullptr; }
  T& operator*() const { return *value_; }

 private:
  std::unique_ptr<T> value_;
};

}  // namespace tickwire::detail
