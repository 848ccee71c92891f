#include "Entt.hpp"

#include <array>
#include <memory>

#include <entt/entity/registry.hpp>

namespace tickwire::peers {
namespace {

struct Position : Pair {};
struct Velocity : Pair {};
struct Size : Pair {};

auto groupOf(entt::registry& registry) { return registry.group<Position, Velocity, Size>(); }

/// As EnTT's manual has it: an owning group, and one pass with `each`.
void tickEach(entt::registry& registry, Pair corner, float gravity) {
  const auto move = [](float& position, float& velocity, float size, float edge) {
    const float low = size / 2;
    const float high = edge - low;
    position += velocity;
    if (position >= low && position <= high) return;
    position = 2 * (position < low ? low : high) - position;
    velocity = -velocity;
  };
  groupOf(registry).each([=](Position& position, Velocity& velocity, const Size& size) {
    velocity.y += gravity;
    move(position.x, velocity.x, size.x, corner.x);
    move(position.y, velocity.y, size.y, corner.y);
  });
}

/// Both axes as one run of floats with no branch, so that it fills the widest vectors.
void tickPage(float* __restrict positions, float* __restrict velocities,
              const float* __restrict sizes, std::size_t count, Pair corner, float gravity) {
  for (std::size_t i = 0; i < count; ++i) {
    const bool isY = (static_cast<unsigned>(i) & 1) != 0;
    const float velocity = velocities[i] + (isY ? gravity : 0);
    const float position = positions[i] + velocity;
    const float low = sizes[i] / 2;
    const float high = (isY ? corner.y : corner.x) - low;
    const float above = position < low ? low : position;
    const float nearest = above > high ? high : above;
    positions[i] = 2 * nearest - position;
    velocities[i] = nearest == position ? velocity : -velocity;
  }
}

/// The group keeps its three pools in the same order, so their pages line up.
void tickPages(entt::registry& registry, Pair corner, float gravity) {
  constexpr std::size_t pageSize = entt::component_traits<Position>::page_size;
  const auto group = groupOf(registry);
  for (std::size_t page = 0; page * pageSize < group.size(); ++page) {
    tickPage(&group.storage<Position>()->raw()[page]->x, &group.storage<Velocity>()->raw()[page]->x,
             &group.storage<Size>()->raw()[page]->x,
             2 * std::min(pageSize, group.size() - page * pageSize), corner, gravity);
  }
}

}  // namespace

EnttWorld MAKE_PEER(const std::vector<Body>& bodies, Pair corner, float gravity, Style style) {
  const auto registry = std::make_shared<entt::registry>();
  groupOf(*registry);
  std::vector<entt::entity> entities;
  for (const Body& body : bodies) {
    const entt::entity entity = entities.emplace_back(registry->create());
    registry->emplace<Position>(entity, body.position);
    registry->emplace<Velocity>(entity, body.velocity);
    registry->emplace<Size>(entity, body.size);
  }
  const auto tick = style == Style::groupEach ? tickEach : tickPages;
  return {[=] { tick(*registry, corner, gravity); },
          [=] {
            std::vector<Pair> positions;
            for (const entt::entity each : entities)
              positions.push_back(registry->get<Position>(each));
            return positions;
          }};
}

}  // namespace tickwire::peers
