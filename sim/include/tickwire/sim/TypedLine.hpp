#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <tickwire/sim/detail/Reads.hpp>

namespace tickwire {

/// What a player typed and sent. It is always one line of valid UTF-8, with no control or
/// direction characters and no space at either end. It may still say anything.
class TypedLine {
 public:
  /// In bytes.
  static constexpr std::size_t capacity = 255;

  TypedLine() = default;
  /// Leaves out what a line may not hold. Throws if the text is longer than `capacity`.
  explicit TypedLine(std::string_view text);

  std::string_view text() const {
    if (detail::listener) detail::listener->onLineRead();
    return {bytes_.data(), bytes_.size()};
  }
  bool empty() const { return text().empty(); }
  /// As many whole characters as fit.
  TypedLine cutTo(std::size_t mostBytes) const;

  bool operator==(const TypedLine&) const = default;

 private:
  /// A std::string could not be part of a constexpr Input.
  std::vector<char> bytes_;
};

}  // namespace tickwire
