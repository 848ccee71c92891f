#include "FontFile.hpp"

#include <algorithm>
#include <cmath>
#include <complex>

#include <fmt/format.h>
#include <freetype/freetype.h>
#include <freetype/ftoutln.h>

#include <tickwire/sim/Error.hpp>

namespace tickwire::embedder {
namespace {

/// Kerning takes a look-up for each pair, so it ends with the Cyrillic letters.
constexpr char32_t lastKerned = 0x4ff;

std::int16_t inTypefaceUnits(double length) {
  return static_cast<std::int16_t>(std::lround(std::clamp(length, -32767., 32767.)));
}

/// Follows FreeType's pen.
struct Tracer {
  using Place = std::complex<double>;

  double scale;
  std::vector<Typeface::Contour> contours{};
  Place pen{};

  static Tracer& of(void* self) { return *static_cast<Tracer*>(self); }
  static Place placeOf(const FT_Vector* point) {
    return {static_cast<double>(point->x), static_cast<double>(-point->y)};
  }
  int add(Place place, bool isControl = false) {
    pen = place;
    contours.back().push_back(
        {inTypefaceUnits(place.real() * scale), inTypefaceUnits(place.imag() * scale), isControl});
    return 0;
  }

  static int move(const FT_Vector* to, void* self) {
    of(self).contours.emplace_back();
    return line(to, self);
  }
  static int line(const FT_Vector* to, void* self) { return of(self).add(placeOf(to)); }
  static int quadratic(const FT_Vector* control, const FT_Vector* to, void* self) {
    of(self).add(placeOf(control), true);
    return line(to, self);
  }
  /// As two quadratic curves, which have its ends, its middle and its tangents at the ends.
  static int cubic(const FT_Vector* first, const FT_Vector* second, const FT_Vector* to,
                   void* self) {
    const Place near = (of(self).pen + 3. * placeOf(first)) / 4.;
    const Place far = (placeOf(to) + 3. * placeOf(second)) / 4.;
    of(self).add(near, true);
    of(self).add((near + far) / 2.);
    of(self).add(far, true);
    return line(to, self);
  }
};

bool fitsTypeface(const std::vector<Typeface::Contour>& contours) {
  const auto isNear = [](Typeface::Point point) {
    return std::max(std::abs(point.x), std::abs(point.y)) <= Typeface::farthest;
  };
  std::size_t points = 0;
  for (const Typeface::Contour& contour : contours) {
    if (!std::ranges::all_of(contour, isNear)) return false;
    points += contour.size();
  }
  return points <= Typeface::maxPointsInLetter;
}

}  // namespace

struct FontFile::Handles {
  Handles(std::string_view name, const auto& open) {
    FT_Library started = nullptr;
    if (FT_Init_FreeType(&started) != 0) throw std::bad_alloc();
    library.reset(started);
    if (open(started, &face) != 0 || !FT_IS_SCALABLE(face) || face->units_per_EM == 0 ||
        FT_Select_Charmap(face, FT_ENCODING_UNICODE) != 0) {
      throw Error(fmt::format(
          "font {:?} is not readable, or has no outlines of Unicode letters: export it as TrueType",
          name));
    }
  }

  double scale() const { return double{Typeface::unitsPerHeight} / face->units_per_EM; }

  std::unique_ptr<FT_LibraryRec_, FT_Error (*)(FT_Library)> library{nullptr, FT_Done_FreeType};
  /// It goes with the library.
  FT_Face face = nullptr;
};

FontFile::FontFile(std::string_view name, std::span<const std::uint8_t> file)
    : handles_(std::make_unique<Handles>(name, [&](FT_Library library, FT_Face* face) {
        return FT_New_Memory_Face(library, file.data(), static_cast<FT_Long>(file.size()), 0, face);
      })) {}

FontFile::FontFile(const std::string& path, int index)
    : handles_(std::make_unique<Handles>(path, [&](FT_Library library, FT_Face* face) {
        return FT_New_Face(library, path.c_str(), index, face);
      })) {}

FontFile::~FontFile() = default;

std::optional<Typeface::Letter> FontFile::letter(char32_t code) const {
  static constexpr FT_Outline_Funcs moves{
      Tracer::move, Tracer::line, Tracer::quadratic, Tracer::cubic, 0, 0};
  FT_Face face = handles_->face;
  Tracer tracer{handles_->scale()};
  const FT_UInt glyph = FT_Get_Char_Index(face, code);
  if (glyph == 0 || FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE) != 0 ||
      FT_Outline_Decompose(&face->glyph->outline, &moves, &tracer) != 0 ||
      !fitsTypeface(tracer.contours)) {
    return {};
  }
  const auto advance = static_cast<double>(face->glyph->metrics.horiAdvance);
  return Typeface::Letter{inTypefaceUnits(advance * tracer.scale), std::move(tracer.contours)};
}

Typeface::Letters FontFile::letters() const {
  FT_Face face = handles_->face;
  Typeface::Letters all;
  std::map<char32_t, FT_UInt> kerned;
  FT_UInt glyph = 0;
  for (FT_ULong next = FT_Get_First_Char(face, &glyph); glyph != 0;
       next = FT_Get_Next_Char(face, next, &glyph)) {
    const auto code = static_cast<char32_t>(next);
    std::optional<Typeface::Letter> found = letter(code);
    if (!found) continue;
    all[code] = *std::move(found);
    if (code <= lastKerned && FT_HAS_KERNING(face)) kerned[code] = glyph;
  }
  for (const auto& [code, left] : kerned) {
    for (const auto& [following, right] : kerned) {
      FT_Vector shift{};
      if (FT_Get_Kerning(face, left, right, FT_KERNING_UNSCALED, &shift) != 0 || shift.x == 0)
        continue;
      all[code].kerning[following] =
          inTypefaceUnits(static_cast<double>(shift.x) * handles_->scale());
    }
  }
  return all;
}

}  // namespace tickwire::embedder
