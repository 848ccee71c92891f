#include "replay/Layouts.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include <tickwire/protocol/TableDelta.hpp>
#include <tickwire/sim/Error.hpp>

namespace tickwire::replay {
namespace {

constexpr std::size_t maxDimensions = 32;

std::size_t dimensionsIn(std::string_view name) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = name.find("[]", at)) != std::string_view::npos; ++at) ++count;
  return count;
}

/// Whether its numbers are aligned, its arrays are nested, and all lies within `bytes`.
bool liesWithin(const Field& field, std::size_t bytes) {
  if (field.bytes > sizeof(Word) || !std::has_single_bit(field.bytes) ||
      field.offset % field.bytes != 0 || field.extents.size() > maxDimensions ||
      field.extents.size() != dimensionsIn(field.name)) {
    return false;
  }
  std::uint64_t reach = field.bytes;
  for (const auto [count, stride] : std::views::reverse(field.extents)) {
    if (count == 0 || stride < reach || stride % field.bytes != 0) return false;
    reach += std::uint64_t{count - 1} * stride;
  }
  return field.offset + reach <= bytes;
}

/// Marks the bytes of an array's numbers. False at the first that was marked already.
bool claim(std::span<const FieldExtent> extents, std::size_t bytes, std::span<std::uint8_t> marks) {
  // Numbers that lie end to end are marked at once.
  for (; !extents.empty() && (extents.back().stride == bytes || extents.back().count == 1);
       extents = extents.first(extents.size() - 1)) {
    bytes *= extents.back().count;
  }
  if (extents.empty()) {
    const bool isFree = std::ranges::count(marks.first(bytes), 1) == 0;
    std::ranges::fill(marks.first(bytes), 1);
    return isFree;
  }
  for (std::size_t index = 0; index < extents.front().count; ++index) {
    if (!claim(extents.subspan(1), bytes, marks.subspan(index * extents.front().stride))) {
      return false;
    }
  }
  return true;
}

/// Whether a text is an array of bytes, and each guard lies in the arrays that the field lies in.
bool isWellFormed(const Field& field, std::span<const Field> earlier) {
  if (field.kind == FieldKind::text && (field.extents.empty() || field.bytes != 1)) return false;
  std::size_t depth = 0;
  for (const Field* inner = &field; inner->guard; inner = &earlier[*inner->guard]) {
    if (*inner->guard >= earlier.size() || ++depth > 2 * maxDimensions) return false;
    const Field& guard = earlier[*inner->guard];
    const std::size_t shared = guard.extents.size();
    if (inner->extents.size() < shared + (guard.kind == FieldKind::size ? 1 : 0) ||
        !std::ranges::equal(guard.extents, std::span{inner->extents}.first(shared))) {
      return false;
    }
  }
  return true;
}

void requireSound(const FieldLayout& layout, std::size_t mostWords) {
  if (layout.words > mostWords) {
    throw Error(
        fmt::format("the header claims {} words: the limit is {}", layout.words, mostWords));
  }
  std::vector<std::uint8_t> marks(layout.words * sizeof(Word));
  for (const Field& field : layout.fields) {
    if (!liesWithin(field, marks.size()) ||
        !claim(field.extents, field.bytes, std::span{marks}.subspan(field.offset))) {
      throw Error(fmt::format("the header's field {:?} has no place of its own", field.name));
    }
    if (!isWellFormed(field, {layout.fields.data(), &field})) {
      throw Error(fmt::format("the header's field {:?} makes no sense", field.name));
    }
  }
}

}  // namespace

void requireSound(const Schema& schema) {
  if (schema.parts.size() < Table::firstComponent || schema.parts.size() > maxTableParts) {
    throw Error(fmt::format("the header claims {} parts: a state has from 2 to {}",
                            schema.parts.size(), maxTableParts));
  }
  requireSound(schema.globals, maxTableGlobals);
  std::size_t left = maxTableColumns - schema.parts.size();
  for (const FieldLayout& part : schema.parts) {
    requireSound(part, left);
    left -= part.words;
  }
}

}  // namespace tickwire::replay
