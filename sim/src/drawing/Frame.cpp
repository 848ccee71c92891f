#include <tickwire/sim/Frame.hpp>

#include <algorithm>

namespace tickwire {

void Frame::put(const DrawItem& item) {
  if (item.id.index >= rows()) table.columns.resize(item.id.index + std::size_t{1});
  const bool seen = item.audience != Audience::nobody;
  table.columns.write(seen ? toWords(item) : Words<DrawItem>{}, item.id.index);
}

std::vector<DrawItem> Frame::items() const {
  std::vector<DrawItem> list;
  list.reserve(rows());
  for (std::size_t row = 0; row < rows(); ++row) {
    if (isDrawn(row)) list.push_back(item(row));
  }
  if (!std::ranges::is_sorted(list, {}, &DrawItem::layer)) {
    std::ranges::stable_sort(list, {}, &DrawItem::layer);
  }
  return list;
}

std::string_view Frame::text(TextId id) const {
  const auto found = table.texts.find(id);
  return found == table.texts.end() ? std::string_view{} : found->second;
}

bool Frame::hasSecrets() const {
  // Counted rather than searched, because that vectorises.
  return std::ranges::count_if(table.columns[audience], [](Word word) {
           return word != 0 && word != static_cast<Word>(Audience::everyone);
         }) != 0;
}

Frame Frame::seenBy(Audience viewer) const {
  Frame seen = *this;
  seen.table.texts.clear();
  std::size_t rowsSeen = 0;
  for (std::size_t row = 0; row < rows(); ++row) {
    if (!intersect(table.columns.read<Audience>(row, audience), viewer)) {
      seen.table.columns.write(Words<DrawItem>{}, row);
      continue;
    }
    rowsSeen = row + 1;
    const auto shown = table.texts.find(table.columns.read<TextId>(row, textId));
    if (shown != table.texts.end()) seen.table.texts.insert(*shown);
  }
  seen.table.columns.resize(rowsSeen);
  return seen;
}

}  // namespace tickwire
