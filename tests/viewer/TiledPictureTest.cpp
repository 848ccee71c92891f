// Maps that Tiled saved look as its own rasteriser draws them.

#include <cstdlib>
#include <fstream>

#include <gtest/gtest.h>
#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderTexture.hpp>

#include <tickwire/sim/Match.hpp>
#include <tickwire/viewer/SFMLRenderer.hpp>

#include "embedder/Folder.hpp"
#include "sfml/Versions.hpp"
#include "tests/e2e/window/Desktop.hpp"

namespace tickwire {
namespace {

/// By how much the worst channel of the worst pixel differs.
int differenceFromTiled(const std::string& map, const std::string& picture, int ticks = 0) {
  const std::filesystem::path folder = TICKWIRE_SOURCE_DIR "/tests/assets/tiled";
  std::ifstream file{folder / picture, std::ios::binary};
  const Texture expected{picture,
                         std::vector<std::uint8_t>(std::istreambuf_iterator<char>{file}, {})};
  const Vec2 size{expected.width(), expected.height()};
  const embedder::Folder assets = embedder::loadFolder(folder / "maps");
  Match match{
      {.textures = assets.stage.textures, .files = assets.files, .setup = [&](GameEngine& engine) {
         const TiledMap level = addTiledMap(engine, map);
         engine.setWorldSize(size);
         engine.addSprite({.position = level.bounds.min + half(size)}, CameraComponent{});
         engine.addVisitor(SimpleDrawingVisitor{});
       }}};
  for (; ticks > 0; --ticks) match.step();

  sf::RenderTexture target;
  EXPECT_TRUE(viewer::setSize(target, {size.x.floor(), size.y.floor()}));
  SFMLRenderer{target, match.stage()}.draw(match.draw());
  target.display();
  const sf::Image drawn = target.getTexture().copyToImage();
  const std::vector<std::uint8_t> pixels = expected.pixels();
  int worst = 0;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const int onBlack = pixels[i] * pixels[i | 3] / 255;
    if (i % 4 != 3) worst = std::max(worst, std::abs(onBlack - drawn.getPixelsPtr()[i]));
  }
  return worst;
}

TEST(TiledPicture, IsThatOfTiledsRasteriser) {
  // It must outlive SFML's shared context.
  static const e2e::Desktop desktop{{64, 64}};
  setenv("DISPLAY", desktop.display().c_str(), 1);
  // Blending and filtering round differently.
  EXPECT_LE(differenceFromTiled("csv.tmx", "room.png"), 1);
  EXPECT_LE(differenceFromTiled("zstd.tmj", "room.png"), 1);
  EXPECT_LE(differenceFromTiled("csv.tmx", "room-later.png", 9), 1);
  EXPECT_LE(differenceFromTiled("infinite.tmx", "infinite.png"), 1);
  EXPECT_GT(differenceFromTiled("csv.tmx", "room-later.png"), 100);
}

}  // namespace
}  // namespace tickwire
