#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <tickwire/sim/Tiled.hpp>

namespace tickwire::embedder {

/// A part of a file that Tiled saved. One in JSON is given the shape of its twin in XML, so that
/// one reader serves both.
struct Element {
  std::string tag{};
  std::map<std::string, std::string, std::less<>> attributes{};
  std::vector<Element> children{};
  std::string text{};

  /// The first with that tag, or null.
  const Element* child(std::string_view childTag) const;
  std::vector<const Element*> all(std::string_view childTag) const;

  // Each of these reads an attribute, and throws if it is of another type or out of range.

  bool has(std::string_view name) const { return attributes.contains(name); }
  std::string string(std::string_view name, std::string_view fallback = {}) const;
  std::int64_t whole(std::string_view name, std::int64_t least, std::int64_t most,
                     std::optional<std::int64_t> fallback = {}) const;
  int integer(std::string_view name, int least, int most, std::optional<int> fallback = {}) const;
  /// Within worldLimit.
  Fixed number(std::string_view name, Fixed fallback = 0) const;
  bool flag(std::string_view name, bool fallback = false) const;
  Color color(std::string_view name, Color fallback) const;

  /// Its class, which some versions call its type.
  std::string type() const { return string("class", string("type")); }
  /// Adds its own to `inherited`, and replaces those of the same name.
  TiledProperties properties(std::string owner, TiledProperties inherited = {}) const;
  /// Of a polygon or a polyline.
  std::vector<Vec2> points() const;
};

/// XML or JSON, by its contents. Throws unless it is well formed, and a `tag`.
Element parseTiledFile(std::string_view contents, std::string_view tag);

/// Runs `work`, and puts `place` before the message of an Error that it throws.
template <class Work>
decltype(auto) within(const std::string& place, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(place + ": " + error.what());
  }
}

[[noreturn]] void throwUnsupported(std::string_view what, std::string_view remedy);

}  // namespace tickwire::embedder
