#include "channel/Text.hpp"

#include <cstdlib>
#include <memory>

#include <utf8proc.h>

#include "channel/Buffers.hpp"

namespace tickwire {
namespace {

/// More accents than this on one letter spill over the lines around it.
constexpr int mostMarks = 3;

enum class Kind : std::uint8_t { unwanted, space, mark, visible };

Kind kindOf(utf8proc_int32_t character) {
  if (character == '\t' || character == '\n') return Kind::space;
  const utf8proc_property_t& property = *utf8proc_get_property(character);
  if (property.ignorable != 0) return Kind::unwanted;
  switch (property.category) {
    case UTF8PROC_CATEGORY_CN:
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_CS:
    case UTF8PROC_CATEGORY_CO:
      return Kind::unwanted;
    case UTF8PROC_CATEGORY_ZS:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
      return Kind::space;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_ME:
      return Kind::mark;
    default:
      return Kind::visible;
  }
}

std::string normalised(std::string_view text, int options) {
  utf8proc_uint8_t* mapped = nullptr;
  const auto size =
      utf8proc_map(bytesOf(text).data(), std::ssize(text), &mapped,
                   static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_STABLE | options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner{mapped, std::free};
  return size > 0 ? std::string(mapped, mapped + size) : std::string{};
}

std::string filtered(std::string_view text, std::size_t mostCharacters) {
  std::string kept;
  std::size_t characters = 0;
  int marks = mostMarks;
  while (!text.empty() && characters < mostCharacters) {
    utf8proc_int32_t character = 0;
    const auto size = utf8proc_iterate(bytesOf(text).data(), std::ssize(text), &character);
    const std::string_view encoded = text.substr(0, size > 0 ? static_cast<std::size_t>(size) : 1);
    text.remove_prefix(encoded.size());

    const Kind kind = size > 0 ? kindOf(character) : Kind::unwanted;
    if (kind == Kind::unwanted || (kind == Kind::mark && marks >= mostMarks) ||
        (kind == Kind::space && (kept.empty() || kept.back() == ' '))) {
      continue;
    }
    marks = kind == Kind::mark ? marks + 1 : 0;
    kept += kind == Kind::space ? " " : encoded;
    ++characters;
  }
  if (kept.ends_with(' ')) kept.pop_back();
  return kept;
}

}  // namespace

std::string printable(std::string_view text, std::size_t mostCharacters) {
  // Composing takes valid text and changes its length, so it is filtered before and after.
  return filtered(normalised(filtered(text, mostCharacters * (1 + mostMarks)), 0), mostCharacters);
}

std::string_view unwrapped(std::string_view text) {
  constexpr std::string_view wrapping = " \t\r\n'\"";
  text.remove_prefix(std::min(text.find_first_not_of(wrapping), text.size()));
  return text.substr(0, text.find_last_not_of(wrapping) + 1);
}

std::string composed(std::string_view text) {
  const std::string joined = normalised(text, 0);
  return joined.empty() ? std::string{text} : joined;
}

std::string percentDecoded(std::string_view text) {
  std::string plain;
  for (; !text.empty(); text.remove_prefix(1)) {
    ByteArray<1> byte{};
    const bool isEscape = text.front() == '%' && fromHex(text.substr(1, 2), byte);
    if (isEscape) text.remove_prefix(2);
    plain += isEscape ? static_cast<char>(byte[0]) : text.front();
  }
  return plain;
}

std::string caseFolded(std::string_view text) { return normalised(text, UTF8PROC_CASEFOLD); }

}  // namespace tickwire
