#include <tickwire/games/Games.hpp>
#include <tickwire/kit/Kit.hpp>

namespace tickwire::games {
namespace {

using namespace kit;

enum class Motion { bounce, gravity, steer };
enum class Edges { bounce, wrap };

constexpr Option<int> sprites{"sprites", "How many sprites there are", 1000, 0, 1'000'000};
constexpr Option<Motion> motion{"motion", "Straight, falling, or turning at random", Motion::bounce,
                                "bounce|gravity|steer"};
constexpr Option<int> width{"width", "The world's width", 800, 16, worldLimit};
constexpr Option<int> height{"height", "The world's height", 600, 16, worldLimit};
constexpr Option<Edges> edges{"edges", "What sprites do at an edge", Edges::bounce, "bounce|wrap"};
constexpr Option<bool> collide{"collide", "Whether sprites bounce off each other", false};
constexpr Option<int> churn{"churn", "Sprites replaced in each tick", 0, 0, 40'000};

constexpr Fixed speed = 4;
constexpr Fixed topSpeed = 12;
constexpr std::array palette{rgb(0x5cc8ff), rgb(0xffb454), rgb(0x7ee787), rgb(0xff7b9c)};

struct Swarm {
  /// Of every sprite.
  Fixed size{};
  TICKWIRE_FIELDS(size)
};

struct Steer : SpriteVisitor<Steer> {
  void visit(Sprite& sprite, World& world) const {
    constexpr Box nudges{{-0.25, -0.25}, {0.25, 0.25}};
    const Vec2 nudged = sprite.velocity + world.random().within(nudges);
    sprite.velocity = {clamp(nudged.x, -speed - 1, speed + 1),
                       clamp(nudged.y, -speed - 1, speed + 1)};
  }
};

/// With no floor to stop it, a fall would speed up for ever.
struct TerminalVelocity : SpriteVisitor<TerminalVelocity> {
  void visit(Sprite& sprite) const { sprite.velocity.y = min(sprite.velocity.y, topSpeed); }
};

/// Equal masses trade their speeds along the normal.
void rebound(World& world, const Collision& collision) {
  SpriteEdit first = world.edit(collision.first);
  SpriteEdit second = world.edit(collision.second);
  if (dot(first->velocity - second->velocity, collision.normal) >= Wide{}) return;
  if (collision.normal.x != 0) std::swap(first->velocity.x, second->velocity.x);
  if (collision.normal.y != 0) std::swap(first->velocity.y, second->velocity.y);
}

void spawnOne(World& world) {
  const Vec2 size{world.state<Swarm>().size, world.state<Swarm>().size};
  Random& random = world.random();
  const Vec2 position =
      random.within(Box::around(world.bounds().center(), world.bounds().size() - size));
  const Vec2 heading = direction(random.between(0, 360));
  world.spawn({.position = position,
               .velocity = heading * random.between(speed - 1, speed + 1),
               .size = size,
               .look = {.color = palette.at(random.below(palette.size()))}},
              moving, drawn);
}

/// So that a sprite overlaps about one other, however many there are.
Fixed fittingSize(const World& world) {
  const Fixed side = sqrt(Wide{world.option(width), world.option(height)});
  // The count does not fit Fixed, so it is taken as a number of last bits, whose root is 1/256.
  const Fixed perRow = sqrt(Fixed::fromRaw(world.option(sprites))) * 256;
  return min(half(saturatingDivide(side, perRow)), 8);
}

void setup(GameEngine& engine) {
  World& world = engine.world();
  engine.setWorldSize({world.option(width), world.option(height)});
  engine.setBackground(backdrop);
  world.state<Swarm>().size = fittingSize(world);
  for (int left = world.option(sprites); left > 0; --left) spawnOne(world);

  const bool wraps = world.option(edges) == Edges::wrap;
  if (world.option(motion) == Motion::steer) engine.addVisitor(Steer{});
  if (world.option(motion) == Motion::gravity) {
    engine.addVisitor(GravityVisitor{0.05});
    if (wraps) engine.addVisitor(TerminalVelocity{});
  }
  engine.addVisitor(ForceVisitor{});
  if (wraps) {
    engine.addVisitor(WrapBoundsVisitor{world.bounds()});
  } else {
    engine.addVisitor(BounceBoundsVisitor{world.bounds()});
  }
  if (world.option(collide))
    engine.addVisitor(BoundingBoxCollisionVisitor{everySprite, everySprite, rebound});
  engine.addVisitor(SimpleDrawingVisitor{});
}

void step(World& world) {
  const auto replaced =
      static_cast<std::size_t>(std::min(world.option(churn), world.option(sprites)));
  if (replaced == 0) return;
  std::vector<SpriteId> living = world.all<>();
  for (std::size_t done = 0; done < replaced && !living.empty(); ++done) {
    std::swap(living[world.random().below(living.size())], living.back());
    world.remove(living.back());
    living.pop_back();
    spawnOne(world);
  }
}

void invariants(const World& world) {
  require(std::cmp_equal(world.spriteCount(), world.option(sprites)),
          "the number of sprites is steady");
  for (const SpriteId id : world.all<>()) {
    require(world.bounds().contains(world.sprite(id).position), "every sprite is in the world");
  }
}

}  // namespace

Game swarm() {
  return {.name = "swarm",
          .summary = "A large scene that needs no players",
          .options = {sprites, motion, width, height, edges, collide, churn},
          .setup = setup,
          .step = step,
          .invariants = invariants};
}

}  // namespace tickwire::games
