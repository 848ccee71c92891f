#include <tickwire/games/Games.hpp>
#include <tickwire/sim/ShownTiles.hpp>
#include <tickwire/testing/Replays.hpp>

#include "tests/planted/PlantedGames.hpp"
#include "verify/secrecy/Examiner.hpp"

namespace tickwire::secrecy {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using testing::passesCheck;

const testing::CheckFlags briefly{.runs = 6, .ticks = 1024};

TEST(Secrecy, NamesWhatAGamesDrawingGivesAway) {
  for (const auto& [name, words] : {
           std::pair{"leaked-id", "drawing shows the id of sprite [0-9]+,"},
           {"leaked-count", "drawing shows the number of sprites,"},
           {"leaked-text", "drawing shows the text of sprite [0-9]+,"},
           {"leaked-sound", "drawing shows a sound,"},
           {"leaked-chance", "drawing shows the random generator,"},
           {"leaked-input", "(seat 1|spectators): the game's drawing shows the input of seat 0,"},
           {"leaked-field", "drawing shows HeldCard.rank of sprite [0-9]+,"},
       }) {
    const ::testing::AssertionResult result = passesCheck(planted::game(name), briefly);
    EXPECT_FALSE(result) << name;
    EXPECT_THAT(result.message(), ContainsRegex(words));
    EXPECT_THAT(result.message(), HasSubstr(std::string{"run `check "} + name + " --runs 1"));
  }
}

TEST(Secrecy, PassesDrawingThatShowsOnlyWhatIsPublicOrFailsOnATwin) {
  for (const char* name : {"discreet", "discreet-map", "brittle-drawing"}) {
    EXPECT_TRUE(passesCheck(planted::game(name), briefly)) << name;
  }
}

TEST(Secrecy, TwoSecretMazesAreSentAlikeToAllButTheSeatThatSeesThem) {
  Match one{planted::game("discreet-map"), Seed{1}}, other{one.game(), Seed{2}};
  ASSERT_NE(one.world().tiles(0), other.world().tiles(0));
  EXPECT_EQ(one.stage(), other.stage());
  for (const Audience viewer : {audienceOf({0}), audienceOf({1}), Audience::spectators}) {
    ShownTiles shown{one.stage()};
    shown.follow(one.draw().seenBy(viewer));
    EXPECT_EQ(shown.maps()[0],
              viewer == audienceOf({0}) ? one.world().tiles(0) : other.world().tiles(0).blank());
  }
}

TEST(Secrecy, AGameWithNoSecretsMayDrawItsInputsItsChanceAndItsUnseenSprites) {
  Game game = planted::cardGame("open", [](const World& world) {
    return std::to_string(world.spriteCount()) + std::to_string(Random{world.random()}.next()) +
           std::to_string(world.input({0}).held.bits);
  });
  game.step = {};
  game.setup = [setup = game.setup](GameEngine& engine) {
    setup(engine);
    for (const SpriteId id : engine.world().all<>())
      engine.world().set(id, SpriteGraphicsComponent{});
    engine.addSprite({});
    engine.addSprite({}, SpriteGraphicsComponent{Audience::nobody});
  };
  EXPECT_TRUE(passesCheck(game, briefly));
}

TEST(Secrecy, PassesEveryStockGameOnTwinsThatCanAllBeDrawn) {
  for (const Game& game : games::all()) {
    Match match{game};
    match.fillWithBots(game.mostSeats);
    SecrecyWitness witness;
    int begun = 0;
    int drawn = 0;
    Examiner examiner{match, witness, [&](auto&&... arguments) {
                        ++begun;
                        Heard heard = tapRoom(arguments...);
                        drawn += heard.empty() ? 0 : 1;
                        return heard;
                      }};
    while (match.tick() < Tick{game.mostSeats > 0 ? 640 : 32}) {
      match.step();
      examiner.follow(match.world());
    }
    examiner.finish(match.world());
    EXPECT_GT(begun, 0) << game.name;
    EXPECT_EQ(drawn, begun) << game.name;
  }
}

struct Block {};
struct Orders {
  Audience told = Audience::nobody;
  TICKWIRE_FIELDS(told)
};

/// Seat 0 predicts two boxes that lie on each other, and sees a block only in even ticks.
Game blinking() {
  const auto setup = [](GameEngine& engine) {
    engine.addSprite({.position = {500, 100}, .size = {9, 9}}, Block{}, SpriteGraphicsComponent{});
    engine.addSprite({.position = {100, 120}, .size = {99, 20}}, Block{},
                     SpriteGraphicsComponent{});
    for (const int y : {100, 80}) {
      engine.addSprite({.position = {100, y}, .size = {20, 20}}, PlayerInputComponent{},
                       Orders{audienceOf({0})}, SimplePhysicsComponent{},
                       SpriteGraphicsComponent{});
    }
    engine.predictOwnSprites();
    engine.share(only<Block>);
    engine.addControl([](Sprite& /*box*/, const Input& /*input*/, const Orders& /*orders*/) {});
    engine.addVisitor(GravityVisitor{0.1}, only<Orders>);
    engine.addVisitor(ForceVisitor{});
    engine.addVisitor(BodyCollisionVisitor{only<Orders>, only<Block>});
    engine.addVisitor(SimpleDrawingVisitor{});
  };
  const auto step = [](World& world) {
    const Audience audience = world.tick().count % 2 == 0 ? Audience::everyone : audienceOf({1});
    world.set(world.all<Block>().front(), SpriteGraphicsComponent{audience});
  };
  return {.name = "blinking", .leastSeats = 2, .mostSeats = 2, .setup = setup, .step = step};
}

TEST(Secrecy, PassesOwnBodiesThatTouchAndASpriteThatIsSeenInEverySecondTick) {
  Match match{blinking()};
  SecrecyWitness witness;
  Examiner examiner{match, witness, tapRoom};
  while (match.tick() < Tick{201}) {
    match.step();
    ASSERT_NO_THROW(examiner.follow(match.world()));
  }
  EXPECT_NO_THROW(examiner.finish(match.world()));
}

TEST(Secrecy, TapsTheFrameOfAnOddTickForASeatThatPredicts) {
  Match match{blinking()};
  match.step();
  const Heard heard = tapRoom(match, audienceOf({0}), 1, [](std::size_t /*moment*/) {});
  ASSERT_FALSE(heard.empty());
  EXPECT_EQ(heard.front().sprites.size(), 3U);
}

using Spill = std::function<std::string(const World&, Audience viewer)>;

/// What the check says of senders that also let this out.
std::string findingWith(const Spill& spill) {
  Match match{planted::cardGame("cards")};
  match.join({0}, "Ann");
  match.setInput({0}, Input::tapping(Key::Up));
  match.step();
  SecrecyWitness witness;
  const auto wiretap = [&](Match& twin, Audience viewer, std::size_t moments, const auto& pose) {
    Heard heard = tapRoom(twin, viewer, moments, pose);
    const std::string extra = spill(twin.world(), viewer);
    heard.push_back({.slices = {extra.begin(), extra.end()}});
    return heard;
  };
  try {
    Examiner{match, witness, wiretap}.finish(match.world());
    return "nothing";
  } catch (const SecretLeak& leak) {
    return leak.what();
  }
}

/// Of a sprite that the viewer sees, if there is one.
Spill ofSeen(const std::function<std::int64_t(const World&, SpriteId)>& number) {
  return [number](const World& world, Audience viewer) -> std::string {
    for (const SpriteId id : world.all<SpriteGraphicsComponent>()) {
      if (!intersect(world.get<SpriteGraphicsComponent>(id).audience, viewer)) continue;
      return std::to_string(number(world, id));
    }
    return {};
  };
}

TEST(Secrecy, NamesWhatASenderGivesAway) {
  using std::to_string;
  const std::vector<std::pair<Spill, const char*>> spills{
      {[](const World&, Audience) { return ""; }, "nothing"},
      {ofSeen([](const World& world, SpriteId id) { return world.sprite(id).size.x.raw(); }),
       "nothing"},
      {ofSeen([](const World&, SpriteId id) { return id.generation; }), "on the ids of sprites,"},
      {ofSeen([](const World& world, SpriteId id) { return world.sprite(id).velocity.y.raw(); }),
       "to seat 0: what is sent depends on velocity.y of sprite 0,"},
      {ofSeen([](const World& world, SpriteId id) {
         return static_cast<Word>(world.get<SpriteGraphicsComponent>(id).audience);
       }),
       "on the audiences of sprites,"},
      {[](const World& world, Audience) { return to_string(world.spriteCount()); },
       "on the number of sprites,"},
      {[](const World& world, Audience) { return std::string{world.text(TextId{2})}; },
       "on the text of sprite 1,"},
      {[](const World& world, Audience) { return to_string(world.echoes().slots().size()); },
       "on a sound,"},
      {[](const World& world, Audience) { return to_string(world.random().steadyFork(0).next()); },
       "on the random generator,"},
      {[](const World& world, Audience) {
         return to_string(
             world.save().globals.at(world.schema().globals.find("Deal.drawn")->word()));
       },
       "on Deal.drawn,"},
      {[](const World& world, Audience viewer) {
         const Input& input = world.input({1});
         return viewer == audienceOf({1}) ? ""
                                          : to_string(input.held.bits ^ input.pressed.bits << 8);
       },
       "on the input of seat 1,"},
  };
  for (const auto& [spill, words] : spills) EXPECT_THAT(findingWith(spill), HasSubstr(words));
}

}  // namespace
}  // namespace tickwire::secrecy
