#pragma once

#include <span>
#include <string>
#include <vector>

#include <tickwire/sim/Input.hpp>

#include "window/Window.hpp"

// The parts that screens are made of.
namespace tickwire::viewer {

namespace palette {
inline constexpr Color bar = rgb(0x1a202c);
inline constexpr Color panel = rgb(0x1a202c, 0xf8);
inline constexpr Color track = rgb(0x364058);
inline constexpr Color quiet = rgb(0x8a97b0);
inline constexpr Color text = rgb(0xdfe5f0);
inline constexpr Color accent = rgb(0x6f9bff);
inline constexpr Color warning = rgb(0xf2cc60);
}  // namespace palette

/// The height of text at a zoom of 1.
inline constexpr float textHeight = 13;

/// On standard output, at once, and with only what is fit to show.
void printLine(std::string_view text);

struct Status {
  std::string text{};
  bool isWarning = false;
  /// At the right, as many as fit.
  std::vector<std::string> hints{};
};

/// In the window's lowest row.
void drawStatus(Window& window, const Status& status);

/// Such as "↑/W Move up", for each control.
std::vector<std::string> hintsFor(const Controls& controls);
/// For two at one keyboard: whose keys are whose, then those that they share.
std::vector<std::string> hintsForTwo(Controls controls);

/// Dims the scene, and says something in its middle. `detail` is broken into lines.
void drawNotice(Window& window, std::string_view headline, std::string_view detail);

/// Names and values in two columns, over one side of the scene.
struct Panel {
  struct Line {
    std::string name;
    std::string value;
    bool operator==(const Line&) const = default;
  };

  std::string title{};
  std::vector<Line> lines{};
};

/// Starts at line `first`, if not all fit. Returns the line that it did start at.
int drawPanel(Window& window, const Panel& panel, Align side, int first = 0);

}  // namespace tickwire::viewer
