#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "FontFile.hpp"

namespace tickwire::viewer {

/// Finds the letters that a font lacks among those that are installed.
class SystemFonts {
 public:
  /// The file must outlive it.
  explicit SystemFonts(std::span<const std::uint8_t> ownFont) : own_("the viewer's", ownFont) {}

  /// As Surface::borrow.
  std::optional<Typeface::Letter> borrow(char32_t letter);

 private:
  const embedder::FontFile* fontAt(const std::string& path, int index);

  embedder::FontFile own_;
  /// Fontconfig's list, best first. It is made when it is first needed, as that takes a while.
  std::shared_ptr<void> installed_;
  /// Null for one that is not readable.
  std::map<std::pair<std::string, int>, std::unique_ptr<embedder::FontFile>> opened_;
};

}  // namespace tickwire::viewer
