#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <tickwire/sim/Input.hpp>
#include <tickwire/sim/Sprite.hpp>

namespace tickwire {

/// A PNG image that is known to decode. Copies share the bytes.
class Texture {
 public:
  static constexpr std::size_t maxBytes = std::size_t{4} << 20;
  static constexpr std::uint32_t maxSide = 2048;

  /// Throws if `png` is broken or too large. The name is a label, never a path to open.
  Texture(std::string name, std::span<const std::uint8_t> png);

  const std::string& name() const { return name_; }
  std::span<const std::uint8_t> png() const { return *png_; }
  std::uint32_t width() const { return width_; }
  std::uint32_t height() const { return height_; }
  /// RGBA, row by row.
  std::vector<std::uint8_t> pixels() const;

  bool operator==(const Texture& other) const {
    return name_ == other.name_ && *png_ == *other.png_;
  }

 private:
  std::string name_;
  std::shared_ptr<const std::vector<std::uint8_t>> png_;
  std::uint32_t width_ = 0;
  std::uint32_t height_ = 0;
};

/// What stays the same for a whole match. With it and frames, a viewer needs no game code.
struct Stage {
  static constexpr int maxTickRate = 240;
  static constexpr std::size_t maxTextures = 64;
  /// Of all textures together.
  static constexpr std::size_t maxTextureBytes = std::size_t{8} << 20;
  static constexpr std::size_t maxTexturePixels = std::size_t{16} << 20;

  /// The world reaches from {0, 0} to here.
  Vec2 size{800, 600};
  Color background = Color::black;
  /// Ticks a second.
  int tickRate = 60;
  /// From 0 to maxSeats.
  std::uint32_t seats = 0;
  Controls controls{};
  std::vector<Texture> textures{};

  /// Throws, naming the limit, unless all are kept.
  void validate() const;
  bool operator==(const Stage&) const = default;
};

}  // namespace tickwire
