#pragma once

#include <string>
#include <vector>

#include "picture/Figures.hpp"
#include "picture/Lettering.hpp"

namespace tickwire::viewer {

/// Figures and text on a surface, in pixels. Later ones cover earlier ones.
class Canvas {
 public:
  explicit Canvas(Surface& surface);
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;

  Surface& surface() const { return surface_; }
  RectI bounds() const { return {{}, surface_.size()}; }

  /// Starts a picture, all black.
  void clear();
  /// Until `end`, nothing is drawn outside `clip`.
  void begin(RectI clip);
  void end() { batches_.flush(); }

  /// Paints all of the clip. For a large area this is much cheaper than `fill`.
  void cover(Color color);
  void draw(const Figure& figure);
  void fill(RectF box, Color color);
  /// Returns the width.
  float write(std::string_view text, const Label& label) { return lettering_.write(text, label).x; }
  Vec2f measure(std::string_view text, const Label& label) {
    return lettering_.measure(text, label);
  }
  /// As much of the text as fits, ending in "…" if that is not all.
  std::string shorten(std::string_view text, float height, float width);
  /// Breaks the text at its newlines, and where lines would be too wide: at spaces if it can.
  std::vector<std::string_view> wrap(std::string_view text, float height, float width,
                                     const Face& face = {});

 private:
  Surface& surface_;
  Batches batches_;
  Lettering lettering_;
};

}  // namespace tickwire::viewer
