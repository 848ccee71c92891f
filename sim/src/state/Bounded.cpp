#include <tickwire/sim/Bounded.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tickwire/sim/detail/Parts.hpp>

namespace tickwire::detail {
namespace {

std::string withoutSuffix(std::string name, std::string_view suffix) {
  if (name.ends_with(suffix)) name.resize(name.size() - suffix.size());
  return name;
}

/// Adds the names of the lists, or of the texts, that have the culprit's limit.
void addLookalikes(const FieldLayout& layout, const BoundsError::Culprit& culprit,
                   std::vector<std::string>& names) {
  for (const Field& field : layout.fields) {
    if (culprit.isText && field.kind == FieldKind::text &&
        field.extents.back().count == culprit.limit) {
      names.push_back(withoutSuffix(field.name, "[]"));
    }
    if (culprit.isText || !field.guard) continue;
    const Field& size = layout.fields[*field.guard];
    if (size.kind == FieldKind::size && field.extents[size.extents.size()].count == culprit.limit) {
      std::string name = withoutSuffix(size.name, ".size");
      if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
    }
  }
}

}  // namespace

std::string BoundsError::Culprit::type() const {
  return fmt::format("a {} of {}", isText ? "BoundedString" : "BoundedList", limit);
}

BoundsError::BoundsError(Culprit who, std::string_view complaint)
    : Error(fmt::format("{} {}", who.type(), complaint)), culprit(who) {}

std::string_view BoundsError::complaint() const {
  return std::string_view{what()}.substr(culprit.type().size() + 1);
}

void throwListFull(const void* list, std::size_t limit) {
  throw BoundsError(
      {list, limit},
      fmt::format("is full: its limit is {}; test full() first, or raise the limit", limit));
}

void throwNoElement(const void* list, std::size_t limit, std::size_t size, std::size_t index) {
  throw BoundsError({list, limit}, size == 0
                                       ? "is empty: test empty() first"
                                       : fmt::format("has no element {}: its size is {}",
                                                     static_cast<std::ptrdiff_t>(index), size));
}

void throwUnfitText(const void* string, std::size_t limit, std::string_view text) {
  constexpr std::size_t mostShown = 40;
  const auto start = BoundedString<mostShown>::cut(text);
  const std::string fault = text.size() > limit
                                ? fmt::format("{} bytes: its limit is {}", text.size(), limit)
                                : "a zero byte";
  throw BoundsError({string, limit, true},
                    fmt::format("cannot hold {:?}{}, which has {}; shorten it with cut()",
                                start.view(), start == text ? "" : "...", fault));
}

void throwNamed(const BoundsError& error, const Parts& parts) {
  Schema schema;
  parts.forEach([&](const Part& part) {
    if (const std::optional<std::string> name = part.nameAt(error.culprit.address)) {
      throw Error(fmt::format("{} {}", withoutSuffix(*name, ".size"), error.complaint()));
    }
    part.describe(schema);
  });
  // It is a copy, or on its way into the world.
  std::vector<std::string> names;
  addLookalikes(schema.globals, error.culprit, names);
  for (const FieldLayout& part : schema.parts) addLookalikes(part, error.culprit, names);
  if (names.empty()) throw Error(error.what());
  constexpr std::size_t mostShown = 4;
  names.resize(std::min(names.size(), mostShown));
  throw Error(fmt::format("{}, such as {}, {}", error.culprit.type(), fmt::join(names, " or "),
                          error.complaint()));
}

}  // namespace tickwire::detail
