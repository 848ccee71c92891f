#include <tickwire/kit/Paint.hpp>

#include <fmt/format.h>

#include "drawing/AssetLimits.hpp"

namespace tickwire::kit {

Texture paint(std::string name, int width, int height, Sheet sheet, const Brush& brush) {
  const auto isSide = [](std::int64_t count) { return count >= 1 && count <= Texture::maxSide; };
  if (!isSide(width) || !isSide(height) || !isSide(sheet.columns) || !isSide(sheet.rows)) {
    throw Error(
        fmt::format("texture {:?} cannot have {} by {} cells of {} by {}: a side is 1 to {}", name,
                    sheet.columns, sheet.rows, width, height, Texture::maxSide));
  }
  const std::uint32_t across = sheet.columns * static_cast<std::uint32_t>(width);
  requireTextureFits(name, across, sheet.rows * static_cast<std::uint32_t>(height), 0);
  const auto shareOf = [](int pixel, int side) { return Fixed{2 * pixel + 1} / side - 1; };
  std::vector<Color> pixels;
  for (std::uint32_t first = 0; first < sheet.cells(); first += sheet.columns) {
    for (int y = 0; y < height; ++y) {
      for (std::uint32_t cell = first; cell < first + sheet.columns; ++cell) {
        for (int x = 0; x < width; ++x) {
          pixels.push_back(brush({shareOf(x, width), shareOf(y, height)}, cell));
        }
      }
    }
  }
  Texture texture = Texture::fromPixels(std::move(name), across, pixels);
  texture.setSheet(sheet);
  return texture;
}

std::uint8_t alphaOf(Fixed share) {
  return static_cast<std::uint8_t>((clamp(share, 0, 1) * 255).round());
}

Color over(Color bottom, Color top, Fixed share) {
  const auto byteOf = [](Color color, int shift) {
    return static_cast<std::uint32_t>(color) >> shift & 0xffU;
  };
  // The weights are 255ths of 255ths.
  const std::uint32_t above = byteOf(top, 0) * alphaOf(share);
  const std::uint32_t below = byteOf(bottom, 0) * (255 * 255 - above) / 255;
  const std::uint32_t both = above + below;
  // What is clear keeps a hue, so that smoothing leaves no dark fringe.
  if (both == 0) return bottom == Color::clear ? faded(top, 0) : bottom;
  std::uint32_t mixed = (both + 127) / 255;
  for (const int shift : {8, 16, 24}) {
    mixed |= (byteOf(top, shift) * above + byteOf(bottom, shift) * below) / both << shift;
  }
  return Color{mixed};
}

Fixed depthInBox(Vec2 point, Vec2 reach, Fixed radius) {
  const Vec2 past{abs(point.x) - reach.x + radius, abs(point.y) - reach.y + radius};
  return radius - (past.x > 0 && past.y > 0 ? length(past) : max(past.x, past.y));
}

}  // namespace tickwire::kit
