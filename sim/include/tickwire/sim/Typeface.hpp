#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace tickwire {

/// Typeface number N is Stage::typefaces[N - 1]. With none, a viewer uses its own font.
enum class TypefaceId : std::uint32_t { none };

/// A game's own font, as plain outlines, so that no viewer parses a stranger's font file. It is
/// valid once made, and copies share their data.
class Typeface {
 public:
  /// Lengths are in these parts of the text's height, from the pen on the baseline. y grows down.
  static constexpr int unitsPerHeight = 2048;
  static constexpr int farthest = 4 * unitsPerHeight;
  static constexpr std::size_t maxPointsInLetter = 4096;

  struct Point {
    std::int16_t x = 0;
    std::int16_t y = 0;
    /// It pulls the outline, as a quadratic curve, between its neighbours, which do not.
    bool isControl = false;
    bool operator==(const Point&) const = default;
  };
  /// Closed, and its first point is no control. A hole runs the other way round.
  using Contour = std::vector<Point>;
  struct Letter {
    std::int16_t advance = 0;
    std::vector<Contour> contours{};
    /// What is added to the advance before certain letters.
    std::map<char32_t, std::int16_t> kerning{};
    bool operator==(const Letter&) const = default;
  };
  using Letters = std::map<char32_t, Letter>;

  Typeface(const std::string& name, const Letters& letters);
  /// From what bytes() gave.
  Typeface(std::string name, std::span<const std::uint8_t> bytes);

  const std::string& name() const { return name_; }
  std::span<const std::uint8_t> bytes() const { return *bytes_; }
  Letters letters() const;

  bool operator==(const Typeface& other) const;

 private:
  std::string name_;
  std::shared_ptr<const std::vector<std::uint8_t>> bytes_;
};

}  // namespace tickwire
