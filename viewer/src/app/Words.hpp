#pragma once

#include <string>
#include <vector>

// What a screen says around its scene.
namespace tickwire::viewer {

/// The line at the bottom of the window.
struct Status {
  std::string text{};
  bool isWarning = false;
  /// At the right, as many as fit.
  std::vector<std::string> hints{};
  /// After the text, cut to the room that the hints leave.
  std::string aside{};
  bool operator==(const Status&) const = default;
};

/// Names and values in two columns, over one side of the scene.
struct Panel {
  /// With no value, it is a heading.
  struct Line {
    std::string name{};
    std::string value{};
  };

  std::string title{};
  std::vector<Line> lines{};

  /// Adds another panel's lines under its title.
  Panel& append(const Panel& section) {
    if (section.lines.empty()) return *this;
    if (lines.empty()) {
      title = section.title;
    } else {
      lines.push_back({});
      lines.push_back({section.title});
    }
    lines.insert(lines.end(), section.lines.begin(), section.lines.end());
    return *this;
  }
};

}  // namespace tickwire::viewer
