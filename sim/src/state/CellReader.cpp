#include "state/CellReader.hpp"

#include <fmt/format.h>

namespace tickwire {

CellReader::CellReader(const FieldLayout& layout, FieldCell cell)
    : value_{*cell.field, cell.start().offset} {
  const std::vector<std::uint32_t> indexes = cell.indexes();
  for (const Field* field = cell.field; field->guard;) {
    field = &layout.fields[*field->guard];
    // It lies in the same arrays as the cell, which has one more if it is in a list.
    const std::size_t depth = field->extents.size();
    Guard guard{{*field, field->offset}, field->kind == FieldKind::size ? indexes[depth] : 0};
    for (std::size_t i = 0; i < depth; ++i) guard.offset += indexes[i] * field->extents[i].stride;
    guards_.push_back(std::move(guard));
  }
}

Word CellReader::OwnCell::read(const WordAt& words, std::uint32_t further) const {
  const FieldCell cell{&field, offset + further};
  return cell.read(words(cell.word()));
}

const CellReader::Guard* CellReader::closedGuard(const WordAt& words) const {
  const Guard* closed = nullptr;
  for (const Guard& guard : guards_) {
    if (static_cast<std::uint32_t>(guard.read(words)) <= guard.index) closed = &guard;
  }
  return closed;
}

std::string CellReader::whyUnused(const WordAt& words) const {
  const Guard& guard = *closedGuard(words);
  return fmt::format("{} is {}", FieldCell{&guard.field, guard.offset}.name(),
                     toString(guard.read(words), guard.field.kind));
}

std::string CellReader::text(const WordAt& words) const {
  const auto [count, stride] = value_.field.extents.back();
  std::string text;
  for (std::uint32_t index = 0; index < count; ++index) {
    const Word byte = value_.read(words, index * stride);
    if (byte == 0) break;
    text += static_cast<char>(byte);
  }
  return text;
}

std::string CellReader::show(const WordAt& words) const {
  if (!isInUse(words)) return "none";
  if (kind() == FieldKind::text) return fmt::format("{:?}", text(words));
  return toString(number(words), kind());
}

}  // namespace tickwire
