// Unicode's tables would be a tenth of the page, and a browser has its own. These stand in for the
// functions of utf8proc that read them, as far as Tickwire uses those: code that reads another
// property, or passes another option, must add it here.

#include <algorithm>
#include <array>
#include <cstdlib>

#include <utf8proc.h>

#define TICKWIRE_UNICODE(name) __attribute__((import_module("unicode"), import_name(#name)))

namespace tickwire::web::unicode {

// Each of the first two gives a place in its list below, or -1.
TICKWIRE_UNICODE(category) int category(utf8proc_int32_t character);
TICKWIRE_UNICODE(direction) int direction(utf8proc_int32_t character);
TICKWIRE_UNICODE(isIgnorable) bool isIgnorable(utf8proc_int32_t character);
TICKWIRE_UNICODE(isWide) bool isWide(utf8proc_int32_t character);
/// A character of the compatibility composition (NFKC), or -1 past its end.
TICKWIRE_UNICODE(plainAt) utf8proc_int32_t plainAt(utf8proc_int32_t character, utf8proc_ssize_t at);
/// Gives the size of the composed text, or -1 if it is not UTF-8. It is written if there is room.
TICKWIRE_UNICODE(compose)
utf8proc_ssize_t compose(const utf8proc_uint8_t* text, utf8proc_ssize_t size, bool lowersCase,
                         utf8proc_uint8_t* into, utf8proc_ssize_t room);

// In the order of unicode.js.
constexpr std::array categories{UTF8PROC_CATEGORY_LO, UTF8PROC_CATEGORY_CN, UTF8PROC_CATEGORY_CC,
                                UTF8PROC_CATEGORY_CF, UTF8PROC_CATEGORY_CS, UTF8PROC_CATEGORY_CO,
                                UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZL, UTF8PROC_CATEGORY_ZP,
                                UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME};
constexpr std::array directions{UTF8PROC_BIDI_CLASS_NSM, UTF8PROC_BIDI_CLASS_EN,
                                UTF8PROC_BIDI_CLASS_R, UTF8PROC_BIDI_CLASS_L};

template <class Value, std::size_t size>
utf8proc_propval_t chosen(const std::array<Value, size>& values, int place, Value otherwise) {
  return static_cast<utf8proc_propval_t>(place < 0 ? otherwise
                                                   : values.at(static_cast<std::size_t>(place)));
}

/// The presentation forms of one Arabic letter follow each other, in the order of this list.
utf8proc_propval_t arabicFormOf(utf8proc_int32_t form) {
  constexpr std::array forms{UTF8PROC_DECOMP_TYPE_ISOLATED, UTF8PROC_DECOMP_TYPE_FINAL,
                             UTF8PROC_DECOMP_TYPE_INITIAL, UTF8PROC_DECOMP_TYPE_MEDIAL};
  const bool isInBlocks = (form >= 0xfb50 && form <= 0xfbff) || (form >= 0xfe80 && form <= 0xfefc);
  if (!isInBlocks || plainAt(form, 0) == form) return 0;
  // Alef maksura's last two are far from its first.
  std::size_t place = form == 0xfbe8 || form == 0xfbe9 ? 2 : 0;
  for (auto before = form - 1;
       plainAt(before, 0) == plainAt(form, 0) && plainAt(before, 1) == plainAt(form, 1); --before) {
    ++place;
  }
  return static_cast<utf8proc_propval_t>(forms.at(std::min(place, forms.size() - 1)));
}

}  // namespace tickwire::web::unicode

/// It lasts until the next call. A category that is not listed above counts as a symbol.
const utf8proc_property_t* utf8proc_get_property(utf8proc_int32_t codepoint) {
  using namespace tickwire::web::unicode;
  static utf8proc_property_t property;
  property.category = chosen(categories, category(codepoint), UTF8PROC_CATEGORY_SO);
  property.bidi_class = chosen(directions, direction(codepoint), UTF8PROC_BIDI_CLASS_ON);
  property.decomp_type = arabicFormOf(codepoint);
  property.ignorable = isIgnorable(codepoint) ? 1 : 0;
  property.charwidth = isWide(codepoint) ? 2 : 1;
  return &property;
}

/// Always composes. For UTF8PROC_CASEFOLD it lowers the case, which serves for a link's scheme.
utf8proc_ssize_t utf8proc_map(const utf8proc_uint8_t* str, utf8proc_ssize_t strlen,
                              utf8proc_uint8_t** dstptr, utf8proc_option_t options) {
  using tickwire::web::unicode::compose;
  const bool lowersCase = (options & UTF8PROC_CASEFOLD) != 0;
  *dstptr = nullptr;
  const utf8proc_ssize_t size = compose(str, strlen, lowersCase, nullptr, 0);
  if (size < 0) return UTF8PROC_ERROR_INVALIDUTF8;
  *dstptr = static_cast<utf8proc_uint8_t*>(std::calloc(static_cast<std::size_t>(size) + 1, 1));
  return *dstptr == nullptr ? UTF8PROC_ERROR_NOMEM
                            : compose(str, strlen, lowersCase, *dstptr, size);
}

/// Always gives NFKC, which leaves nothing for utf8proc_normalize_utf32 to do.
utf8proc_ssize_t utf8proc_decompose_char(utf8proc_int32_t codepoint, utf8proc_int32_t* dst,
                                         utf8proc_ssize_t bufsize, utf8proc_option_t /*options*/,
                                         int* /*last_boundclass*/) {
  for (utf8proc_ssize_t count = 0;; ++count) {
    const utf8proc_int32_t next = tickwire::web::unicode::plainAt(codepoint, count);
    if (next < 0) return count;
    if (count < bufsize) dst[count] = next;
  }
}

utf8proc_ssize_t utf8proc_normalize_utf32(utf8proc_int32_t* /*buffer*/, utf8proc_ssize_t length,
                                          utf8proc_option_t /*options*/) {
  return length;
}
