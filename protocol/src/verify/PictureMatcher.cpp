#include "verify/PictureMatcher.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "verify/FieldMatcher.hpp"

namespace tickwire::replay {
namespace {

constexpr std::string_view picture = "picture";

const FieldLayout& itemLayout() {
  static const FieldLayout layout = layoutOf<DrawItem>();
  return layout;
}

std::string inPicture(std::string_view field) {
  return field.empty() ? std::string{picture} : fmt::format("{}.{}", picture, field);
}

void list(Divergence& found, std::optional<std::uint32_t> sprite, std::string_view field,
          std::string old, std::string now) {
  if (++found.fieldCount > Divergence::maxListed) return;
  found.fields.push_back({sprite, {}, inPicture(field), std::move(old), std::move(now)});
}

std::optional<Divergence> unlessEmpty(Divergence found) {
  if (found.fieldCount == 0) return {};
  return found;
}

bool areAlike(const Texture& a, const Texture& b) { return a.looksLike(b); }

bool areAlike(const TileMap& a, const TileMap& b) {
  return a.columns() == b.columns() && std::ranges::equal(a.tiles(), b.tiles());
}

/// Decoders of lossy files differ a little between machines, so a hundredth of the loudness may.
bool areAlike(const Clip& a, const Clip& b) {
  const auto sampleOf = [](const Clip& clip, std::size_t at) {
    return at < clip.samples().size() ? int{clip.samples()[at]} : 0;
  };
  std::int64_t loudness = 0;
  std::int64_t difference = 0;
  for (std::size_t at = 0; at < std::max(a.samples().size(), b.samples().size()); ++at) {
    loudness += std::abs(sampleOf(a, at));
    // However quiet a sound is, its last bit is a matter of rounding.
    difference += std::max(std::abs(sampleOf(a, at) - sampleOf(b, at)) - 1, 0);
  }
  return a.rate() == b.rate() && difference <= loudness / 100;
}

bool areAlike(const Typeface& a, const Typeface& b) {
  return std::ranges::equal(a.bytes(), b.bytes());
}

bool areAlike(const MusicTrack& a, const MusicTrack& b) {
  return std::ranges::equal(a.file(), b.file());
}

std::string outlineOf(const Texture& texture) {
  return fmt::format("{:?} of {} by {}", texture.name(), texture.width(), texture.height());
}

std::string outlineOf(const TileMap& map) {
  return fmt::format("{} by {} tiles", map.columns(), map.rows());
}

template <class Asset>
std::string outlineOf(const Asset& asset) {
  return fmt::format("{:?}", asset.name());
}

template <class Asset>
void compareAssets(std::string_view name, const std::vector<Asset>& old,
                   const std::vector<Asset>& now, Divergence& found) {
  // One that only one side has shows in the frames, if it is ever drawn.
  for (std::size_t index = 0; index < std::min(old.size(), now.size()); ++index) {
    if (areAlike(old[index], now[index])) continue;
    list(found, {}, fmt::format("{}[{}]", name, index), outlineOf(old[index]),
         "another " + outlineOf(now[index]));
  }
}

bool isDrawnIn(const Table& frame, std::size_t row) {
  return row < frame.columns.rows() && frame.columns[Frame::audience][row] != 0;
}

std::string_view textIn(const Table& frame, std::size_t row) {
  const auto text = frame.texts.find(frame.columns.read<TextId>(row, Frame::textId));
  return text == frame.texts.end() ? std::string_view{} : text->second;
}

}  // namespace

std::vector<std::string> ignoredInState(std::span<const std::string> ignore) {
  std::vector<std::string> names{ignore.begin(), ignore.end()};
  std::erase_if(names, [](const std::string& name) { return isWithin(name, picture); });
  return names;
}

PictureMatcher::PictureMatcher(std::span<const std::string> ignore)
    : ignore_(ignore.begin(), ignore.end()) {
  itemLayout().forEachCell([&](FieldCell cell) {
    if (!isIgnored(cell.name())) cells_.push_back(cell);
  });
}

bool PictureMatcher::isIgnored(std::string_view field) const {
  return std::ranges::any_of(ignore_, [&](const std::string& outer) {
    return isWithin(inPicture(field), outer) || (!field.empty() && isWithin(field, outer));
  });
}

std::optional<Divergence> PictureMatcher::compare(const Stage& old, const Stage& now,
                                                  Tick tick) const {
  Divergence found{.from = tick, .to = tick, .isOfPicture = true};
  const auto isCompared = [&](std::string_view field, std::string_view ofLook) {
    return !isIgnored(field) && !isIgnored(ofLook);
  };
  const auto sizeOf = [](const Stage& stage) {
    return fmt::format("{} by {}", toString(stage.size.x), toString(stage.size.y));
  };
  const auto backgroundOf = [](const Stage& stage) {
    return fmt::format("{:#010x}", static_cast<std::uint32_t>(stage.background));
  };
  if (!isIgnored("stage.size") && old.size != now.size) {
    list(found, {}, "stage.size", sizeOf(old), sizeOf(now));
  }
  if (isCompared("stage.background", "look.color") && old.background != now.background) {
    list(found, {}, "stage.background", backgroundOf(old), backgroundOf(now));
  }
  if (isCompared("stage.textures", "look.texture")) {
    compareAssets("stage.textures", old.textures, now.textures, found);
  }
  if (isCompared("stage.tileMaps", "look")) {
    compareAssets("stage.tileMaps", old.tileMaps, now.tileMaps, found);
  }
  if (isCompared("stage.typefaces", "look")) {
    compareAssets("stage.typefaces", old.typefaces, now.typefaces, found);
  }
  if (isCompared("stage.sounds", "echo"))
    compareAssets("stage.sounds", old.sounds, now.sounds, found);
  if (!isIgnored("stage.music")) compareAssets("stage.music", old.music, now.music, found);
  return unlessEmpty(std::move(found));
}

std::optional<Divergence> PictureMatcher::compare(const Table& old, const Table& now) const {
  if (old == now) return {};
  Divergence found{.from = now.tick, .to = now.tick, .isOfPicture = true};
  for (std::size_t row = 0; row < std::max(old.columns.rows(), now.columns.rows()); ++row) {
    const bool was = isDrawnIn(old, row);
    const bool is = isDrawnIn(now, row);
    if (was && is) {
      compareSprite(old, now, row, found);
    } else if (was != is && !isIgnored("drawn")) {
      list(found, row, "drawn", fmt::to_string(was), fmt::to_string(is));
    }
  }
  return unlessEmpty(std::move(found));
}

void PictureMatcher::compareSprite(const Table& old, const Table& now, std::size_t row,
                                   Divergence& found) const {
  for (const FieldCell cell : cells_) {
    const Word was = cell.read(old.columns[cell.word()][row]);
    const Word is = cell.read(now.columns[cell.word()][row]);
    const FieldKind kind = cell.field->kind;
    if (was != is) list(found, row, cell.name(), toString(was, kind), toString(is, kind));
  }
  // Another handle is a change of look, whatever it says.
  const bool hasSameHandle = old.columns[Frame::textId][row] == now.columns[Frame::textId][row];
  if (hasSameHandle && textIn(old, row) != textIn(now, row) && !isIgnored("text")) {
    list(found, row, "text", fmt::format("{:?}", textIn(old, row)),
         fmt::format("{:?}", textIn(now, row)));
  }
}

void addGroups(Divergence& divergence, const Schema& schema, const Table& state) {
  for (FieldDifference& field : divergence.fields) {
    if (field.sprite) field.groups = groupsOf(schema, state, *field.sprite);
  }
}

}  // namespace tickwire::replay
