#pragma once

#include <string>
#include <string_view>

#include <tickwire/protocol/Printable.hpp>

namespace tickwire {

/// Without the spaces and quotes that a line gains as people pass it on.
std::string_view unwrapped(std::string_view text);

/// Of a part of a URL. A % without two hex digits is itself.
std::string percentDecoded(std::string_view text);

/// For comparing names whatever their letter case. `text` must be valid UTF-8.
std::string caseFolded(std::string_view text);

/// With each accent joined to its letter, as keyboards differ in that. What is not UTF-8 stays as
/// is.
std::string composed(std::string_view text);

}  // namespace tickwire
