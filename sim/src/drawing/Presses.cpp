#include <tuple>

#include <tickwire/sim/Frame.hpp>
#include <tickwire/sim/World.hpp>

namespace tickwire {
namespace {

bool isShownTo(const World& world, SpriteId id, Audience viewer) {
  const auto audienceIn = [&](SpriteId sprite, Audience withoutGraphics) {
    return world.has<SpriteGraphicsComponent>(sprite)
               ? world.get<SpriteGraphicsComponent>(sprite).audience
               : withoutGraphics;
  };
  viewer = viewer & audienceIn(id, Audience::nobody);
  if (world.has<AttachedComponent>(id)) {
    const SpriteId parent = world.get<AttachedComponent>(id).parent;
    if (!world.contains(parent)) return false;
    viewer = viewer & audienceIn(parent, Audience::everyone);
  }
  return viewer != Audience::nobody;
}

/// Where on the viewer's screen a click is now, in the same units.
Vec2 clickOnScreen(const World& world, Vec2 click, Audience viewer) {
  if (!world.declares<CameraComponent>()) return click;
  const Grid& units = world.stage().controls.units;
  for (const SpriteId id : world.all<CameraComponent>()) {
    const auto& [audience, zoom] = world.get<CameraComponent>(id);
    if (!intersect(audience, viewer)) continue;
    const Vec2 offset = units.toWorld(click) - world.sprite(id).position;
    const auto zoomed = [&, scale = zoom](Fixed way) {
      return clamp(saturatingMultiply(way, scale), -worldLimit, worldLimit);
    };
    return units.toGrid(world.bounds().center() + Vec2{zoomed(offset.x), zoomed(offset.y)});
  }
  return click;
}

std::optional<SpriteId> frontmostPressable(const World& world, Vec2 click, Vec2 onScreen,
                                           Audience viewer) {
  std::optional<std::tuple<Space, std::int32_t, SpriteId>> front;
  for (const SpriteId id : world.all<PressableComponent>()) {
    const Sprite sprite = world.sprite(id);
    const DrawItem item{id, sprite.position, sprite.size, sprite.angle, sprite.look};
    if (item.covers(sprite.look.space == Space::screen ? onScreen : click) &&
        isShownTo(world, id, viewer)) {
      front = std::max(front, {{sprite.look.space, sprite.layer, id}});
    }
  }
  return front ? std::optional{std::get<SpriteId>(*front)} : std::nullopt;
}

}  // namespace

bool DrawItem::covers(Vec2 point) const {
  if (size.x == 0 || size.y == 0) return false;
  const Vec2 way{saturatingSubtract(point.x, position.x), saturatingSubtract(point.y, position.y)};
  // From the center, along one of its own axes, as a share of its side. Beyond 1 it is just 1.
  const auto share = [&](Vec2 axis, Fixed side, Fixed pivot) {
    const Fixed reach = Fixed::saturate(dot(way, axis).raw() >> Fixed::fractionBits);
    const Fixed length = Fixed::saturate(std::abs(std::int64_t{side.raw()}));
    return clamp(saturatingAdd(saturatingDivide(reach, length), pivot), -1, 1);
  };
  const Vec2 right{cos(angle), sin(angle)};
  const Vec2 place{share(right, size.x, look.pivot.x),
                   share({-right.y, right.x}, size.y, look.pivot.y)};
  if (look.shape == Shape::ellipse || look.shape == Shape::ring) {
    return squaredLength(place) <= squared(0.5);
  }
  return max(abs(place.x), abs(place.y)) <= 0.5;
}

std::vector<SpriteId> pressedBy(const World& world, Seat seat) {
  std::vector<SpriteId> pressed;
  const Clicks& clicks = world.input(seat).clicks;
  const Audience viewer = audienceOf(seat);
  for (std::size_t i = 0; i < clicks.size(); ++i) {
    const Vec2 onScreen = clicks.onScreen(i).value_or(clickOnScreen(world, clicks.at(i), viewer));
    const std::optional<SpriteId> id = frontmostPressable(world, clicks.at(i), onScreen, viewer);
    if (id && intersect(world.get<PressableComponent>(*id).audience, viewer)) {
      pressed.push_back(*id);
    }
  }
  return pressed;
}

}  // namespace tickwire
