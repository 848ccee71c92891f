#include "tests/fuzz/Target.hpp"

#include <cstdlib>
#include <fstream>

#include <fmt/format.h>

#include <tickwire/games/Games.hpp>

namespace tickwire::fuzz {
namespace {

constexpr ByteArray<4> marker{0xd1, 0x5e, 0xc7, 0x9b};
constexpr std::size_t mostParts = 64;

void writeSeeds(std::string_view folder) {
  std::size_t number = 0;
  for (const Bytes& seed : seeds()) {
    const std::string file = fmt::format("{}/seed-{}", folder, number++);
    std::ofstream out{file, std::ios::binary};
    out << std::string{seed.begin(), seed.end()} << std::flush;
    expect(out.good(), file + " can be written");
    // Otherwise a change of format could leave a target that tests only the first check.
    expect(exercise(seed), file + " is valid");
  }
}

}  // namespace

void expect(bool isKept, std::string_view promise) {
  if (isKept) return;
  fmt::print(stderr, "Broken promise: {:?}\n", promise);
  std::abort();
}

void expectOneLine(std::string_view text) {
  expect(std::ranges::none_of(bytesOf(text), [](std::uint8_t byte) { return byte < ' '; }),
         fmt::format("no control character is in: {}", text));
}

const std::vector<Game>& smallGames() {
  static const std::vector<Game> all = [] {
    std::vector<Game> list = games::all();
    for (Game& game : list) {
      for (OptionSpec& option : game.options) {
        if (option.name == "sprites") option.standard = option.most = 20;
      }
    }
    return list;
  }();
  return all;
}

const Match& openingOf(std::size_t choice) {
  static const std::vector<Match> openings{smallGames().begin(), smallGames().end()};
  return openings[choice % openings.size()];
}

Stage withSmallAssets(Stage stage) {
  if (stage.textures.empty())
    stage.textures = {Texture::fromPixels("t", 1, std::array{Color::black})};
  for (Texture& texture : stage.textures) {
    const Sheet sheet = texture.sheet();
    texture = Texture::fromPixels(texture.name(), sheet.columns,
                                  std::vector(sheet.cells(), Color::white));
    texture.setSheet(sheet);
  }
  if (stage.sounds.empty()) stage.sounds = {Clip{"s", Clip::leastRate, {0}}};
  for (Clip& sound : stage.sounds) sound = Clip{sound.name(), Clip::leastRate, {1, -1}};
  stage.tileMaps.assign(std::max<std::size_t>(stage.tileMaps.size(), 1),
                        TileMap{2, {0, 1, 1, 0}, 1});
  return stage;
}

std::vector<Part> partsOf(ByteSpan input) {
  std::vector<Part> parts;
  while (!input.empty() && parts.size() < mostParts) {
    const ByteSpan rest = input.subspan(1);
    const auto end = std::ranges::search(rest, marker);
    parts.push_back({input.front(), {rest.begin(), end.begin()}});
    input = {end.end(), rest.end()};
  }
  return parts;
}

Bytes joined(const std::vector<Part>& parts) {
  Bytes input;
  for (const Part& part : parts) {
    input.push_back(part.kind);
    input.insert(input.end(), part.bytes.begin(), part.bytes.end());
    input.insert(input.end(), marker.begin(), marker.end());
  }
  return input;
}

}  // namespace tickwire::fuzz

/// Takes --seeds=FOLDER, as libFuzzer ignores flags with two dashes.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  constexpr std::string_view flag = "--seeds=";
  for (const std::string_view argument : std::span{*arguments, static_cast<std::size_t>(*count)}) {
    if (argument.starts_with(flag)) tickwire::fuzz::writeSeeds(argument.substr(flag.size()));
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  tickwire::fuzz::exercise({bytes, size});
  return 0;
}
