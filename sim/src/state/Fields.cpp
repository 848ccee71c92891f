#include <tickwire/sim/Fields.hpp>

#include <fmt/format.h>

namespace tickwire {

std::string toString(Word word, FieldKind kind) {
  switch (kind) {
    case FieldKind::fixed:
      return toString(Fixed::fromRaw(word));
    case FieldKind::boolean:
      return word != 0 ? "true" : "false";
    case FieldKind::natural:
    case FieldKind::size:
    case FieldKind::text:
      return std::to_string(static_cast<std::uint32_t>(word));
    case FieldKind::bits:
      return fmt::format("{:#010x}", static_cast<std::uint32_t>(word));
    case FieldKind::integer:
      break;
  }
  return std::to_string(word);
}

std::string_view detail::typeNameIn(std::string_view signature) {
  constexpr std::string_view marker = "T = ";
  signature.remove_prefix(signature.find(marker) + marker.size());
  const std::string_view name = signature.substr(0, signature.find_first_of("<;]"));
  return name.substr(name.rfind(':') + 1);
}

}  // namespace tickwire
