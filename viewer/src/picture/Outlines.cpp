#include "picture/Outlines.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tickwire::viewer {
namespace {

Vec2f inPixels(Typeface::Point point, unsigned size) {
  return Vec2f{Xy{point.x, point.y}} * (static_cast<float>(size) / Typeface::unitsPerHeight);
}

/// Keeps for each pixel how much more of it is covered than of its left neighbour. A few lines scan
/// each row, and an edge changes the cover where it crosses one.
class Coverage {
 public:
  explicit Coverage(Vec2i size)
      : size_(size), steps_(static_cast<std::size_t>((size.x + 1) * size.y)) {}

  void addEdge(Vec2f from, Vec2f to) {
    const float weight = (to.y > from.y ? 1.F : -1.F) / scans;
    if (from.y > to.y) std::swap(from, to);
    const auto firstScanFrom = [&](float y) {
      return std::clamp(static_cast<int>(std::ceil(y * scans - 0.5F)), 0, size_.y * scans);
    };
    for (int scan = firstScanFrom(from.y); scan < firstScanFrom(to.y); ++scan) {
      const float share = ((static_cast<float>(scan) + 0.5F) / scans - from.y) / (to.y - from.y);
      const float x =
          std::clamp(std::lerp(from.x, to.x, share), 0.F, static_cast<float>(size_.x - 1));
      const int index = scan / scans * (size_.x + 1) + static_cast<int>(x);
      const float late = x - std::floor(x);
      steps_[static_cast<std::size_t>(index)] += weight * (1 - late);
      steps_[static_cast<std::size_t>(index) + 1] += weight * late;
    }
  }

  void addCurve(Vec2f from, Vec2f control, Vec2f to) {
    const Vec2f bend = from + to - control * 2;
    // So many that none strays by more than a sixteenth of a pixel.
    const int pieces = 1 + static_cast<int>(2 * std::sqrt(std::hypot(bend.x, bend.y)));
    Vec2f last = from;
    for (int piece = 1; piece < pieces; ++piece) {
      const float t = static_cast<float>(piece) / static_cast<float>(pieces);
      const Vec2f next = from + (control - from) * (2 * t) + bend * (t * t);
      addEdge(std::exchange(last, next), next);
    }
    addEdge(last, to);
  }

  Bitmap bitmap() const {
    Bitmap white{size_};
    auto step = steps_.begin();
    for (int row = 0; row < size_.y; ++row, ++step) {
      float cover = 0;
      for (int column = 0; column < size_.x; ++column) {
        cover += *step++;
        const float level = std::round(255 * std::min(std::abs(cover), 1.F));
        white.rgba.insert(white.rgba.end(), 4, static_cast<std::uint8_t>(level));
      }
    }
    return white;
  }

 private:
  static constexpr int scans = 8;

  Vec2i size_;
  std::vector<float> steps_;
};

}  // namespace

RectI boundsOf(const Typeface::Letter& letter, unsigned size) {
  if (letter.contours.empty()) return {};
  Vec2f least = inPixels(letter.contours.front().front(), size);
  Vec2f most = least;
  for (const Typeface::Contour& contour : letter.contours) {
    for (const Typeface::Point point : contour) {
      const Vec2f place = inPixels(point, size);
      least = {std::min(least.x, place.x), std::min(least.y, place.y)};
      most = {std::max(most.x, place.x), std::max(most.y, place.y)};
    }
  }
  const Vec2i corner{Vec2f{std::floor(least.x) - 1, std::floor(least.y) - 1}};
  return {corner, Vec2i{Vec2f{std::ceil(most.x) + 1, std::ceil(most.y) + 1}} - corner};
}

Bitmap filled(const Typeface::Letter& letter, unsigned size) {
  const RectI bounds = boundsOf(letter, size);
  Coverage coverage{bounds.size()};
  for (const Typeface::Contour& contour : letter.contours) {
    const auto placeOf = [&](std::size_t index) {
      return inPixels(contour[index % contour.size()], size) - Vec2f{bounds.corner()};
    };
    for (std::size_t index = 0; index < contour.size(); ++index) {
      if (contour[index].isControl) {
        coverage.addCurve(placeOf(index - 1), placeOf(index), placeOf(index + 1));
      } else if (!contour[(index + 1) % contour.size()].isControl) {
        coverage.addEdge(placeOf(index), placeOf(index + 1));
      }
    }
  }
  return coverage.bitmap();
}

}  // namespace tickwire::viewer
