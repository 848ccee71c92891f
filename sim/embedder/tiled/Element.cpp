#include "embedder/tiled/Element.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <sstream>

#include <fmt/format.h>

namespace tickwire::embedder {
namespace {

template <class Number, class... Base>
std::optional<Number> parsed(std::string_view text, Base... base) {
  Number value{};
  const char* const last = std::to_address(text.end());
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, value, base...);
  return error == std::errc{} && end == last ? std::optional{value} : std::nullopt;
}

Fixed fixedFrom(std::string_view text, std::string_view name, int limit) {
  const std::optional<double> value = parsed<double>(text);
  if (!value || !(std::abs(*value) <= limit)) {
    throw Error(fmt::format("its {} is {:?}, and must be a number from {} to {}", name, text,
                            -limit, limit));
  }
  return Fixed::fromRaw(static_cast<std::int32_t>(std::lround(*value * Fixed::rawOne)));
}

void addProperties(const Element& holder, const std::string& prefix, TiledProperties& found);

void addProperty(const Element& property, const std::string& name, TiledProperties& found) {
  using Ints = std::numeric_limits<int>;
  const std::string type = property.string("type", "string");
  if (type == "class") return addProperties(property, name + '.', found);
  TiledProperties::Value& value = found.values[name];
  if (type == "string" || type == "file") {
    value = property.string("value", property.text);
  } else if (type == "int" || type == "object") {
    value = property.integer("value", Ints::min(), Ints::max());
  } else if (type == "float") {
    value = fixedFrom(property.string("value"), "value", Fixed::highest().floor());
  } else if (type == "bool") {
    value = property.flag("value");
  } else if (type == "color") {
    value = property.color("value", Color::clear);
  } else {
    throwUnsupported(fmt::format("the type {:?}", type), "make it a string");
  }
}

void addProperties(const Element& holder, const std::string& prefix, TiledProperties& found) {
  for (const Element* list : holder.all("properties")) {
    for (const Element* property : list->all("property")) {
      const std::string name = property->string("name");
      within(fmt::format("property {:?}", name),
             [&] { addProperty(*property, prefix + name, found); });
    }
  }
}

}  // namespace

void throwUnsupported(std::string_view what, std::string_view remedy) {
  throw Error(fmt::format("{} is not supported: {}", what, remedy));
}

const Element* Element::child(std::string_view childTag) const {
  const auto found = std::ranges::find(children, childTag, &Element::tag);
  return found == children.end() ? nullptr : &*found;
}

std::vector<const Element*> Element::all(std::string_view childTag) const {
  std::vector<const Element*> found;
  for (const Element& each : children) {
    if (each.tag == childTag) found.push_back(&each);
  }
  return found;
}

std::string Element::string(std::string_view name, std::string_view fallback) const {
  const auto found = attributes.find(name);
  return found == attributes.end() ? std::string{fallback} : found->second;
}

std::int64_t Element::whole(std::string_view name, std::int64_t least, std::int64_t most,
                            std::optional<std::int64_t> fallback) const {
  if (!has(name) && fallback) return *fallback;
  if (!has(name)) throw Error(fmt::format("its {} is missing", name));
  const auto value = parsed<std::int64_t>(string(name));
  if (value && *value >= least && *value <= most) return *value;
  throw Error(fmt::format("its {} is {:?}, and must be a whole number from {} to {}", name,
                          string(name), least, most));
}

int Element::integer(std::string_view name, int least, int most,
                     std::optional<int> fallback) const {
  return static_cast<int>(whole(name, least, most, fallback));
}

Fixed Element::number(std::string_view name, Fixed fallback) const {
  return has(name) ? fixedFrom(string(name), name, worldLimit) : fallback;
}

bool Element::flag(std::string_view name, bool fallback) const {
  if (!has(name)) return fallback;
  const std::string word = string(name);
  if (word == "1" || word == "true") return true;
  if (word == "0" || word == "false") return false;
  throw Error(fmt::format("its {} is {:?}, and must be true or false", name, word));
}

Color Element::color(std::string_view name, Color fallback) const {
  const std::string word = string(name);
  if (word.empty()) return fallback;
  const std::string digits = word.substr(word[0] == '#' ? 1 : 0);
  const auto value = parsed<std::uint32_t>(digits, 16);
  if (!value || (digits.size() != 6 && digits.size() != 8)) {
    throw Error(fmt::format("its {} is {:?}, and must be #RRGGBB or #AARRGGBB", name, word));
  }
  return rgb(*value, static_cast<std::uint8_t>(digits.size() == 6 ? 0xff : *value >> 24));
}

TiledProperties Element::properties(std::string owner, TiledProperties inherited) const {
  inherited.owner = std::move(owner);
  addProperties(*this, {}, inherited);
  return inherited;
}

std::vector<Vec2> Element::points() const {
  std::vector<Vec2> corners;
  std::istringstream pairs{string("points")};
  for (std::string x, y; std::getline(pairs >> std::ws, x, ',');) {
    y.clear();
    pairs >> y;
    corners.push_back(
        {fixedFrom(x, "corner's x", worldLimit), fixedFrom(y, "corner's y", worldLimit)});
  }
  if (corners.empty()) throw Error(fmt::format("its {} has no points", tag));
  return corners;
}

}  // namespace tickwire::embedder
