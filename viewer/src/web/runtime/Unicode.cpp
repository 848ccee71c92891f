// Unicode's tables would be an eighth of the page, and a browser has its own. These stand in for
// the two functions of utf8proc that read them, as far as Tickwire uses those.

#include <array>
#include <cstdlib>

#include <utf8proc.h>

#define TICKWIRE_UNICODE(name) __attribute__((import_module("unicode"), import_name(#name)))

namespace tickwire::web::unicode {

/// The place of the character's category in the list below, or -1.
TICKWIRE_UNICODE(category) int category(utf8proc_int32_t character);
TICKWIRE_UNICODE(isIgnorable) bool isIgnorable(utf8proc_int32_t character);
/// Gives the size of the composed text, or -1 if it is not UTF-8. It is written if there is room.
TICKWIRE_UNICODE(compose)
utf8proc_ssize_t compose(const utf8proc_uint8_t* text, utf8proc_ssize_t size, bool lowersCase,
                         utf8proc_uint8_t* into, utf8proc_ssize_t room);

/// In the order of unicode.js.
constexpr std::array categories{UTF8PROC_CATEGORY_CN, UTF8PROC_CATEGORY_CC, UTF8PROC_CATEGORY_CF,
                                UTF8PROC_CATEGORY_CS, UTF8PROC_CATEGORY_CO, UTF8PROC_CATEGORY_ZS,
                                UTF8PROC_CATEGORY_ZL, UTF8PROC_CATEGORY_ZP, UTF8PROC_CATEGORY_MN,
                                UTF8PROC_CATEGORY_ME};

}  // namespace tickwire::web::unicode

/// Has only `ignorable` and `category`, in which all that is seen by itself counts as a letter. It
/// lasts until the next call.
const utf8proc_property_t* utf8proc_get_property(utf8proc_int32_t codepoint) {
  using namespace tickwire::web::unicode;
  static utf8proc_property_t property;
  const auto place = static_cast<std::size_t>(category(codepoint));
  property.category = static_cast<utf8proc_propval_t>(
      place < categories.size() ? categories[place] : UTF8PROC_CATEGORY_LO);
  property.ignorable = isIgnorable(codepoint) ? 1 : 0;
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
