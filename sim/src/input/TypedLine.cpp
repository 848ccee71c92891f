#include <tickwire/sim/TypedLine.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>

#include <tickwire/sim/Error.hpp>

#include "Text.hpp"

namespace tickwire {
namespace {

bool continuesLetter(char byte) { return (byte & 0xc0) == 0x80; }

/// Takes one character off the text, or else one byte that starts none.
std::optional<char32_t> takeLetter(std::string_view& text) {
  const auto first = static_cast<std::uint8_t>(text.front());
  const auto size = static_cast<std::size_t>(std::countl_one(first));
  text.remove_prefix(1);
  if (size == 0) return first;
  if (size == 1 || size > 4 || size - 1 > text.size()) return {};
  char32_t letter = first & (0x7fU >> size);
  for (const char byte : text.substr(0, size - 1)) {
    if (!continuesLetter(byte)) return {};
    letter = letter << 6 | static_cast<char32_t>(byte & 0x3f);
  }
  text.remove_prefix(size - 1);
  constexpr std::array<char32_t, 5> leastOfSize{0, 0, 0x80, 0x800, 0x10000};
  if (letter < leastOfSize[size] || letter > 0x10ffff) return {};
  return letter;
}

/// A fixed list, as what a game gets must not depend on a library's version of Unicode. Joiners
/// stay, since Persian and emoji are spelled with them.
bool isBarredFromLines(char32_t letter) {
  constexpr std::array<std::pair<char32_t, char32_t>, 9> ranges{{{0, 0x1f},
                                                                 {0x7f, 0x9f},
                                                                 {0x61c, 0x61c},
                                                                 {0x200e, 0x200f},
                                                                 {0x2028, 0x202e},
                                                                 {0x2066, 0x206f},
                                                                 {0xd800, 0xdfff},
                                                                 {0xfeff, 0xfeff},
                                                                 {0xfffe, 0xffff}}};
  return std::ranges::any_of(
      ranges, [&](const auto& range) { return letter >= range.first && letter <= range.second; });
}

}  // namespace

TypedLine::TypedLine(std::string_view text) {
  requireAtMost(text.size(), capacity, "bytes in a typed line");
  std::string kept;
  while (!text.empty()) {
    const std::string_view start = text;
    const std::optional<char32_t> letter = takeLetter(text);
    if (letter == U'\n' || letter == U'\t') kept += ' ';
    if (letter && !isBarredFromLines(*letter)) kept += start.substr(0, start.size() - text.size());
  }
  const std::string_view line = trimmed(kept);
  bytes_.assign(line.begin(), line.end());
}

TypedLine TypedLine::cutTo(std::size_t mostBytes) const {
  if (bytes_.size() <= mostBytes) return *this;
  return TypedLine{std::string_view{bytes_.data(), mostBytes}};
}

}  // namespace tickwire
