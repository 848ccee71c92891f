#include "codec/StageCodec.hpp"

#include <cstring>

#include <fmt/format.h>

#include <tickwire/sim/Error.hpp>
#include <tickwire/sim/Table.hpp>

#include "codec/TileMapCodec.hpp"

namespace tickwire {
namespace {

void requireLabel(std::size_t bytes) {
  requireAtMost(bytes, maxLabelBytes, "bytes in an asset's name or a key's action");
}

auto writeLabel(flatbuffers::FlatBufferBuilder& builder, const std::string& label) {
  requireLabel(label.size());
  return builder.CreateString(label);
}

std::string readLabel(const flatbuffers::String& label) {
  requireLabel(label.size());
  return label.str();
}

Key readKey(std::uint8_t value) {
  if (value < keyCount) return Key{value};
  throw Error(fmt::format("the stage binds an unknown key, number {}: update Tickwire", value));
}

flatbuffers::Optional<std::uint8_t> writeKey(std::optional<Key> key) {
  if (!key) return flatbuffers::nullopt;
  return static_cast<std::uint8_t>(*key);
}

auto writeControls(flatbuffers::FlatBufferBuilder& builder, const Controls& controls) {
  std::vector<flatbuffers::Offset<fb::Binding>> bindings;
  bindings.reserve(controls.bindings.size());
  for (const Binding& binding : controls.bindings) {
    bindings.push_back(fb::CreateBinding(builder, static_cast<std::uint8_t>(binding.key),
                                         writeLabel(builder, binding.action),
                                         writeKey(binding.alternate), writeKey(binding.pad)));
  }
  PerStick<flatbuffers::Offset<flatbuffers::String>> sticks;
  for (const PadStick stick : padSticks) {
    if (controls.reads(stick)) sticks[stick] = writeLabel(builder, controls.sticks[stick]);
  }
  flatbuffers::Offset<fb::LineControl> line;
  if (controls.line) {
    line = fb::CreateLineControl(builder, writeLabel(builder, controls.line->action),
                                 controls.line->mostBytes,
                                 static_cast<std::uint8_t>(controls.line->key));
  }
  const auto& [origin, cellSize] = controls.units;
  return fb::CreateControls(builder, builder.CreateVector(bindings), controls.clicks,
                            controls.pointer, origin.x.raw(), origin.y.raw(), cellSize.raw(),
                            sticks.left, sticks.right, line,
                            static_cast<std::uint8_t>(controls.mostLag));
}

template <class Asset>
auto writeNamedBytes(flatbuffers::FlatBufferBuilder& builder, const std::vector<Asset>& assets,
                     std::span<const std::uint8_t> (Asset::*bytesOf)() const) {
  std::vector<flatbuffers::Offset<fb::NamedBytes>> list;
  list.reserve(assets.size());
  for (const Asset& asset : assets) {
    const auto name = writeLabel(builder, asset.name());
    const std::span<const std::uint8_t> bytes = (asset.*bytesOf)();
    list.push_back(
        fb::CreateNamedBytes(builder, name, builder.CreateVector(bytes.data(), bytes.size())));
  }
  return list;
}

Controls readControls(const fb::Controls& stored) {
  Controls controls{
      .clicks = stored.clicks(),
      .pointer = stored.pointer(),
      .units = {{Fixed::fromRaw(stored.origin_x()), Fixed::fromRaw(stored.origin_y())},
                Fixed::fromRaw(stored.cell_size())},
      .mostLag = stored.most_lag()};
  requireAtMost(stored.bindings()->size(), keyCount, "key bindings");
  for (const fb::Binding* binding : *stored.bindings()) {
    controls.bindings.push_back({readKey(binding->key()), readLabel(*binding->action())});
    if (binding->alternate()) controls.bindings.back().alternate = readKey(*binding->alternate());
    if (binding->pad()) controls.bindings.back().pad = readKey(*binding->pad());
  }
  if (stored.left_stick() != nullptr) controls.sticks.left = readLabel(*stored.left_stick());
  if (stored.right_stick() != nullptr) controls.sticks.right = readLabel(*stored.right_stick());
  if (const fb::LineControl* line = stored.line()) {
    controls.line = {readLabel(*line->action()), line->most_bytes(), readKey(line->key())};
  }
  return controls;
}

Texture readAsset(const fb::Texture& stored) {
  Texture texture{readLabel(*stored.name()), {stored.png()->data(), stored.png()->size()}};
  texture.setSheet({stored.columns(), stored.rows()});
  texture.setSharp(stored.sharp());
  return texture;
}

Clip readAsset(const fb::Clip& stored) {
  // Copied as bytes, as the verifier ignores alignment.
  std::vector<std::int16_t> samples(stored.samples()->size());
  const std::uint8_t* bytes = stored.samples()->Data();
  for (std::int16_t& sample : samples) {
    std::memcpy(&sample, bytes, sizeof sample);
    bytes += sizeof sample;
  }
  return {readLabel(*stored.name()), stored.rate(), std::move(samples)};
}

TileMap readAsset(const fb::TileMap& stored) { return readTileMap(stored); }

}  // namespace

flatbuffers::Offset<fb::Stage> writeStage(flatbuffers::FlatBufferBuilder& builder,
                                          const Stage& stage) {
  stage.validate();
  std::vector<flatbuffers::Offset<fb::Texture>> textures;
  for (const Texture& texture : stage.textures) {
    const auto name = writeLabel(builder, texture.name());
    const auto png = builder.CreateVector(texture.png().data(), texture.png().size());
    textures.push_back(fb::CreateTexture(builder, name, png, texture.sheet().columns,
                                         texture.sheet().rows, texture.isSharp()));
  }
  std::vector<flatbuffers::Offset<fb::Clip>> sounds;
  for (const Clip& clip : stage.sounds) {
    const auto name = writeLabel(builder, clip.name());
    const auto samples = builder.CreateVector(clip.samples().data(), clip.samples().size());
    sounds.push_back(fb::CreateClip(builder, name, clip.rate(), samples));
  }
  std::vector<flatbuffers::Offset<fb::TileMap>> maps;
  maps.reserve(stage.tileMaps.size());
  for (const TileMap& map : stage.tileMaps) maps.push_back(writeTileMap(builder, map));
  const auto typefaces = writeNamedBytes(builder, stage.typefaces, &Typeface::bytes);
  const auto music = writeNamedBytes(builder, stage.music, &MusicTrack::file);
  return fb::CreateStageDirect(
      builder, stage.size.x.raw(), stage.size.y.raw(), static_cast<std::uint32_t>(stage.background),
      stage.tickRate, stage.seats, writeControls(builder, stage.controls), &textures,
      sounds.empty() ? nullptr : &sounds, maps.empty() ? nullptr : &maps,
      typefaces.empty() ? nullptr : &typefaces, music.empty() ? nullptr : &music);
}

Stage readStage(const fb::Stage* stored) {
  if (stored == nullptr) throw Error("the stage is missing");
  Stage stage{.size = {Fixed::fromRaw(stored->width()), Fixed::fromRaw(stored->height())},
              .background = Color{stored->background()},
              .tickRate = stored->tick_rate(),
              .seats = stored->seats(),
              .controls = readControls(*stored->controls())};
  stage.validate();
  const auto readAll = [&](const auto* list, auto& assets) {
    for (flatbuffers::uoffset_t i = 0; list != nullptr && i < list->size(); ++i) {
      const auto& asset = *list->Get(i);
      if constexpr (requires { asset.bytes(); }) {
        assets.emplace_back(readLabel(*asset.name()),
                            std::span{asset.bytes()->data(), asset.bytes()->size()});
      } else {
        assets.push_back(readAsset(asset));
      }
      // After each one, so that no more is decoded once a limit is passed.
      stage.validate();
    }
  };
  readAll(stored->textures(), stage.textures);
  readAll(stored->sounds(), stage.sounds);
  readAll(stored->tile_maps(), stage.tileMaps);
  readAll(stored->typefaces(), stage.typefaces);
  readAll(stored->music(), stage.music);
  return stage;
}

}  // namespace tickwire
