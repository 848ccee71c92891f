#pragma once

#include <memory>
#include <vector>

#include "picture/Surface.hpp"

namespace tickwire::viewer {

/// A texture, for as long as a surface holds it, with copies of half the size, a quarter and so on.
/// A driver's mipmaps would mix a sheet's cells, so here each cell is shrunk by itself.
class Image {
 public:
  /// Throws if the driver refuses it.
  Image(Surface& surface, const Texture& source);

  /// The copy whose cells suit a figure of this many pixels.
  ImageId levelFor(Vec2f size) const;
  std::uint32_t cells() const { return cells_; }
  bool isSharp() const { return isSharp_; }

 private:
  struct Level {
    Level(Surface& holder, ImageId image, Vec2f least)
        : surface(holder), id(image), smallest(least) {}
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { surface.release(id); }

    Surface& surface;
    ImageId id;
    /// Filtering would skip texels in a figure that is smaller.
    Vec2f smallest;
  };

  std::vector<std::unique_ptr<Level>> levels_;
  std::uint32_t cells_;
  bool isSharp_;
};

}  // namespace tickwire::viewer
