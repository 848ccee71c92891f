// A thousand balls in a box: BodyCollisionVisitor against Box2D with rotation fixed. Both get the
// same scene, and are judged by the same measures of quality.

#include <cmath>
#include <sstream>

#include <box2d/box2d.h>

#include "../../Balls.hpp"
#include "Race.hpp"

namespace tickwire::peers {
namespace {

using scenes::BallBox;

/// Box2D is tuned for things about a metre wide, and for seconds.
constexpr float unitsAMetre = 2 * BallBox::radius;
constexpr float tickRate = 60;

b2Vec2 metresOf(Vec2 v) { return {v.x.toFloat() / unitsAMetre, v.y.toFloat() / unitsAMetre}; }

/// With the iterations that its manual advises. Nothing sleeps, as nothing does in Tickwire.
class Box2dBalls {
 public:
  explicit Box2dBalls(const BallBox& scene)
      : world_(tickRate * tickRate * metresOf({0, scene.gravity})) {
    world_.SetAllowSleeping(false);
    b2FixtureDef fixture;
    fixture.density = 1;
    fixture.friction = scene.material.friction.toFloat();
    fixture.restitution = scene.material.bounce.toFloat();
    b2BodyDef body;
    for (const Box& wall : scene.walls()) {
      b2PolygonShape box;
      box.SetAsBox(metresOf(wall.size()).x / 2, metresOf(wall.size()).y / 2);
      fixture.shape = &box;
      body.position = metresOf(wall.center());
      world_.CreateBody(&body)->CreateFixture(&fixture);
    }
    b2CircleShape circle;
    circle.m_radius = BallBox::radius / unitsAMetre;
    fixture.shape = &circle;
    body.type = b2_dynamicBody;
    body.fixedRotation = true;
    for (const Sprite& ball : scene.balls()) {
      body.position = metresOf(ball.position);
      body.linearVelocity = tickRate * metresOf(ball.velocity);
      balls_.push_back(world_.CreateBody(&body));
      balls_.back()->CreateFixture(&fixture);
    }
  }

  void step() { world_.Step(1 / tickRate, 8, 3); }
  const std::vector<b2Body*>& balls() const { return balls_; }

 private:
  b2World world_;
  std::vector<b2Body*> balls_;
};

/// The mean speed, and the deepest overlap of two balls, in units.
std::string qualityOf(const std::vector<b2Vec2>& places, const std::vector<b2Vec2>& velocities) {
  float speeds = 0, deepest = 0;
  for (std::size_t i = 0; i < places.size(); ++i) {
    speeds += velocities[i].Length();
    for (std::size_t j = 0; j < i; ++j)
      deepest = std::max(deepest, 1 - b2Distance(places[i], places[j]));
  }
  std::ostringstream text;
  text << "mean speed " << unitsAMetre * speeds / static_cast<float>(places.size())
       << ", deepest overlap " << unitsAMetre * deepest;
  return text.str();
}

void reportQuality(const std::string& name, const World& world, const Box2dBalls& box2d) {
  std::vector<b2Vec2> places, velocities;
  for (const SpriteId id : world.all<BallBox::Ball>()) {
    places.push_back(metresOf(world.sprite(id).position));
    velocities.push_back(metresOf(world.sprite(id).velocity));
  }
  std::cerr << name << "\n  Tickwire: " << qualityOf(places, velocities);
  for (std::size_t i = 0; i < places.size(); ++i) {
    places[i] = box2d.balls()[i]->GetPosition();
    velocities[i] = 1 / tickRate * box2d.balls()[i]->GetLinearVelocity();
  }
  std::cerr << "\n  Box2D:    " << qualityOf(places, velocities) << '\n';
}

/// Times each phase as the mean of its ticks, ten at a time in turn.
void compare(const BallBox& scene, const std::vector<std::pair<std::string, int>>& phases) {
  GameEngine engine = scene.engine();
  Box2dBalls box2d{scene};
  for (const auto& [name, ticks] : phases) {
    double ours = 0, theirs = 0;
    for (int tick = 0; tick < ticks; tick += 10) {
      const std::vector<double> ns =
          race({[&] { engine.step(); }, [&] { box2d.step(); }}, BallBox::count, 10, 1);
      ours += ns[0] * 10 / ticks;
      theirs += ns[1] * 10 / ticks;
    }
    reportQuality(name, engine.world(), box2d);
    report("1000 balls " + name, "Box2D b2World", ours, theirs, 2);
  }
}

}  // namespace
}  // namespace tickwire::peers

int main() {
  using namespace tickwire::peers;
  compare(BallBox::pile(), {{"falling into a pile", 200}, {"in the pile", 600}});
  compare(BallBox::gas(), {{"bouncing, with no gravity", 600}});
}
