#pragma once

#include <string>
#include <vector>

#include <tickwire/sim/Game.hpp>

// Games of no players, each of which is hard to run or draw in one way.
namespace tickwire::scenes {

/// Still sprites that take turns among the looks, which is the worst order for batches.
inline Game mixture(int sprites, int textures, int spritesPerLabel) {
  Game game{.name = "mixture"};
  for (int i = 0; i < textures; ++i) {
    game.textures.push_back(
        Texture::fromPixels(std::to_string(i), 8, std::vector<Color>(64, Color::white)));
  }
  game.setup = [=](GameEngine& engine) {
    World& world = engine.world();
    for (int i = 0; i < sprites; ++i) {
      Sprite sprite{.position = {i * 37 % 800, i * 53 % 599}, .size = {8, 8}};
      sprite.look.texture = world.texture(std::to_string(i % textures));
      const bool isLabel = spritesPerLabel > 0 && i % spritesPerLabel == 0;
      if (isLabel) sprite = {.position = sprite.position, .size = {60, 12}, .look = {Shape::text}};
      const SpriteId id = engine.addSprite(sprite, SpriteGraphicsComponent{});
      if (isLabel) world.setText(id, "Tank " + std::to_string(i % 50));
    }
    engine.addVisitor(SimpleDrawingVisitor{});
  };
  return game;
}

/// Names and scores in a game's own font, which drift over each other.
inline Game labels(int count) {
  Typeface::Letters letters;
  for (char32_t letter = '0'; letter <= 'z'; ++letter) {
    const auto top = static_cast<std::int16_t>(-800 - 9 * static_cast<int>(letter - '0'));
    letters[letter] = {1200, {{{100, 0}, {600, top, true}, {1100, 0}, {600, -200}}}};
  }
  return {.name = "labels", .setup = [=](GameEngine& engine) {
            const TextStyleComponent style{.typeface = engine.addTypeface({"own", letters})};
            Random random{Seed{1}};
            for (int i = 0; i < count; ++i) {
              const SpriteId id =
                  engine.addSprite({.position = random.within({{}, {800, 600}}),
                                    .velocity = {Fixed{i % 9 - 4} / 64, 0},
                                    .size = {0, 12 + 2 * (i % 3)},
                                    .look = {Shape::text}},
                                   SpriteGraphicsComponent{}, SimplePhysicsComponent{}, style);
              std::string name;
              for (int at = 1; at <= 6; ++at)
                name += static_cast<char>('a' + (i * at + i / at) % 26);
              engine.world().setText(id, name + std::to_string(i));
            }
            engine.addVisitor(ForceVisitor{});
            engine.addVisitor(SimpleDrawingVisitor{});
          }};
}

/// Three layers of the largest map, under a drifting camera that sees so many tiles across.
inline Game tiles(int across) {
  constexpr int side = TileMap::maxSide;
  constexpr int tileSize = 8;
  return {.name = "tiles",
          .textures = {Texture::fromPixels(
              "sheet", 256, std::vector<Color>(std::size_t{256} * 256, rgb(0x408060)))},
          .setup = [=](GameEngine& engine) {
            const TextureId sheet = engine.world().texture("sheet");
            engine.setSheet(sheet, {16, 16});
            for (const int sparseness : {1, 5, 23}) {
              std::vector<MapTile> cells(static_cast<std::size_t>(side * side));
              for (int i = 0; i < side * side; i += sparseness) {
                cells[static_cast<std::size_t>(i)].kind = i % 251;
              }
              engine.addTileMap(TileMap::fromTiles(side, cells, std::vector<TileTraits>(256)),
                                sheet, tileSize, SpriteGraphicsComponent{});
            }
            engine.addSprite({.position = {4000, 4000}, .velocity = {0.25, 0}},
                             CameraComponent{.zoom = Fixed{800} / (across * tileSize)},
                             SimplePhysicsComponent{});
            engine.addVisitor(ForceVisitor{});
            engine.addVisitor(SimpleDrawingVisitor{});
          }};
}

/// Balls and crates that fall into a heap.
inline Game heap(int count) {
  struct Loose {};
  struct Wall {};
  return {.name = "heap", .setup = [=](GameEngine& engine) {
            const int across = count < 1000 ? 25 : 80;
            const int pitch = 800 / across;
            for (const Box& wall : {Box{{-20, 600}, {820, 620}}, Box{{-20, -600}, {0, 600}},
                                    Box{{800, -600}, {820, 600}}}) {
              engine.addSprite({.position = wall.center(), .size = wall.size()}, Wall{});
            }
            Random random{Seed{1}};
            for (int i = 0; i < count; ++i) {
              const SpriteId id = engine.addSprite(
                  {.position = {pitch / 2 + i % across * pitch, 580 - i / across * pitch},
                   .velocity = random.within({{-1, -1}, {1, 1}}),
                   .size = {pitch * 4 / 5, pitch * 4 / 5},
                   .look = {i % 4 == 0 ? Shape::box : Shape::ellipse}},
                  Loose{}, SimplePhysicsComponent{}, SpriteGraphicsComponent{});
              if (i % 4 != 0) engine.world().set(id, CircleColliderComponent{});
            }
            engine.addVisitor(GravityVisitor{0.05}, only<Loose>);
            engine.addVisitor(ForceVisitor{});
            engine.addVisitor(BodyCollisionVisitor{only<Loose>, only<Wall>});
            engine.addVisitor(SimpleDrawingVisitor{});
          }};
}

}  // namespace tickwire::scenes
