#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <tickwire/sim/Error.hpp>
#include <tickwire/sim/Fixed.hpp>

namespace tickwire::script {

/// One line of a script, taken word by word. Blanks, commas and colons part words, an operator is a
/// word of its own, and # starts a comment.
class Line {
 public:
  explicit Line(std::string_view text) : rest_(text) { advance(); }

  bool isOver() const { return word_.empty(); }
  /// The next word, with its quotes if it has any.
  std::string_view peek() const { return word_; }

  /// Takes the next word if it is `keyword`, in any letter case.
  bool accept(std::string_view keyword);

  // Each of these throws, naming `what`, if something else comes next.

  std::string_view word(std::string_view what);
  /// A word, or what lies between quotes.
  std::string text(std::string_view what);
  std::uint64_t natural(std::string_view what, std::uint64_t most);
  Fixed decimal(std::string_view what);
  /// All the words that are left, as they were written.
  std::string_view remainder(std::string_view what);
  void finish() const;
  [[noreturn]] void expected(std::string_view what) const;

 private:
  void advance();

  std::string_view word_;
  std::string_view rest_;
};

/// Decimal, or hexadecimal after 0x.
std::optional<std::uint64_t> parseNatural(std::string_view text);
/// What Line::text reads back as `text`.
std::string quoted(std::string_view text);
/// "SOURCE:LINE: message".
std::string located(std::string_view source, std::size_t line, std::string_view message);

}  // namespace tickwire::script
