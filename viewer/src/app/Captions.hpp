#pragma once

#include <span>
#include <string>
#include <string_view>

#include "app/Words.hpp"
#include "picture/Lettering.hpp"

namespace tickwire::viewer {

struct PanelStyle {
  Align side = Align::right;
  /// Where it starts, if not all lines fit.
  int firstLine = 0;
  /// Narrow and translucent, so that one can play on behind it.
  bool isSlight = false;
};

/// Where the words around a scene go. They are given anew for each picture.
class Captions {
 public:
  virtual ~Captions() = default;

  /// The hints for the window's own `keys` always show.
  virtual void status(const Status& status, std::span<const std::string> keys) = 0;
  /// Dims the scene, and says something in its middle.
  virtual void notice(std::string_view headline, std::string_view detail) = 0;
  /// Returns the line that it did start at.
  virtual int panel(const Panel& panel, const PanelStyle& style) = 0;
};

}  // namespace tickwire::viewer
