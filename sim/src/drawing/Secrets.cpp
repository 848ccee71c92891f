#include <tickwire/sim/Secrets.hpp>

#include <fmt/format.h>

#include <tickwire/sim/Presentation.hpp>

namespace tickwire {
namespace {

bool isPartial(Audience audience) {
  const Audience viewers = audience & Audience::everyone;
  return viewers != Audience::nobody && viewers != Audience::everyone;
}

}  // namespace

std::optional<std::string> findSecret(const World& world) {
  for (const detail::KeptSound& echo : world.echoes().slots()) {
    const std::size_t clip = static_cast<std::size_t>(echo.sound) - 1;
    if (isPartial(echo.audience) && clip < world.stage().sounds.size()) {
      return fmt::format("the sound {:?}", world.stage().sounds[clip].name());
    }
  }
  if (world.declares<MusicPlayerComponent>()) {
    for (const SpriteId id : world.all<MusicPlayerComponent>()) {
      if (!isPartial(world.get<MusicPlayerComponent>(id).audience)) continue;
      return fmt::format("the music of sprite {}", id.index);
    }
  }
  if (!world.declares<SpriteGraphicsComponent>()) return {};
  const auto& graphics = world.components<SpriteGraphicsComponent>();
  const detail::SpriteStore& store = world.store();
  Word isLikely = 0;
  graphics.forEachValue(0, store.rows(), [&](std::size_t /*row*/, SpriteGraphicsComponent each) {
    isLikely |= isPartial(each.audience) ? 1 : 0;
  });
  for (std::size_t row = 0; isLikely != 0 && row < store.rows(); ++row) {
    if (store.matches(row, graphics.bit) && isPartial(graphics[row].audience)) {
      return fmt::format("sprite {}", row);
    }
  }
  return {};
}

}  // namespace tickwire
