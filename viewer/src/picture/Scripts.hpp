#pragma once

#include <string>
#include <string_view>

// What some writing systems need before their letters can be drawn one by one.
namespace tickwire::viewer {

/// Whether its first letter that has a direction runs from right to left.
bool startsFromTheRight(std::u32string_view letters);
/// One line from left to right: Hebrew and Arabic turned around, and Arabic letters joined.
std::u32string asDrawn(std::u32string letters);
/// As in Chinese, where a line may break before any letter.
bool needsNoSpaces(char32_t letter);

}  // namespace tickwire::viewer
