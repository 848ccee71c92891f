// Turns a game's ASSETS folder into a source file, so that a bad asset fails the build, and so that
// no game, server or viewer needs a decoder for anything but PNG.

#include <fstream>
#include <iostream>
#include <sstream>

#include <fmt/format.h>

#include <tickwire/sim/Error.hpp>

#include "embedder/Folder.hpp"

namespace tickwire::embedder {
namespace {

/// One string compiles far faster than a list of numbers.
std::string literalOf(const auto& bytes) {
  std::string text = "\"";
  for (const auto byte : bytes) {
    const auto digit = [&](int shift, int mask) {
      return static_cast<char>('0' + (byte >> shift & mask));
    };
    text += {'\\', digit(6, 3), digit(3, 7), digit(0, 7)};
  }
  return text + '"';
}

std::vector<std::uint8_t> bytesOf(const Clip& clip) {
  std::vector<std::uint8_t> bytes;
  for (const std::int16_t sample : clip.samples()) {
    bytes.push_back(static_cast<std::uint8_t>(sample));
    bytes.push_back(static_cast<std::uint8_t>(sample >> 8));
  }
  return bytes;
}

std::string_view kindOf(const AssetFile& file) {
  if (file.form == AssetFile::Form::plain) return "file";
  return file.form == AssetFile::Form::tiledMap ? "tiledMap" : "leftOutFile";
}

std::string sourceOf(const Folder& folder, std::string_view function) {
  std::size_t count = 0;
  std::string arrays, list;
  const auto add = [&](std::string_view kind, std::string_view name, const auto& bytes,
                       std::uint32_t rate = 0) {
    arrays += fmt::format("  static const std::uint8_t bytes{}[] = {};\n", count, literalOf(bytes));
    list += fmt::format(
        "    EmbeddedAsset{{EmbeddedAsset::Kind::{}, {}, {{bytes{}, std::size_t{{{}}}}}, {}}},\n",
        kind, literalOf(name), count++, bytes.size(), rate);
  };
  for (const Texture& each : folder.stage.textures) add("texture", each.name(), each.png());
  for (const Clip& clip : folder.stage.sounds)
    add("sound", clip.name(), bytesOf(clip), clip.rate());
  for (const Typeface& each : folder.stage.typefaces) add("typeface", each.name(), each.bytes());
  for (const MusicTrack& each : folder.stage.music) add("music", each.name(), each.file());
  for (const AssetFile& file : folder.files) add(kindOf(file), file.name, file.contents.get());
  return fmt::format(
      "#include <array>\n\n#include <tickwire/sim/detail/Embedded.hpp>\n\n"
      "namespace tickwire::detail {{\nstd::span<const EmbeddedAsset> {}() {{\n{}"
      "  static constexpr std::array<EmbeddedAsset, {}> assets{{\n{}  }};\n"
      "  return assets;\n}}\n}}\n",
      function, arrays, count, list);
}

/// A rule in Make's words, so that an edit of a tileset outside the folder repeats this.
std::string ruleOf(const std::filesystem::path& target, const Folder& folder) {
  const auto escaped = [](const std::filesystem::path& path) {
    std::string text;
    for (const char letter : std::filesystem::absolute(path).generic_string()) {
      if (letter == ' ' || letter == '#') text += '\\';
      text.append(letter == '$' ? 2 : 1, letter);
    }
    return text;
  };
  std::string rule = escaped(target) + ':';
  for (const auto& source : folder.mapSources) rule += ' ' + escaped(source);
  return rule + '\n';
}

void writeText(const std::string& file, std::string_view text) {
  if (!(std::ofstream{file} << text).flush()) throw Error(fmt::format("cannot write {}", file));
}

void embed(const char* path, const std::string& file, std::string_view function) {
  const Folder folder = loadFolder(path);
  writeText(file + ".d", ruleOf(file, folder));
  writeText(file, sourceOf(folder, function));
}

}  // namespace
}  // namespace tickwire::embedder

int main(int argc, char** argv) {
  if (argc != 3 && argc != 4) {
    std::cerr << "usage: tickwire-embedder ASSETS_FOLDER SOURCE_FILE [FUNCTION]\n";
    return 2;
  }
  try {
    tickwire::embedder::embed(argv[1], argv[2], argc == 4 ? argv[3] : "embeddedAssets");
    return 0;
  } catch (const std::exception& error) {
    // As a compiler words it, so that editors list it.
    std::istringstream lines{error.what()};
    for (std::string line; std::getline(lines, line);) {
      std::cerr << argv[1] << ": error: " << line << '\n';
    }
    return 1;
  }
}
