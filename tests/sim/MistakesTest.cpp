// What a game does by mistake either works, or is named.

#include <gmock/gmock.h>

#include <tickwire/sim/Match.hpp>
#include <tickwire/sim/Secrets.hpp>

#include "tests/Throws.hpp"

namespace tickwire {
namespace {

struct Gust : SpriteVisitor<Gust, SimplePhysicsComponent> {
  void visit(Sprite& sprite, SpriteId id, World& world) const {
    sprite.velocity.x += 1;
    ForceVisitor::applyForce(world, id, 2, 90);
  }
};
struct Breeze : SpriteVisitor<Gust, SimplePhysicsComponent> {};

class Mistakes : public ::testing::Test {
 protected:
  SoundId addBeep() { return engine.addSound({"beep", 8000, std::vector<std::int16_t>(80)}); }
  std::vector<SpriteId> seenBy(Seat seat) {
    std::vector<SpriteId> ids;
    for (const DrawItem& item : engine.draw().seenBy(audienceOf(seat)).items()) {
      ids.push_back(item.id);
    }
    return ids;
  }

  GameEngine engine{Seed{1}, {.seats = 3}};
  World& world = engine.world();
};

TEST_F(Mistakes, TwoEditsOfOneFieldAreNamedEvenIfTheyAgree) {
  const SpriteId id = world.spawn({});
  const auto addTwice = [&] {
    SpriteEdit outer = world.edit(id);
    outer->layer += 1;
    world.edit(id)->layer += 1;
  };
  EXPECT_THAT(addTwice, throwsAbout("two edits of sprite 0 changed its layer"));
}

TEST_F(Mistakes, AForceOnTheVisitedSpriteThatWouldBeLostIsNamed) {
  world.spawn({}, SimplePhysicsComponent{});
  engine.addVisitor(Gust{});
  EXPECT_THAT([&] { engine.step(); }, throwsAbout("changed its velocity.x"));
}

TEST_F(Mistakes, AClashDoesNotHideWhatIsBeingThrown) {
  const SpriteId id = world.spawn({});
  const auto fail = [&] {
    SpriteEdit outer = world.edit(id);
    outer->layer = 1;
    world.edit(id)->layer = 2;
    throw Error("the first cause");
  };
  EXPECT_THAT(fail, throwsAbout("the first cause"));
}

TEST_F(Mistakes, AnEditWithNoNameCanBeAssignedAndRead) {
  const SpriteId id = world.spawn({});
  *world.edit(id) = Sprite{.layer = 4};
  const Sprite& kept = *world.edit(id);
  EXPECT_EQ(kept.layer, 4);
  const SpriteId other = world.spawn({});
  *world.edit(other) = *world.edit(id);
  const Sprite copy = *world.edit(other);
  EXPECT_EQ(copy.layer, 4);
}

TEST_F(Mistakes, TwoEditsMayChooseTheSameShape) {
  const SpriteId id = world.spawn({});
  {
    SpriteEdit label = world.edit(id);
    label->look.shape = Shape::text;
    world.setText(id, "both");
  }
  EXPECT_EQ(world.text(world.sprite(id).look.text), "both");
}

TEST_F(Mistakes, AWriteThroughAReferenceThatOutlivedItsEditIsNamed) {
  world.spawn({});
  const SpriteId id = world.spawn({});
  for (const int editsBetween : {0, 3, 100}) {
    GameEngine copy = engine;
    copy.setStep([=](World& each) {
      Vec2& velocity = each.edit(id)->velocity;
      for (int done = 0; done < editsBetween; ++done) each.edit(id)->layer += 1;
      velocity.y += 1;
    });
    EXPECT_THAT([&] { copy.step(); }, throwsAbout("velocity.y of sprite 1 was written through"));
  }
}

TEST_F(Mistakes, EditsWithNoNameNestToAnyDepth) {
  const std::function<Vec2(int)> spawnAt = [&](int depth) {
    if (depth > 0) world.edit(world.spawn({}))->jumpTo(spawnAt(depth - 1));
    return Vec2{depth, 0};
  };
  spawnAt(40);
  engine.step();
  for (const SpriteId id : world.all<>()) EXPECT_EQ(world.sprite(id).position.x + id.index, 39);
}

TEST_F(Mistakes, AChildIsSeenOnlyByThoseWhoMaySeeBothItAndItsParent) {
  using ::testing::ElementsAre;
  const SpriteId parent = world.spawn({}, SpriteGraphicsComponent{});
  const SpriteId child = world.spawn({}, SpriteGraphicsComponent{audienceOf({0}) | audienceOf({1})},
                                     AttachedComponent{parent});
  engine.addVisitor(SimpleDrawingVisitor{});
  engine.step();
  EXPECT_THAT(seenBy({0}), ElementsAre(parent, child));
  EXPECT_THAT(seenBy({2}), ElementsAre(parent));

  world.set(parent, SpriteGraphicsComponent{~audienceOf({0})});
  engine.step();
  EXPECT_THAT(seenBy({0}), ElementsAre());
  EXPECT_THAT(seenBy({1}), ElementsAre(parent, child));

  world.set(parent, SpriteGraphicsComponent{});
  engine.step();
  EXPECT_THAT(seenBy({0}), ElementsAre(parent, child));
}

TEST_F(Mistakes, ASoundChangesNothingButTheEchoes) {
  const SoundId beep = addBeep();
  const auto play = [&](bool isLoud) {
    GameEngine copy = engine;
    copy.setStep([=](World& each) {
      if (isLoud) each.emit(Sound{beep});
      each.spawn({.layer = each.random().below(100)});
      if (each.tick().count % 3 == 0) each.remove(each.all<>().front());
    });
    for (int tick = 0; tick < 60; ++tick) copy.step();
    EXPECT_EQ(copy.draw().echoes().size(), isLoud ? 21U : 0U);
    Table state = copy.world().save();
    state.parts[Table::echoes].resize(0);
    return state;
  };
  EXPECT_EQ(play(true), play(false));
}

TEST_F(Mistakes, ASoundOrSpriteForSomeViewersIsASecretAndOneForNobodyIsNot) {
  const SoundId beep = addBeep();
  const SpriteId id = world.spawn({}, SpriteGraphicsComponent{Audience::nobody});
  EXPECT_EQ(findSecret(world), std::nullopt);
  world.set(id, SpriteGraphicsComponent{~Audience::spectators});
  EXPECT_EQ(findSecret(world), "sprite 0");
  world.set(id, CameraComponent{audienceOf({1})});
  EXPECT_EQ(findSecret(world), std::nullopt);
  engine.setStep([=](World& each) { each.emit(Sound{beep, {}, audienceOf({1})}); });
  engine.step();
  EXPECT_EQ(findSecret(world), "the sound \"beep\"");
}

TEST_F(Mistakes, APointFromFarOutsideCannotOverflowAGamesArithmetic) {
  const Input far = Input::clicking({Fixed::lowest(), Fixed::highest()});
  Controls controls{.clicks = true, .pointer = true};
  EXPECT_EQ(controls.filter(far), Input::clicking({-16'000, 16'000}));
  controls.units.cellSize = 100;
  EXPECT_EQ(controls.filter(far), Input::clicking({-160, 160}));
  EXPECT_EQ(controls.filter(Input::clicking({-3, 7.5})), Input::clicking({-3, 7.5}));
}

TEST_F(Mistakes, AClickOnABorderIsInTheCellThatIncludesIt) {
  const Controls controls{.pointer = true, .units = {.cellSize = 100}};
  for (int cell = -3; cell <= 3; ++cell) {
    const Input kept = controls.filter({.pointer = {Fixed{cell} - 0.5, 0}});
    EXPECT_EQ(kept.pointer.x.round(), cell);
    EXPECT_EQ(GridCell::around(kept.pointer).column, cell);
    EXPECT_EQ(controls.units.cellOf(controls.units.toWorld(kept.pointer)).column, cell);
    EXPECT_EQ(controls.filter(kept), kept);
  }
}

TEST_F(Mistakes, LayersOrderThePictureInTheDefaultScene) {
  const SpriteId top = world.spawn({.layer = 5}, SpriteGraphicsComponent{});
  const SpriteId bottom = world.spawn({.layer = -1}, SpriteGraphicsComponent{});
  engine.addVisitor(SimpleDrawingVisitor{});
  EXPECT_THAT(seenBy({0}), ::testing::ElementsAre(bottom, top));
}

TEST_F(Mistakes, ALookThatCannotBeDrawnIsNamed) {
  const SpriteId id = world.spawn({}, SpriteGraphicsComponent{});
  engine.addVisitor(SimpleDrawingVisitor{});
  const auto drawing = [&](Look look) {
    return [=, this] {
      world.edit(id)->look = look;
      engine.draw();
    };
  };
  EXPECT_THAT(drawing({.text = world.nameText({0})}), throwsAbout("use Shape::text"));
  for (const Shape shape : {Shape::camera, Shape::sound}) {
    EXPECT_THAT(drawing({shape}), throwsAbout("a shape that only the engine makes"));
  }
  EXPECT_THAT(drawing({Shape::tiles}), throwsAbout("asks for map 0, and there are 0"));

  const TextureId sheet = engine.addTexture(Texture::fromPixels("two", 2, std::vector<Color>(2)));
  engine.setSheet(sheet, {.columns = 2, .rows = 1});
  EXPECT_NO_THROW(drawing({.texture = sheet, .frame = 1})());
  world.spawn({.look = {.texture = sheet, .frame = 2}}, SpriteGraphicsComponent{});
  EXPECT_THAT([&] { engine.draw(); }, throwsAbout("sprite 1: frame 2 is beyond texture"));
}

TEST_F(Mistakes, CallsThatWouldGoOnWithTheWrongThingAreRefused) {
  EXPECT_THAT([] { audienceOf({maxSeats}); }, throwsAbout("a seat that no game has"));
  EXPECT_THAT([&] { engine.addVisitor(Breeze{}); }, throwsAbout("would run the visit of Gust"));
  const auto optionsOf = [](std::vector<OptionSpec> specs) {
    return [specs = std::move(specs)] { return Options{specs, {}}; };
  };
  const Option<int> lives{"lives", "", 3, 1, 9};
  EXPECT_THAT(optionsOf({lives, Option<bool>{"Lives", "", true}}), throwsAbout("two options"));
  EXPECT_THAT(optionsOf({Option<int>{"lives", "", 1, 3, 9}}), throwsAbout("not in its range 3..9"));

  GameEngine silent = engine;
  silent.setStep([](World& each) { each.emit(Sound{}); });
  EXPECT_THAT([&] { silent.step(); }, throwsAbout("a missing sound"));
  const Game twice{.setup = [](GameEngine& each) { each.setStep([](World&) {}); },
                   .step = [](World&) {}};
  EXPECT_THAT([&] { Match{twice}; }, throwsAbout("has a step already"));
  EXPECT_THAT([] { Match{{.mostSeats = 1}}.setInput({0}, Input::holding(Key::Up)); },
              throwsAbout("seat 0 is empty"));
  world.spawn({}, AttachedComponent{});
  EXPECT_THAT([&] { engine.step(); }, throwsAbout("attached to a SpriteId that was never set"));
}

}  // namespace
}  // namespace tickwire
