#include "FootballArt.hpp"

#include <tickwire/kit/Kit.hpp>

#include "Football.hpp"

namespace tickwire::games {
namespace {

/// The cells of a team's sheet.
enum class Pose : std::uint32_t { standing, striding, passing, jumping, kicking };

/// Gives `colorAt` each pixel's column and row.
template <class ColorAt>
Texture pixelArt(std::string name, int width, int height, ColorAt colorAt) {
  std::vector<Color> pixels;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) pixels.push_back(colorAt(x, y));
  }
  Texture texture = Texture::fromPixels(std::move(name), static_cast<std::uint32_t>(width), pixels);
  texture.setSharp(true);
  return texture;
}

// clang-format off
constexpr std::array<std::string_view, 12> headAndShirt{
    ".......hhhhhh.......",
    "......hhhhhhhh......",
    ".....hhhhhhhhhh.....",
    ".....hhhsssssh......",
    ".....hhsssksks......",
    ".....hssssksks......",
    "......ssssssss......",
    ".......sssSSs.......",
    "........SSSS........",
    "......TttwwttT......",
    ".....TTttttttTT.....",
    ".....TTttttttTT....."};
/// A column for each Pose.
constexpr std::array<std::string_view, 12> armsAndLegs{
    ".....sTwwwwwwTs....." "....ssTwwwwwwTss.ss." "......sswwwwws......" "..ssssTwwwwwwTssss.." "..ssssTwwwwwwTs.....",
    ".....sTttttttTs....." "...ss.TttttttT.sss.." "......TssstttT......" "..ss..TttttttT..ss.." "..ss..TttttttTs...kk",
    ".....sTttttttTs....." "...ss.TttttttT......" "......TttssttT......" "......TttttttT......" "......TttttttT....kk",
    "......dddddddd......" "......dddddddd......" "......dddddddd......" "......ddddddddd....." "......ddddddddsstTkk",
    "......dddddddd......" "......ddddddddd....." "......dddddddd......" "......dddddddddss..." "......ddddddddsstTkk",
    "......ddd..ddd......" ".....dddd..dddd....." ".......dddddd......." "......ddd...dddss..." "......dddd..........",
    ".......ss..ss......." ".....SS......ss....." "........SSss........" "......SS.......tt..." ".......SS...........",
    ".......ss..ss......." "..kTTSS.......ss...." "......TTSSss........" "....TTSS.......tt..." ".......SS...........",
    ".......tt..tt......." "..kTT.........tt...." ".....kTT..tt........" "...kTT.........kkkk." ".......TT...........",
    ".......tt..tt......." "..kk..........tt...." ".....kk...tt........" "...kk..........kkkk." ".......TT...........",
    ".......kkk.kkkk....." "..k...........kkkk.." "..........kkkk......" "...k................" ".......kkkk.........",
    ".......kkk.kkkk....." "..............kkkk.." "..........kkkk......" "...................." ".......kkkk........."};
// clang-format on

Texture team(std::string name, Color shirt, std::uint32_t hair, std::uint32_t skin) {
  constexpr std::string_view letters = ".hsSktTwd";
  const auto shaded = [](Color color) { return kit::over(color, Color::black, 0.25); };
  const std::array palette{Color::clear,      rgb(hair),     rgb(skin),
                           shaded(rgb(skin)), rgb(0x181420), shirt,
                           shaded(shirt),     Color::white,  rgb(0xe8ecf4)};
  Texture sheet = pixelArt(std::move(name), 100, 24, [&](int x, int y) {
    const auto column = static_cast<std::size_t>(x), row = static_cast<std::size_t>(y);
    return palette.at(letters.find(row < 12 ? headAndShirt.at(row).at(column % 20)
                                            : armsAndLegs.at(row - 12).at(column)));
  });
  sheet.setSheet({5, 1});
  return sheet;
}

Color leather(Vec2 at, std::uint32_t /*cell*/) {
  const Fixed nearestPatch = (angleOf(at) / 72).round() * 72;
  const bool isDark = length(at) < 0.3 || length(at - direction(nearestPatch) * 0.9) < 0.3;
  return rgb(isDark ? 0x22283a : 0xffffff, kit::alphaOf((Fixed{1} - length(at)) * 16));
}

Color girder(int x, int y) {
  if (y == 0) return rgb(0xfff2a8);
  if (y == 5) return x % 63 < 2 ? Color::clear : rgb(0x2a3042);
  return (x + y) / 4 % 2 == 0 ? rgb(0xf2c230) : rgb(0x394159);
}

/// The same for the same place, and with no pattern to see.
std::uint32_t scatter(int x, int y) {
  std::uint32_t bits = static_cast<std::uint32_t>(x * 977 + y * 60'013) * 0x9e3779b1U;
  bits = (bits ^ bits >> 15) * 0x85ebca6bU;
  return bits >> 16;
}

Color nightSky(int x, int y) {
  const int fromMast = std::abs(std::abs(x - 240) - 170);
  if (fromMast < 14 && y >= 38 && y < 51)
    return (fromMast + 3) % 7 < 5 && (y - 38) % 6 != 0 ? rgb(0xfffbe0) : rgb(0x39425c);
  if (fromMast < 2 && y > 50) return rgb(0x2b3350);
  if (scatter(x, y) % 420 == 0) return rgb(0x9aa6d0);
  const int glow = std::max(0, 7 - (fromMast * fromMast + (y - 44) * (y - 44)) / 260);
  const auto level = static_cast<std::uint32_t>(y / 12 + glow * glow / 4);
  return rgb(0x0c1026 + level * 0x030304);
}

/// Dim, so that the players stand out.
Color stands(int x, int y) {
  constexpr std::array<std::uint32_t, 6> coats{0x31507a, 0x6e5238, 0x3a3f60,
                                               0x31507a, 0x6e5238, 0x54405a};
  const int tier = y / 9, row = y % 9, shifted = x + tier * 3, column = shifted % 6;
  const std::uint32_t fan = scatter(shifted / 6, tier);
  if (row == 8) return rgb(0x161b30);
  if (fan % 7 == 0 || column == 5) return rgb(0x1e243e);
  if (row >= 4) return rgb(coats.at(fan % coats.size()));
  const bool isHead = row > 0 && column > 0 && column < 4;
  return rgb(!isHead ? 0x1e243e : fan / 8 % 3 == 0 ? 0x4c3e44 : 0x6c5a5c);
}

Color stadium(int x, int y) {
  if (y < 132) return nightSky(x, y);
  if (y < 135) return rgb(0x39425c);
  if (y < 207) return kit::over(stands(x, y - 135), rgb(0x1a2038), 0.35);
  if (y < 209 || x % 60 == 0) return rgb(0x39425c);
  return rgb(x < 240 ? 0x1e3350 : 0x40302c);
}

/// Four bars of square lead, triangle bass and noise. A letter is a note, counted in semitones from
/// `a`; a dash holds it, and a dot rests.
Clip tune() {
  constexpr std::string_view lead =
      "h-.hm-h-q-o-m-h-j-.jm-j-r-q-o-m-l-.lo-l-t-r-q-o-q-m-h-j-m---....";
  constexpr std::string_view bass =
      "a.a.h.a.a.a.h.e.f.f.m.f.f.f.m.j.h.h.o.h.h.h.l.h.a.a.h.h.a.h.a...";
  static constexpr std::array hertz{262, 277, 294, 311, 330, 349, 370, 392, 415, 440, 466, 494};
  constexpr int rate = 11'025, stepLength = rate / 8;
  struct Voice {
    int pitch = 0, age = 0, phase = 0;

    /// Gives how far through its period it is, of 256.
    int advance(char note, bool isNew, int divisor) {
      if (isNew && note != '-') age = 0;
      if (isNew && note == '.') pitch = 0;
      if (const auto up = static_cast<std::size_t>(note - 'a'); isNew && note >= 'a')
        pitch = hertz.at(up % 12) << up / 12;
      ++age;
      phase = (phase + pitch) % (rate * divisor);
      return phase * 256 / (rate * divisor);
    }
    int level() const { return pitch == 0 ? 0 : std::min(age * 8, std::max(256 - age / 12, 0)); }
  };
  Voice high, low;
  std::vector<std::int16_t> samples;
  for (std::size_t step = 0; step < lead.size(); ++step) {
    for (int at = 0; at < stepLength; ++at) {
      const int square = high.advance(lead[step], at == 0, 1) < 96 ? 10 : -6;
      const int triangle = std::abs(low.advance(bass[step], at == 0, 2) - 128) - 64;
      const int drum = std::max((step % 8 == 4 ? 700 : step % 2 == 0 ? 160 : 0) - at, 0);
      const int hiss = static_cast<int>(scatter(at, 1) % 9) - 4;
      samples.push_back(static_cast<std::int16_t>(square * high.level() +
                                                  triangle * low.level() / 4 + hiss * drum));
    }
  }
  return {"terrace", rate, std::move(samples)};
}

void animate(World& world, SpriteId id) {
  const auto& player = world.get<Footballer>(id);
  SpriteEdit sprite = world.edit(id);
  Pose pose = Pose::standing;
  if (abs(sprite->velocity.x) > 0.4)
    pose = (sprite->position.x / 11).floor() % 2 == 0 ? Pose::striding : Pose::passing;
  if (!world.get<WalkerComponent>(id).isGrounded()) pose = Pose::jumping;
  if (player.kick > Footballer::kickTicks / 3) pose = Pose::kicking;
  sprite->look.frame = static_cast<std::uint32_t>(pose);
  sprite->look.flip = player.facing < 0 ? Flip::horizontal : Flip::none;
}

void soundBounces(World& world, const Football& game) {
  for (const auto& touch : BodyCollisionVisitor::getTouches(world)) {
    if ((touch.body != game.ball && touch.other != game.ball) || touch.speed < 0.8) continue;
    const Fixed force = min(touch.speed / 8, 1);
    world.emit(Sound{.id = world.sound("bounce"),
                     .place = world.sprite(game.ball).position,
                     .volume = force,
                     .pitch = lerp(0.8, 1.4, force)});
  }
}

}  // namespace

void showFootball(World& world) {
  const auto& game = world.state<Football>();
  for (const SpriteId player : game.players.seat) animate(world, player);
  soundBounces(world, game);
}

void addFootballArt(GameEngine& engine) {
  static const std::array textures{team("Blue", kit::seatColors[Seat{0}], 0x8a4a24, 0xf2c29a),
                                   team("Orange", kit::seatColors[Seat{1}], 0x4a3a50, 0xc08a5c),
                                   kit::paint("ball", 48, 48, {}, leather),
                                   pixelArt("platform", 64, 6, girder),
                                   pixelArt("stadium", 480, 272, stadium)};
  static const std::array sounds{kit::tone("jump", 260, 520, 90), kit::tone("kick", 220, 60, 80),
                                 kit::tone("bounce", 170, 110, 50),
                                 kit::tone("whistle", 2100, 2250, 280),
                                 kit::noise("cheer", 4000, 1600)};
  static const MusicTrack music = MusicTrack::of(tune());
  for (const Texture& texture : textures) engine.addTexture(texture);
  for (const Clip& sound : sounds) engine.addSound(sound);
  engine.addSprite({}, MusicPlayerComponent{.track = engine.addMusic(music), .volume = 0.5});
}

}  // namespace tickwire::games
