#include "sfml/SystemFonts.hpp"

#include <fontconfig/fontconfig.h>

#include <tickwire/sim/Error.hpp>

namespace tickwire::viewer {
namespace {

std::shared_ptr<void> listFonts() {
  const std::unique_ptr<FcConfig, void (*)(FcConfig*)> config{FcInitLoadConfigAndFonts(),
                                                              FcConfigDestroy};
  const std::unique_ptr<FcPattern, void (*)(FcPattern*)> wish{FcPatternCreate(), FcPatternDestroy};
  FcFontSet* fonts = nullptr;
  if (config && wish) {
    FcConfigSubstitute(config.get(), wish.get(), FcMatchPattern);
    FcDefaultSubstitute(wish.get());
    FcResult result{};
    fonts = FcFontSort(config.get(), wish.get(), FcFalse, nullptr, &result);
  }
  return {fonts != nullptr ? fonts : FcFontSetCreate(), FcFontSetDestroy};
}

}  // namespace

std::optional<Typeface::Letter> SystemFonts::borrow(char32_t letter) {
  if (own_.letter(letter)) return {};
  if (!installed_) installed_ = listFonts();
  const auto& fonts = *static_cast<const FcFontSet*>(installed_.get());
  for (FcPattern* font : std::span{fonts.fonts, static_cast<std::size_t>(fonts.nfont)}) {
    FcCharSet* letters = nullptr;
    FcChar8* path = nullptr;
    int index = 0;
    if (FcPatternGetCharSet(font, FC_CHARSET, 0, &letters) != FcResultMatch ||
        FcCharSetHasChar(letters, letter) == FcFalse ||
        FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch) {
      continue;
    }
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    const embedder::FontFile* file = fontAt(reinterpret_cast<const char*>(path), index);
    if (auto found = file != nullptr ? file->letter(letter) : std::nullopt) return found;
  }
  return {};
}

const embedder::FontFile* SystemFonts::fontAt(const std::string& path, int index) {
  const auto [entry, isNew] = opened_.try_emplace({path, index});
  try {
    if (isNew) entry->second = std::make_unique<embedder::FontFile>(path, index);
  } catch (const Error&) {
    // Such as a font of emoji in color, which has no outlines.
    return nullptr;
  }
  return entry->second.get();
}

}  // namespace tickwire::viewer
