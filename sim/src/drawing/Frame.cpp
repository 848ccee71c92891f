#include <tickwire/sim/Frame.hpp>

#include <algorithm>

#include <tickwire/sim/detail/RowsWhere.hpp>
#include <tickwire/sim/detail/Vectorised.hpp>

namespace tickwire {
namespace {

std::vector<DrawItem> itemsOf(const Frame& frame, Shape shape) {
  const auto isWanted = [shape](Word word) { return word == static_cast<Word>(shape); };
  const std::span<const Word> shapes = frame.table.columns[Frame::shape];
  std::vector<DrawItem> list;
  for (std::size_t row = 0; (row = findWord(shapes, row, isWanted)) < shapes.size(); ++row) {
    if (frame.isDrawn(row)) list.push_back(frame.item(row));
  }
  return list;
}

std::optional<DrawItem> cameraOf(const Frame& frame) {
  std::vector<DrawItem> cameras = itemsOf(frame, Shape::camera);
  std::erase_if(cameras, [](const DrawItem& each) { return each.size.x <= 0 || each.size.y <= 0; });
  if (cameras.empty()) return {};
  return std::ranges::max(cameras, {}, [](const DrawItem& each) {
    return intersect(each.audience, Audience::spectators);
  });
}

}  // namespace

void Frame::put(const DrawItem& item) {
  if (item.id.index >= rows()) table.columns.resize(item.id.index + std::size_t{1});
  const bool seen = item.audience != Audience::nobody;
  table.columns.write(seen ? toWords(item) : Words<DrawItem>{}, item.id.index);
}

std::size_t Frame::nextSeen(std::size_t row, Audience viewer) const {
  const auto isSeen = [viewer](Word word) {
    return intersect(static_cast<Audience>(word), viewer);
  };
  return findWord(table.columns[audience], row, isSeen);
}

void Frame::clear(std::size_t rowCount) {
  table.texts.clear();
  textMemo.beginFrame();
  Columns& columns = table.columns;
  constexpr std::size_t block = 1024;
  for (std::size_t first = 0; first < rows(); first += block) {
    const std::size_t count = std::min(block, rows() - first);
    const std::span<const Word> seen = columns[audience].subspan(first, count);
    const auto isDrawn = [](Word word) { return word != 0; };
    const std::uint32_t drawn = detail::vectorised([=] {
      std::uint32_t sum = 0;
      for (const Word word : seen) sum += isDrawn(word) ? 1U : 0U;
      return sum;
    });
    if (drawn <= count / 16) {
      if (drawn == 0) continue;
      detail::forEachRowWhere(
          seen, isDrawn, [&](std::size_t row) { columns.write(Words<DrawItem>{}, first + row); });
    } else if (count == rows()) {
      // What lies between the columns is zero already.
      std::fill(columns[0].data(), columns[columnCount - 1].data() + count, 0);
    } else {
      for (std::size_t column = 0; column < columnCount; ++column) {
        std::ranges::fill(columns[column].subspan(first, count), 0);
      }
    }
  }
  table.columns.resize(rowCount);
}

std::vector<DrawItem> Frame::items() const {
  // A replay's frame has everyone's screen items, but only one viewer's screen can be shown.
  const Audience screenOwner = cameraOf(*this).value_or(DrawItem{}).audience;
  std::vector<DrawItem> list;
  for (std::size_t row = nextSeen(0); row < rows(); row = nextSeen(row + 1)) {
    const DrawItem each = item(row);
    const bool belongs = each.look.space == Space::world || intersect(each.audience, screenOwner);
    if (each.look.shape < Shape::camera && belongs) list.push_back(each);
  }
  const auto depth = [](const DrawItem& each) {
    return std::tuple{each.look.space, each.layer, each.id.index};
  };
  if (!std::ranges::is_sorted(list, {}, depth)) std::ranges::sort(list, {}, depth);
  return list;
}

std::optional<Box> Frame::camera() const {
  const std::optional<DrawItem> best = cameraOf(*this);
  return best ? std::optional{Box::around(best->position, best->size)} : std::nullopt;
}

std::vector<Echo> Frame::echoes() const {
  std::vector<Echo> list;
  for (const DrawItem& each : itemsOf(*this, Shape::sound)) {
    // Less one, as the sounds of older recordings have no size.
    list.push_back({.sound = SoundId{each.look.frame + 1},
                    .tick = each.jumps,
                    .volume = saturatingAdd(each.size.x, 1),
                    .pitch = saturatingAdd(each.size.y, 1)});
    if (each.look.space == Space::world) list.back().place = each.position;
  }
  return list;
}

std::vector<PlayingMusic> Frame::music() const {
  std::vector<PlayingMusic> list;
  for (const DrawItem& each : itemsOf(*this, Shape::music)) {
    list.push_back({MusicTrackId{each.look.frame + 1}, each.jumps, each.size.x, each.size.y});
  }
  return list;
}

std::string_view Frame::text(TextId id) const { return table.texts.of(id); }

bool hasSecrets(std::span<const Word> audiences) {
  const auto isSecret = [](Word word) {
    return word != 0 && word != static_cast<Word>(Audience::everyone);
  };
  return findWord(audiences, 0, isSecret) < audiences.size();
}

Frame Frame::seenBy(Audience viewer) const {
  Frame seen;
  seen.table.tick = table.tick;
  seen.table.globals = table.globals;
  for (std::size_t row = nextSeen(0, viewer); row < rows(); row = nextSeen(row + 1, viewer)) {
    DrawItem shown = item(row);
    shown.audience = Audience::everyone;
    seen.table.columns.resize(row + 1);
    seen.table.columns.write(shown, row);
    seen.table.texts.take(table.texts, shown.look.text);
  }
  return seen;
}

}  // namespace tickwire
