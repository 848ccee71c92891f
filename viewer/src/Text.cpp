#include "Text.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <tickwire/protocol/Printable.hpp>

namespace tickwire::viewer {

std::string showable(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; })) {
    return std::string{text};
  }
  // Word by word, because runs of spaces are a game's means of layout, and must stay.
  std::string shown;
  for (std::size_t space = 0; (space = text.find(' ')) != std::string_view::npos;) {
    shown += printable(text.substr(0, space), space) + ' ';
    text.remove_prefix(space + 1);
  }
  return shown + printable(text, text.size());
}

sf::String toSfml(std::string_view text) {
  const std::string shown = showable(text);
  return sf::String::fromUtf8(shown.begin(), shown.end());
}

std::string toUtf8(const sf::String& text) {
  const auto bytes = text.toUtf8();
  return {bytes.begin(), bytes.end()};
}

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] -= 'a' - 'A';
  return text;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void printLine(std::string_view text) {
  fmt::print("{}\n", showable(text));
  std::fflush(stdout);
}

}  // namespace tickwire::viewer
