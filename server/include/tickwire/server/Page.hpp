#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace tickwire::web {

/// One file of the page that browsers play in.
struct PageFile {
  /// Without a folder, as in "index.html".
  std::string_view name;
  std::span<const std::uint8_t> gzip;
};

/// They must last as long as the program. A build that has no page has none.
using PageFiles = std::span<const PageFile>;

/// The page with no game in it, which plays any from the server's frames.
PageFiles gamelessPage();

}  // namespace tickwire::web
