#include <tickwire/viewer/SFMLRenderer.hpp>

#include <cstdlib>
#include <limits>
#include <random>

#include <gmock/gmock.h>
#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderTexture.hpp>

#include "picture/Lettering.hpp"
#include "sfml/SfmlSurface.hpp"
#include "sfml/Versions.hpp"
#include "sim/embedder/FontFile.hpp"
#include "tests/e2e/window/Desktop.hpp"

namespace tickwire {
namespace embedded {
std::span<const std::uint8_t> viewerFont();
}

namespace {

using namespace viewer;

constexpr Color red = rgb(0xff0000);
constexpr Color green = rgb(0x00ff00);
constexpr Color blue = rgb(0x0000ff);
constexpr Color black = Color::black;
constexpr Color white = Color::white;

/// Its left half is one color, and its right half another.
Texture halves(Color left, Color right) {
  std::array<Color, 64> pixels{};
  for (std::size_t pixel = 0; pixel < pixels.size(); ++pixel)
    pixels[pixel] = pixel % 8 < 4 ? left : right;
  return Texture::fromPixels("halves", 8, pixels);
}

Texture twoCells(Color first, Color second) {
  Texture sheet = halves(first, second);
  sheet.setSheet({2, 1});
  return sheet;
}

/// All red, but for one green cell.
Texture oneGreenCell(Xy<std::uint32_t> cell, Sheet sheet, std::uint32_t chosen) {
  std::vector<Color> pixels;
  for (std::uint32_t y = 0; y < cell.y * sheet.rows; ++y) {
    for (std::uint32_t x = 0; x < cell.x * sheet.columns; ++x) {
      pixels.push_back(y / cell.y * sheet.columns + x / cell.x == chosen ? green : red);
    }
  }
  Texture texture = Texture::fromPixels("sheet", cell.x * sheet.columns, pixels);
  texture.setSheet(sheet);
  return texture;
}

/// A world of 100 by 100, drawn at two pixels a unit.
class Renderer : public ::testing::Test {
 protected:
  static void SetUpTestSuite() {
    // It must outlive SFML's shared context.
    static const e2e::Desktop desktop{{64, 64}};
    setenv("DISPLAY", desktop.display().c_str(), 1);
  }

  Renderer() { EXPECT_TRUE(setSize(target, {200, 200})); }

  void add(DrawItem item) {
    item.id = {static_cast<std::uint32_t>(frame.rows()), 1};
    frame.put(item);
  }
  void addText(const std::string& text, Vec2 size, Fixed angle = 0) {
    frame = {};
    frame.table.texts[TextId{1}] = text;
    add({.position = {50, 50},
         .size = size,
         .angle = angle,
         .look = {.shape = Shape::text, .text = TextId{1}}});
  }
  void draw() { drawWith(renderer); }
  void drawWith(SFMLRenderer& chosen) {
    target.clear(sf::Color::Magenta);
    chosen.draw(frame);
    target.display();
    image = target.getTexture().copyToImage();
  }
  sf::Color pixel(unsigned x, unsigned y) const {
    const std::uint8_t* rgba = image.getPixelsPtr() + std::size_t{4} * (200 * y + x);
    return {rgba[0], rgba[1], rgba[2], rgba[3]};
  }
  Color at(unsigned x, unsigned y) const { return Color{pixel(x, y).toInteger()}; }

  /// The box around all that has some red in it.
  RectI ink() const {
    Vec2i least{200, 200};
    Vec2i most;
    for (int y = 0; y < 200; ++y) {
      for (int x = 0; x < 200; ++x) {
        if (pixel(static_cast<unsigned>(x), static_cast<unsigned>(y)).r < 64) continue;
        least = {std::min(least.x, x), std::min(least.y, y)};
        most = {std::max(most.x, x + 1), std::max(most.y, y + 1)};
      }
    }
    return {least, most - least};
  }
  /// In pixels, counting each by how red it is.
  double redArea() const {
    int sum = 0;
    for (unsigned i = 0; i < 200 * 200; ++i) sum += pixel(i % 200, i / 200).r;
    return sum / 255.0;
  }

  sf::RenderTexture target;
  SFMLRenderer renderer{
      target,
      {.size = {100, 100},
       .textures = {halves(red, green), halves(blue, rgb(0xff0000, 0)), twoCells(green, red)},
       .tileMaps = {{3, {0, 1, 1, 0, 0, 1}, 1}}}};
  Frame frame;
  sf::Image image;
};

TEST_F(Renderer, FillsExactlyTheBoxesAndStacksThemByLayer) {
  add({.position = {50, 50}, .size = {20, 10}, .look = {.color = red}, .layer = 1});
  add({.position = {60, 50}, .size = {20, 20}, .look = {.color = green}});
  add({.position = {68, 58}, .size = {4, 4}, .look = {.color = rgb(0x0000ff, 0x80)}});
  draw();
  EXPECT_EQ(ink(), RectI(80, 90, 40, 20));
  EXPECT_EQ(at(80, 90), red);
  EXPECT_EQ(at(119, 109), red);
  EXPECT_EQ(at(79, 90), black);
  EXPECT_EQ(at(120, 100), green);
  EXPECT_NEAR(pixel(136, 116).g, 0x7f, 1);
  EXPECT_NEAR(pixel(136, 116).b, 0x80, 1);
}

TEST_F(Renderer, ShowsOneCellOfASheetToItsVeryEdgeAndFlipsTextures) {
  add({.position = {25, 25}, .size = {40, 40}, .look = {.texture = TextureId{3}, .frame = 1}});
  add({.position = {75, 75},
       .size = {40, 40},
       .look = {.texture = TextureId{1}, .flip = Flip::horizontal}});
  draw();
  EXPECT_EQ(at(10, 10), red);
  EXPECT_EQ(at(89, 89), red);
  EXPECT_EQ(at(112, 150), green);
  EXPECT_EQ(at(188, 150), red);
}

TEST_F(Renderer, TurnsALookAboutItsPivotAndAlignsTextByIt) {
  add({.position = {50, 50},
       .size = {30, 4},
       .angle = 90,
       .look = {.color = red, .pivot = alignLeft}});
  draw();
  EXPECT_EQ(ink(), RectI(96, 100, 8, 60));

  addText("HH", {0, 10});
  frame.table.columns.write(alignRight, 0, Frame::pivotX);
  draw();
  EXPECT_NEAR(ink().left + ink().width, 100, 3);
}

TEST_F(Renderer, ShowsTheWorldThroughTheCameraAndTheScreenAboveIt) {
  add({.position = {5, 5}, .size = {10, 10}, .look = {.color = green, .space = Space::screen}});
  add({.position = {900, 900}, .size = {50, 50}, .look = {Shape::camera}});
  add({.position = {880, 880}, .size = {10, 10}, .look = {.color = red}, .layer = 9});
  draw();
  EXPECT_EQ(at(19, 19), green);
  EXPECT_EQ(ink(), RectI(0, 0, 40, 40));
  EXPECT_EQ(renderer.letterbox().toWorld({100, 0}), (Vec2{900.125, 875.125}));
}

TEST_F(Renderer, LaysTilesWithoutSeams) {
  add({.position = {50.3, 50.2},
       .size = {60.7, 40.3},
       .look = {.shape = Shape::tiles, .texture = TextureId{3}}});
  draw();
  for (unsigned x = 42; x < 160; ++x) {
    EXPECT_EQ(at(x, 70), x < 80 ? green : red) << x;
    EXPECT_EQ(at(x, 130), x < 121 ? green : red) << x;
  }
}

TEST_F(Renderer, ShowsNothingOfACellsNeighboursAtAnySizeZoomStretchOrAngle) {
  std::mt19937 random{1};
  const auto length = [&] { return Fixed{1 + random() % 400} / (4 << random() % 6); };
  for (int i = 0; i < 60; ++i) {
    add({.position = Vec2{random() % 700, random() % 700} / 7,
         .size = {length(), length()},
         .angle = i % 2 * i,
         .look = {.texture = TextureId{1}, .frame = 4}});
  }
  for (const Xy<std::uint32_t> cell :
       {Xy{1U, 1U}, {3U, 3U}, {16U, 16U}, {18U, 18U}, {70U, 70U}, {5U, 99U}, {200U, 2U}}) {
    SFMLRenderer own{target, {.size = {100, 100}, .textures = {oneGreenCell(cell, {3, 3}, 4)}}};
    drawWith(own);
    EXPECT_EQ(redArea(), 0) << cell.x << " by " << cell.y;
    EXPECT_EQ(at(100, 100), green);
  }
}

TEST_F(Renderer, LaysTilesOfOneCellInOnlyItsColorAtAnyZoom) {
  constexpr std::uint8_t tile = 238;
  SFMLRenderer own{target,
                   {.size = {100, 100},
                    .background = blue,
                    .textures = {oneGreenCell({18, 18}, {16, 16}, tile)},
                    .tileMaps = {{150, std::vector<std::uint8_t>(150UL * 150, tile), 0}}}};
  for (const int side : {101, 170, 340, 1000, 2700, 15'000}) {
    frame = {};
    add({.position = {50.3, 50.1},
         .size = {side, side},
         .look = {.shape = Shape::tiles, .texture = TextureId{1}}});
    drawWith(own);
    for (unsigned i = 0; i < 200 * 200; ++i) ASSERT_EQ(at(i % 200, i / 200), green) << side;
  }
}

TEST_F(Renderer, BlendsAFinePatternFromAfar) {
  std::vector<Color> stripes(70UL * 70, black);
  for (std::size_t i = 0; i < stripes.size(); i += 2) stripes[i] = red;
  SFMLRenderer own{target,
                   {.size = {100, 100}, .textures = {Texture::fromPixels("fine", 70, stripes)}}};
  add({.position = {5, 5}, .size = {10, 10}, .look = {.texture = TextureId{1}}});
  drawWith(own);
  for (unsigned x = 0; x < 20; ++x) EXPECT_NEAR(pixel(x, 10).r, 128, 1) << x;
}

TEST_F(Renderer, GivesEachShapeItsTrueAreaWithSmoothEdges) {
  const auto areaOf = [&](Shape shape, Vec2 size, Fixed angle) {
    frame = {};
    add({.position = {50.1, 50.3}, .size = size, .angle = angle, .look = {shape, red}});
    draw();
    return redArea();
  };
  constexpr double pi = 3.14159;
  EXPECT_NEAR(areaOf(Shape::box, {0.3, 50}, 0), 0.6 * 100, 1);
  EXPECT_NEAR(areaOf(Shape::box, {10.3, 40}, 30), 20.6 * 80, 5);
  EXPECT_NEAR(areaOf(Shape::ellipse, {60, 20}, 70), pi * 60 * 20, 8);
  EXPECT_NEAR(areaOf(Shape::ring, {40, 80}, 0), pi * (40 * 80 - 30 * 70), 8);
  EXPECT_EQ(at(100, 100), black);
  int partlyCovered = 0;
  for (unsigned i = 0; i < 200 * 200; ++i) {
    partlyCovered += pixel(i % 200, i / 200).r % 255 != 0 ? 1 : 0;
  }
  EXPECT_GT(partlyCovered, 500);
}

TEST_F(Renderer, TurnsClockwiseAndTintsTextures) {
  add({.position = {20, 20}, .size = {20, 20}, .angle = 90, .look = {.texture = TextureId{1}}});
  add({.position = {50, 50}, .size = {10, 10}, .look = {.color = white}});
  add({.position = {80, 20}, .size = {20, 20}, .look = {.texture = TextureId{2}}});
  add({.position = {20, 80}, .size = {20, 20}, .look = {Shape::ellipse, green, TextureId{1}}});
  draw();
  EXPECT_EQ(at(40, 25), red);
  EXPECT_EQ(at(40, 55), green);
  EXPECT_EQ(at(100, 100), white);
  EXPECT_EQ(at(145, 40), blue);
  EXPECT_EQ(pixel(160, 40).r, 0) << "the color of clear pixels bled";
  EXPECT_EQ(at(25, 160), black);
  EXPECT_EQ(at(55, 160), green);
  EXPECT_EQ(at(58, 178), black);
}

TEST_F(Renderer, CentersTextShrinksItToFitAndTurnsIt) {
  addText("HH", {0, 30});
  draw();
  EXPECT_NEAR(ink().height, 0.73 * 60, 2);
  EXPECT_NEAR(ink().left + ink().width / 2.0, 100, 1.5);
  EXPECT_NEAR(ink().top + ink().height / 2.0, 100, 1.5);

  addText("A rather long line", {60, 30});
  draw();
  EXPECT_THAT(ink().width, ::testing::AllOf(::testing::Gt(100), ::testing::Le(120)));
  const int width = ink().width;
  addText("A rather long line", {60, 30}, 90);
  draw();
  EXPECT_EQ(ink().height, width);
}

TEST_F(Renderer, ShowsNoControlOrDirectionCharacter) {
  addText("ab", {0, 20});
  draw();
  const double clean = redArea();
  addText("\a\u202Ea\u202C\u200Bb\r", {0, 20});
  draw();
  EXPECT_EQ(redArea(), clean);
}

TEST_F(Renderer, DrawsNothingOutsideItsLetterboxWhateverTheFrameHolds) {
  std::mt19937 random{1};
  frame.table.columns.resize(400);
  frame.table.texts[TextId{1}] = "Text";
  for (std::size_t column = 0; column < Frame::columnCount; ++column) {
    const bool isHandle =
        column >= Frame::shape && column <= Frame::textId && column != Frame::color;
    for (Word& word : frame.table.columns[column]) {
      word = static_cast<Word>(random()) >> (random() % 32);
      if (isHandle && random() % 4 != 0) word &= 3;
    }
  }
  renderer.setArea({{0, 50}, {200, 100}});
  draw();
  for (unsigned i = 0; i < 200 * 200; ++i) {
    if (Rect<unsigned>{50, 50, 100, 100}.contains({i % 200, i / 200})) continue;
    ASSERT_EQ(at(i % 200, i / 200), rgb(0xff00ff)) << i;
  }
}

TEST_F(Renderer, DrawsMoreSpritesThanOneBatchHolds) {
  for (int i = 0; i < 10'000; ++i) {
    add({.position = Vec2{i % 100, i / 100} + Vec2{0.5, 0.5},
         .size = {1, 1},
         .look = {.color = red}});
  }
  draw();
  EXPECT_NEAR(redArea(), 200 * 200, 1);
}

TEST_F(Renderer, FindsTheFrontmostItemUnderAPixel) {
  add({.position = {50, 50}, .size = {80, 4}, .angle = 45, .layer = 1});
  add({.position = {50, 50}, .size = {40, 40}, .look = {Shape::ellipse}});
  const auto indexAt = [&](int x, int y, float slack = 0) {
    const std::optional<DrawItem> item = renderer.itemAt(frame, {x, y}, slack);
    return item ? static_cast<int>(item->id.index) : -1;
  };
  EXPECT_EQ(indexAt(100, 100), 0);
  EXPECT_EQ(indexAt(150, 150), 0);
  EXPECT_EQ(indexAt(120, 80), 1);
  EXPECT_EQ(indexAt(130, 70), -1);
  EXPECT_EQ(indexAt(130, 70, 4), 1);
}

TEST_F(Renderer, KeepsBoundedGlyphTexturesWhateverSizesAreAsked) {
  // It flushes only as it drops its glyphs, so one flush shows all the pages that it holds.
  std::size_t pixels = 0;
  std::size_t most = 0;
  SfmlSurface surface{target};
  Batches batches{[&](Ink page, auto) {
    const sf::Vector2u size = surface.glyphPage(page.glyphSize).getSize();
    most = std::max(most, pixels += std::size_t{size.x} * size.y);
  }};
  batches.setClip({0, 0, 200, 200});
  Lettering lettering{surface, batches};
  std::string letters;
  for (char letter = '!'; letter <= '~'; ++letter) letters += letter;
  for (int height = 1; height < 300; height += 3 + height / 8) {
    pixels = 0;
    lettering.write(letters, {.anchor = {100, 100}, .height = static_cast<float>(height)});
  }
  pixels = 0;
  batches.flush();
  EXPECT_GT(most, 1U << 20);
  EXPECT_LT(most, 24U << 20);
}

TEST(Batches, AreFewAndKeepTheOrderOfWhatOverlaps) {
  std::vector<RectF> boxes;
  std::vector<Ink> inks;
  std::vector<std::size_t> turnOf(2000);
  std::size_t turn = 0;
  int calls = 0;
  Batches batches{[&](Ink ink, std::span<const Quad> quads) {
    ++calls;
    for (const Quad& corners : quads) {
      const auto quad = static_cast<std::size_t>(corners[0].color);
      EXPECT_EQ(ink, inks[quad]);
      turnOf[quad] = ++turn;
    }
  }};
  batches.setClip({50, 50, 800, 600});
  std::mt19937 random{1};
  for (std::uint32_t quad = 0; quad < turnOf.size(); ++quad) {
    const Vec2f at{Xy<std::size_t>{random() % 800 + 45, random() % 600 + 45}};
    const float side = quad % 100 == 0 ? 150 : 10;
    const auto corner = [&](float x, float y) { return Vertex{at + Vec2f{x, y}, Color{quad}}; };
    boxes.emplace_back(at, Vec2f{side, side});
    inks.push_back({.glyphSize = static_cast<unsigned>(random() % 8)});
    batches.add(inks.back(), {corner(0, 0), corner(side, 0), corner(side, side), corner(0, side)});
  }
  batches.flush();
  EXPECT_EQ(turn, turnOf.size());
  EXPECT_LT(calls, 250);
  for (std::size_t upper = 0; upper < boxes.size(); ++upper) {
    for (std::size_t lower = 0; lower < upper; ++lower) {
      ASSERT_TRUE(turnOf[lower] < turnOf[upper] || !boxes[lower].overlaps(boxes[upper]));
    }
  }
}

TEST_F(Renderer, KeepsThePixelsOfASharpTextureSquare) {
  Texture texture = halves(red, blue);
  texture.setSharp(true);
  SFMLRenderer sharp{target, {.size = {100, 100}, .textures = {texture}}};
  add({.position = {50, 50}, .size = {100, 100}, .look = {.texture = TextureId{1}}});
  drawWith(sharp);
  EXPECT_EQ(at(98, 100), red);
  EXPECT_EQ(at(101, 100), blue);
}

TEST_F(Renderer, SetsAFontOfTheGamesAsItSetsItsOwn) {
  const embedder::FontFile file{"own", embedded::viewerFont()};
  addText("Ag&", {0, 40});
  draw();
  const RectI usual = ink();
  const double area = redArea();

  Typeface::Letters letters;
  for (const char32_t code : {U'A', U'g', U'&'}) letters[code] = file.letter(code).value();
  SFMLRenderer lettered{target, {.size = {100, 100}, .typefaces = {Typeface{"own", letters}}}};
  DrawItem item = frame.item(0);
  ItemStyle{.text = {.typeface = TypefaceId{1}}}.addTo(item.look);
  frame.put(item);
  drawWith(lettered);
  EXPECT_NEAR(ink().width, usual.width, 3);
  EXPECT_NEAR(ink().top, usual.top, 2);
  EXPECT_NEAR(redArea(), area, area / 20);
  EXPECT_NE(redArea(), area);
}

}  // namespace
}  // namespace tickwire
