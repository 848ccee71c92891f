#include "snapshot/StageCodec.hpp"

#include <fmt/core.h>

#include <tickwire/sim/Error.hpp>

#include "snapshot/TableCodec.hpp"

namespace tickwire {
namespace {

using snapshot::requireAtMost;

void requireLabel(std::size_t bytes) {
  requireAtMost(bytes, maxTextBytes, "bytes in a texture's name or a key's action");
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

auto writeControls(flatbuffers::FlatBufferBuilder& builder, const Controls& controls) {
  std::vector<flatbuffers::Offset<fb::Binding>> bindings;
  for (const Binding& binding : controls.bindings) {
    flatbuffers::Optional<std::uint8_t> alternate;
    if (binding.alternate) alternate = static_cast<std::uint8_t>(*binding.alternate);
    bindings.push_back(fb::CreateBinding(builder, static_cast<std::uint8_t>(binding.key),
                                         writeLabel(builder, binding.action), alternate));
  }
  const auto& [origin, cellSize] = controls.units;
  return fb::CreateControlsDirect(builder, &bindings, controls.clicks, controls.pointer,
                                  origin.x.raw(), origin.y.raw(), cellSize.raw());
}

Controls readControls(const fb::Controls& stored) {
  Controls controls{
      .clicks = stored.clicks(),
      .pointer = stored.pointer(),
      .units = {{Fixed::fromRaw(stored.origin_x()), Fixed::fromRaw(stored.origin_y())},
                Fixed::fromRaw(stored.cell_size())}};
  requireAtMost(stored.bindings()->size(), keyCount, "key bindings");
  for (const fb::Binding* binding : *stored.bindings()) {
    controls.bindings.push_back({readKey(binding->key()), readLabel(*binding->action())});
    if (binding->alternate()) controls.bindings.back().alternate = readKey(*binding->alternate());
  }
  return controls;
}

}  // namespace

flatbuffers::Offset<fb::Stage> writeStage(flatbuffers::FlatBufferBuilder& builder,
                                          const Stage& stage) {
  stage.validate();
  std::vector<flatbuffers::Offset<fb::Texture>> textures;
  for (const Texture& texture : stage.textures) {
    const auto name = writeLabel(builder, texture.name());
    const auto png = builder.CreateVector(texture.png().data(), texture.png().size());
    textures.push_back(fb::CreateTexture(builder, name, png));
  }
  return fb::CreateStageDirect(builder, stage.size.x.raw(), stage.size.y.raw(),
                               static_cast<std::uint32_t>(stage.background), stage.tickRate,
                               stage.seats, writeControls(builder, stage.controls), &textures);
}

Stage readStage(const fb::Stage* stored) {
  if (stored == nullptr) throw Error("the stage is missing");
  Stage stage{.size = {Fixed::fromRaw(stored->width()), Fixed::fromRaw(stored->height())},
              .background = Color{stored->background()},
              .tickRate = stored->tick_rate(),
              .seats = stored->seats(),
              .controls = readControls(*stored->controls())};
  stage.validate();
  for (const fb::Texture* texture : *stored->textures()) {
    stage.textures.emplace_back(readLabel(*texture->name()),
                                std::span{texture->png()->data(), texture->png()->size()});
    // After each one, so that no more is decoded once a limit is passed.
    stage.validate();
  }
  return stage;
}

}  // namespace tickwire
