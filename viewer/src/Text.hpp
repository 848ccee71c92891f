#pragma once

#include <string>
#include <string_view>

#include <SFML/System/String.hpp>

namespace tickwire::viewer {

/// The characters of UTF-8 text that are fit to show: no control, direction or zero-width ones.
std::string showable(std::string_view text);
/// Only those that are fit to show.
sf::String toSfml(std::string_view text);
std::string toUtf8(const sf::String& text);

/// Makes a sentence of an error's message.
std::string capitalised(std::string text);
/// Such as "1 room" or "2 rooms".
std::string counted(std::size_t count, std::string_view noun);

/// On standard output, at once, and with only what is fit to show.
void printLine(std::string_view text);

}  // namespace tickwire::viewer
