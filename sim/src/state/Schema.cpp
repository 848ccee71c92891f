#include <tickwire/sim/Schema.hpp>

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "Text.hpp"

namespace tickwire {
namespace {

constexpr std::uint32_t bitsInWord = 8 * sizeof(Word);

/// "seat[1].score" is the field "seat[].score" at the indexes {1}.
struct CellName {
  std::string field;
  std::vector<std::uint32_t> indexes;
};

std::optional<CellName> splitIndexes(std::string_view name) {
  CellName split;
  for (std::size_t open = 0; (open = name.find('[')) != std::string_view::npos;) {
    split.field += name.substr(0, open + 1);
    name.remove_prefix(open + 1);
    const char* const first = std::to_address(name.begin());
    const auto [end, error] =
        std::from_chars(first, std::to_address(name.end()), split.indexes.emplace_back());
    if (error != std::errc{}) return {};
    name.remove_prefix(static_cast<std::size_t>(end - first));
  }
  split.field += name;
  return split;
}

/// A text is asked for as a whole.
std::string_view spokenName(const Field& field) {
  const std::string_view name = field.name;
  return field.kind == FieldKind::text ? name.substr(0, name.rfind('[')) : name;
}

}  // namespace

std::string FieldCell::name() const {
  std::string text;
  std::string_view rest = field->name;
  for (const std::uint32_t index : indexes()) {
    const std::string_view head = rest.substr(0, rest.find("[]"));
    text += fmt::format("{}[{}]", head, index);
    rest.remove_prefix(std::min(head.size() + 2, rest.size()));
  }
  return field->kind == FieldKind::text ? text.substr(0, text.rfind('[')) : text += rest;
}

std::vector<std::uint32_t> FieldCell::indexes() const {
  std::vector<std::uint32_t> all;
  std::uint32_t within = offset - field->offset;
  for (const FieldExtent extent : field->extents) {
    all.push_back(within / extent.stride);
    within %= extent.stride;
  }
  return all;
}

FieldCell FieldCell::start() const {
  if (field->kind != FieldKind::text) return *this;
  return {field, offset - indexes().back() * field->extents.back().stride};
}

Word FieldCell::read(Word holder) const {
  const std::uint32_t spare = bitsInWord - 8 * field->bytes;
  const std::uint32_t high = static_cast<std::uint32_t>(holder) >> 8 * (offset % 4) << spare;
  return field->kind == FieldKind::integer ? static_cast<Word>(high) >> spare
                                           : static_cast<Word>(high >> spare);
}

void FieldCell::write(Word& holder, Word value) const {
  const std::uint32_t shift = 8 * (offset % 4);
  const auto own = static_cast<Word>(~0U >> (bitsInWord - 8 * field->bytes) << shift);
  holder = (holder & ~own) | (value << shift & own);
}

std::optional<FieldCell> FieldLayout::find(std::string_view cellName, Match match) const {
  const std::optional<CellName> wanted = splitIndexes(cellName);
  if (!wanted) return {};
  // The exact name first, as two may differ only in case.
  auto field = std::ranges::find(fields, wanted->field, spokenName);
  if (field == fields.end() && match == Match::inAnyCase) {
    field = std::ranges::find_if(fields, [&](const Field& each) {
      return equalIgnoringCase(spokenName(each), wanted->field);
    });
  }
  if (field == fields.end() ||
      field->extents.size() != wanted->indexes.size() + (field->kind == FieldKind::text ? 1 : 0)) {
    return {};
  }
  FieldCell cell{&*field, field->offset};
  for (std::size_t depth = 0; depth < wanted->indexes.size(); ++depth) {
    if (wanted->indexes[depth] >= field->extents[depth].count) return {};
    cell.offset += wanted->indexes[depth] * field->extents[depth].stride;
  }
  return cell;
}

std::optional<FieldCell> FieldLayout::cellAt(std::size_t byte) const {
  for (const Field& field : fields) {
    if (byte < field.offset) continue;
    std::size_t within = byte - field.offset;
    for (const auto [count, stride] : field.extents) {
      within -= std::min<std::size_t>(within / stride, count - 1) * stride;
    }
    if (within < field.bytes) return FieldCell{&field, static_cast<std::uint32_t>(byte - within)};
  }
  return {};
}

void FieldLayout::forEachCell(const std::function<void(FieldCell)>& visit) const {
  for (const Field& field : fields) {
    std::vector<std::uint32_t> indexes(field.extents.size());
    FieldCell cell{&field, field.offset};
    for (std::size_t depth = 1; depth != 0;) {
      visit(cell);
      // Counts on, as an odometer does.
      for (depth = indexes.size(); depth != 0; --depth) {
        const auto [count, stride] = field.extents[depth - 1];
        cell.offset += stride;
        if (++indexes[depth - 1] < count) break;
        cell.offset -= std::exchange(indexes[depth - 1], 0) * stride;
      }
    }
  }
}

Field FieldLayout::memberOf(const Field& parent, std::string_view& names, std::size_t offset) {
  names.remove_prefix(names.find_first_not_of(", "));
  std::string_view own = names.substr(0, names.find_first_of(", "));
  names.remove_prefix(own.size());
  if (own.ends_with('_')) own.remove_suffix(1);
  Field member = parent;
  member.name = parent.name.empty() ? std::string{own} : fmt::format("{}.{}", parent.name, own);
  member.offset += static_cast<std::uint32_t>(offset);
  return member;
}

Field FieldLayout::elementOf(Field array, std::uint32_t count, std::uint32_t stride) {
  array.name += "[]";
  array.extents.push_back({count, stride});
  return array;
}

Field FieldLayout::addGuard(Field place, FieldKind kind, std::uint32_t valueOffset) {
  Field guard = place;
  guard.name += kind == FieldKind::size ? ".size" : ".has_value";
  place.guard = static_cast<std::uint32_t>(fields.size());
  place.offset += valueOffset;
  addNumber(std::move(guard), kind, kind == FieldKind::size ? sizeof(Word) : sizeof(bool));
  return place;
}

void FieldLayout::addNumber(Field place, FieldKind kind, std::size_t bytes) {
  if (bytes <= sizeof(Word)) {
    place.kind = kind;
    place.bytes = static_cast<std::uint32_t>(bytes);
    fields.push_back(std::move(place));
    return;
  }
  place.kind = FieldKind::natural;
  for (const char* half : {".low", ".high"}) {
    fields.emplace_back(place).name += half;
    place.offset += sizeof(Word);
  }
}

}  // namespace tickwire
