#pragma once

#include <string>
#include <string_view>

namespace tickwire {

/// A stranger's text, fit for a screen or a log: valid composed UTF-8 of at most `mostCharacters`
/// code points, with single spaces, and nothing that is invisible or steers the display.
std::string printable(std::string_view text, std::size_t mostCharacters);

}  // namespace tickwire
