#pragma once

#include <optional>
#include <vector>

#include "picture/Surface.hpp"

namespace tickwire::viewer {

/// Packs small bitmaps in rows on a few images, so that one call can draw any of them.
class Atlas {
 public:
  struct Place {
    ImageId page;
    Vec2i corner;
  };

  explicit Atlas(Surface& surface) : surface_(surface) {}
  Atlas(const Atlas&) = delete;
  Atlas& operator=(const Atlas&) = delete;
  ~Atlas() { clear(); }

  /// Nothing if the driver refuses a new page.
  std::optional<Place> add(const Bitmap& bitmap);
  /// Of all pages.
  std::size_t pixels() const { return pixels_; }
  void clear();

 private:
  Surface& surface_;
  std::vector<ImageId> pages_;
  std::size_t pixels_ = 0;
  /// Of the last page: its size, and the part of its lowest row that is taken.
  Vec2i size_;
  RectI row_;
};

}  // namespace tickwire::viewer
