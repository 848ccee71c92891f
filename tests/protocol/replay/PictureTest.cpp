// Verifying and comparing what is drawn, where no state differs.

#include <sstream>

#include "Recordings.hpp"
#include "replay/Resumer.hpp"

namespace tickwire::recordings {
namespace {

using namespace ::testing;

using Retouch = std::function<void(Frame&)>;

struct Retoucher : SimpleDrawingVisitor {
  explicit Retoucher(Retouch how) : retouch(std::move(how)) {}
  void draw(const World& world, const Batch& /*batch*/, Frame& frame) const override {
    if (world.tick() >= Tick{70}) retouch(frame);
  }
  Retouch retouch;
};

/// From tick 70 on, its frames are changed.
Game retouched(const Retouch& how, Game game = rink()) {
  game.setup = [how, setup = game.setup](GameEngine& engine) {
    setup(engine);
    engine.addVisitor(Retoucher{how});
  };
  return game;
}

Retouch ofThePuck(void (*change)(DrawItem&)) {
  return [change](Frame& frame) {
    DrawItem item = frame.item(puck.index);
    change(item);
    frame.put(item);
  };
}

const Retouch reddened = ofThePuck([](DrawItem& item) { item.look.color = rgb(0xff0000); });

Retouch captioned(const std::string& words) {
  return [words](Frame& frame) {
    ofThePuck([](DrawItem& item) { item.look.text = TextId{9}; })(frame);
    frame.table.texts[TextId{9}] = words;
  };
}

Game textured(Color color) {
  Game game = rink();
  game.setup = [color, setup = game.setup](GameEngine& engine) {
    setup(engine);
    engine.addTexture(Texture::fromPixels("ice", 1, std::array{color}));
  };
  return game;
}

Bytes filmed(const Game& game, Detail detail = Detail::full) {
  return record(Match{game}, 500, {detail});
}

TEST(Picture, VerifyNamesTheTickSpriteAndFieldThatIsDrawnOtherwise) {
  const Verification report = verify(filmed(rink()), retouched(reddened));
  EXPECT_EQ(report.verdict, Verdict::diverged);
  EXPECT_EQ(report.ticks, 69);
  EXPECT_EQ(report.text(),
            "diverged at tick 70\n"
            "  sprite 1 (Puck) picture.look.color: recorded 0xffffffff, now 0xff0000ff\n"
            "  only the picture differs; `--ignore picture` allows that");
}

TEST(Picture, ARinkThatDrawsNothingDiverges) {
  const Game blank = retouched([](Frame& frame) { frame.clear(0); });
  EXPECT_THAT(verify(filmed(rink()), blank, {"look", "text"}).text(),
              HasSubstr("sprite 1 (Puck) picture.drawn: recorded true, now false"));
  const Verification skipped = verify(filmed(rink()), blank, {"picture"});
  EXPECT_TRUE(skipped.ok());
  EXPECT_THAT(skipped.notes, IsEmpty());
}

TEST(Picture, AnIgnoredFieldIsIgnoredInThePictureTooAndNoOtherIs) {
  const Bytes bytes = filmed(retouched(captioned("Hi")));
  const Game reworded = retouched(captioned("Ho"));
  const Game red = retouched(reddened, retouched(captioned("Hi")));
  EXPECT_THAT(verify(bytes, reworded, {"look"}).text(),
              HasSubstr(R"(picture.text: recorded "Hi", now "Ho")"));
  EXPECT_TRUE(verify(bytes, reworded, {"text"}).ok());
  for (const char* name : {"look", "look.color", "picture.look"}) {
    EXPECT_TRUE(verify(bytes, red, {name}).ok()) << name;
  }
  EXPECT_FALSE(verify(bytes, red, {"text", "look.shape", "picture.size"}).ok());
}

TEST(Picture, AStateThatDiffersLaterIsStillWhatIsReported) {
  const Verification report = verify(filmed(rink()), retouched(reddened, rink({.roughFrom = 400})));
  EXPECT_THAT(report.text(), AllOf(StartsWith("diverged at tick 401"),
                                   EndsWith("note: the picture differs first at tick 70")));
}

TEST(Picture, ADrawingVisitorThatThrowsFailsItsTick) {
  EXPECT_EQ(verify(filmed(rink()), retouched([](Frame&) { throw Error("no ink"); })).text(),
            "failed at tick 70: no ink");
}

TEST(Picture, OtherArtDivergesAtEitherDetail) {
  for (const Detail detail : {Detail::full, Detail::inputs}) {
    const Bytes bytes = filmed(textured(Color::white), detail);
    EXPECT_TRUE(verify(bytes, textured(Color::white)).ok());
    EXPECT_THAT(verify(bytes, textured(Color::black)).text(),
                HasSubstr(R"(picture.stage.textures[0]: recorded "ice" of 1 by 1, now another)"));
    EXPECT_TRUE(verify(bytes, textured(Color::black), {"look"}).ok());
  }
}

Game equipped(const std::function<void(GameEngine&)>& add) {
  Game game = rink();
  game.setup = [add, setup = game.setup](GameEngine& engine) {
    setup(engine);
    add(engine);
  };
  return game;
}

Game sounding(const std::vector<std::int16_t>& samples, std::uint32_t rate = Clip::leastRate) {
  return equipped([=](GameEngine& engine) { engine.addSound({"tap", rate, samples}); });
}

TEST(Picture, AnotherSoundDivergesButAnotherDecoderOfItDoesNot) {
  const Bytes bytes = filmed(sounding({9000, -9000, 40}), Detail::inputs);
  EXPECT_TRUE(verify(bytes, sounding({9020, -8990, 41, 0, 1})).ok());
  for (const Game& other : {sounding({8000, -8000, 40}), sounding({9000}),
                            sounding({9000, -9000, 40}, 2 * Clip::leastRate)}) {
    EXPECT_THAT(verify(bytes, other).text(),
                HasSubstr(R"(picture.stage.sounds[0]: recorded "tap", now another "tap")"));
    EXPECT_TRUE(verify(bytes, other, {"echo"}).ok());
  }
}

TEST(Picture, AnotherTypefaceOrOtherMusicDiverges) {
  const auto styled = [](std::int16_t advance, std::int16_t note) {
    return equipped([=](GameEngine& engine) {
      engine.addTypeface({"serif", Typeface::Letters{{U'a', {advance}}}});
      engine.addMusic(MusicTrack::of({"theme", Clip::leastRate, {note, 0}}));
    });
  };
  const Bytes bytes = filmed(styled(900, 5000), Detail::inputs);
  EXPECT_TRUE(verify(bytes, styled(900, 5000)).ok());
  EXPECT_THAT(verify(bytes, styled(901, 5000)).text(), HasSubstr("picture.stage.typefaces[0]"));
  EXPECT_TRUE(verify(bytes, styled(901, 5000), {"look"}).ok());
  EXPECT_THAT(verify(bytes, styled(900, 9000)).text(), HasSubstr("picture.stage.music[0]"));
  EXPECT_TRUE(verify(bytes, styled(900, 9000), {"picture.stage.music"}).ok());
}

TEST(Picture, DiffComparesFramesUnlessTheyAreIgnored) {
  ReplayReader plain{filmed(rink())};
  ReplayReader red{filmed(retouched(reddened))};
  EXPECT_EQ(diffReplays(plain, red, {}).text(),
            "they differ\n  pictures differ first at tick 70\n"
            "  sprite 1 (Puck) picture.look.color: 0xffffffff and 0xff0000ff");
  for (const char* name : {"picture", "look"}) {
    EXPECT_EQ(diffReplays(plain, red, {}, {.ignore = {name}}).text(), "the same match");
  }
}

TEST(Picture, AMatchResumesHoweverItIsNowDrawn) {
  const auto bytes = filmed(rink());
  const Game game = retouched(reddened);
  Resumer resumer{
      std::make_unique<std::istringstream>(std::string{bytes.begin(), bytes.end()}), game, {}};
  std::optional<Resumption> resumed;
  while (!resumed) resumed = resumer.advance();
  EXPECT_EQ(resumed->match.tick(), Tick{500});
}

}  // namespace
}  // namespace tickwire::recordings
