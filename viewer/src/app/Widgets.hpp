#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/Captions.hpp"
#include "app/Window.hpp"
#include "picture/Event.hpp"

// The parts that screens are made of.
namespace tickwire::viewer {

namespace palette {
inline constexpr Color backdrop = rgb(0x10141c);
inline constexpr Color bar = rgb(0x1a202c);
inline constexpr Color raised = rgb(0x252d3d);
inline constexpr Color track = rgb(0x364058);
inline constexpr Color quiet = rgb(0x8a97b0);
inline constexpr Color text = rgb(0xdfe5f0);
inline constexpr Color accent = rgb(0x6f9bff);
inline constexpr Color warning = rgb(0xf2cc60);
}  // namespace palette

/// The height of text at a zoom of 1.
inline constexpr float textHeight = 13;

/// Draws the status in the window's lowest row, and the rest over its scene.
class DrawnCaptions : public Captions {
 public:
  explicit DrawnCaptions(Window& window) : window_(window) {}

  void status(const Status& status, std::span<const std::string> keys) override;
  void notice(std::string_view headline, std::string_view detail) override;
  int panel(const Panel& panel, const PanelStyle& style) override;

 private:
  Window& window_;
};

/// How far a turn of the wheel moves a list toward its end.
int linesScrolled(WheelTurned wheel);

}  // namespace tickwire::viewer
