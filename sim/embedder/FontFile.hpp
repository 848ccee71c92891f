#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include <tickwire/sim/Typeface.hpp>

namespace tickwire::embedder {

/// A TrueType or OpenType font, as FreeType reads it. Never give it a stranger's file.
class FontFile {
 public:
  /// `file` must outlive it. Both throw if it is no font of outlines.
  FontFile(std::string_view name, std::span<const std::uint8_t> file);
  /// `index` picks one of the fonts in a collection.
  FontFile(const std::string& path, int index);
  FontFile(const FontFile&) = delete;
  FontFile& operator=(const FontFile&) = delete;
  ~FontFile();

  /// Without its kerning. Nothing if the font lacks it, or it is past a Typeface's limits.
  std::optional<Typeface::Letter> letter(char32_t code) const;
  Typeface::Letters letters() const;

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;
};

}  // namespace tickwire::embedder
