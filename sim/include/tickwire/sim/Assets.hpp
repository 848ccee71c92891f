#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tickwire/sim/Sprite.hpp>
#include <tickwire/sim/TileMap.hpp>
#include <tickwire/sim/detail/SharedData.hpp>

// Each asset is valid once made, since its constructor throws otherwise. Copies share their data.
// A name is a label, never a path to open.
namespace tickwire {

/// How a texture divides into equal cells.
struct Sheet {
  static constexpr std::size_t maxCells = 1024;

  std::uint32_t columns = 1;
  std::uint32_t rows = 1;

  std::uint32_t cells() const { return columns * rows; }
  bool operator==(const Sheet&) const = default;
};

/// A PNG image.
class Texture {
 public:
  static constexpr std::size_t maxBytes = std::size_t{4} << 20;
  static constexpr std::uint32_t maxSide = 2048;

  Texture(std::string name, std::span<const std::uint8_t> png);
  /// Row by row.
  static Texture fromPixels(std::string name, std::uint32_t width, std::span<const Color> pixels);

  const std::string& name() const { return name_; }
  std::span<const std::uint8_t> png() const { return png_.get(); }
  std::uint32_t width() const { return width_; }
  std::uint32_t height() const { return height_; }
  /// RGBA in sRGB, row by row.
  std::vector<std::uint8_t> pixels() const;
  Sheet sheet() const { return sheet_; }
  void setSheet(Sheet sheet);
  /// Pixel art: enlarged, its pixels stay squares, and are not blurred.
  bool isSharp() const { return isSharp_; }
  void setSharp(bool isSharp) { isSharp_ = isSharp; }

  /// Whether it has the same cells and pixels, or was made from the same JPEG file: two decoders
  /// may give that file slightly different pixels.
  bool looksLike(const Texture& other) const;
  bool operator==(const Texture&) const = default;

 private:
  std::string name_;
  detail::SharedData<std::uint8_t> png_;
  std::uint32_t width_ = 0;
  std::uint32_t height_ = 0;
  Sheet sheet_;
  bool isSharp_ = false;
};

/// A sound, as plain samples of one channel, so that no viewer decodes a stranger's file.
class Clip {
 public:
  static constexpr std::uint32_t leastRate = 8000;
  static constexpr std::uint32_t mostRate = 96'000;
  static constexpr std::size_t maxSamples = std::size_t{1} << 21;

  Clip(std::string name, std::uint32_t rate, std::vector<std::int16_t> samples);
  /// From a WAV, FLAC, Ogg Vorbis, Opus or MP3 file. To call it, link tickwire::audio.
  static Clip decode(std::string name, std::span<const std::uint8_t> file);

  const std::string& name() const { return name_; }
  /// Samples a second.
  std::uint32_t rate() const { return rate_; }
  std::span<const std::int16_t> samples() const { return samples_.get(); }

  bool operator==(const Clip&) const = default;

 private:
  std::string name_;
  std::uint32_t rate_;
  detail::SharedData<std::int16_t> samples_;
};

/// A file of a game's ASSETS folder that stays with the game: no viewer or recording gets it.
struct AssetFile {
  /// Of all plain files together. The largest are left out until the rest fit.
  static constexpr std::size_t maxBytes = std::size_t{16} << 20;

  enum class Form { plain, leftOut, tiledMap };

  std::string name{};
  detail::SharedData<char> contents{};
  Form form = Form::plain;
};

}  // namespace tickwire
