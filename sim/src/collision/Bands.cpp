#include "collision/Bands.hpp"

#include <limits>

#include <tickwire/sim/detail/Vectorised.hpp>

namespace tickwire {
namespace {

constexpr Word highest = std::numeric_limits<Word>::max();

int bitsOf(std::uint64_t value) { return static_cast<int>(std::bit_width(value)); }

struct Survey {
  Word left = highest, top = highest, right = -highest - 1, bottom = -highest - 1;
  std::uint64_t heights = 0;
  /// One less than the least width above zero.
  std::uint32_t narrowest = ~0U;
  std::uint32_t anyFlat = 0;
};

Survey survey(const Boxes& boxes, Survey before) {
  return detail::vectorised([&] {
    auto [left, top, right, bottom, heights, narrowest, anyFlat] = before;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      const Word x = boxes.left[i], y = boxes.top[i];
      left = x < left ? x : left;
      right = x > right ? x : right;
      top = y < top ? y : top;
      bottom = y > bottom ? y : bottom;
      heights += gap(y, boxes.bottom[i]);
      const std::uint32_t width = gap(x, boxes.right[i]);
      narrowest = width - 1 < narrowest ? width - 1 : narrowest;
      anyFlat |= width == 0 ? 1 : 0;
    }
    return Survey{left, top, right, bottom, heights, narrowest, anyFlat};
  });
}

}  // namespace

Bands::Bands(const Boxes& some, const Boxes& others) {
  const Survey all = survey(others, survey(some, {}));
  left_ = all.left;
  top_ = all.top;
  width_ = gap(all.left, all.right);
  height_ = gap(all.top, all.bottom);
  // A few mean heights, so that most boxes lie in one band.
  const std::uint64_t bandHeight = 4 * all.heights / (some.size() + others.size());
  bandShift_ = std::clamp(bitsOf(bandHeight), std::max(bitsOf(height_) - 14, 0), 31);
  const int bandBits = bitsOf(height_ >> bandShift_);
  const Boxes& most = some.size() > others.size() ? some : others;
  const std::uint32_t usualWidth =
      sample(most.size(), [&](std::size_t i) { return gap(most.left[i], most.right[i]); })[3];
  // Cells are no wider than a few of the narrowest boxes, so that a crowd of those is told apart.
  const int widthBits = std::min(bitsOf(usualWidth) - 1, bitsOf(all.narrowest) + 2);
  flatBit_ = all.anyFlat;
  cellShift_ = std::max({widthBits, bitsOf(width_) + bandBits - 29, 0});
  cellBits_ = bitsOf(width_ >> cellShift_) + static_cast<int>(flatBit_);
  keyBits_ = bandBits + cellBits_;
}

void Dealt::listEntries(const Boxes& from, const Bands& bands) {
  firstKeys_.resize(from.size());
  moreBands_.resize(from.size());
  count = from.size() + detail::vectorised(
                            [&from, bands](std::uint32_t* firstKeys, std::uint32_t* moreBands) {
                              std::uint32_t more = 0;
                              for (std::size_t i = 0; i < from.size(); ++i) {
                                const std::uint32_t band = bands.bandAt(from.top[i]);
                                firstKeys[i] = bands.keyOf(band, from.left[i], from.right[i]);
                                more += moreBands[i] =
                                    std::max(band, bands.bandAt(from.bottom[i])) - band;
                              }
                              return more;
                            },
                            firstKeys_.data(), moreBands_.data());

  entries_.resize(count + 1);
  Pair* next = entries_.data();
  const std::uint32_t below = bands.keysInBand();
  for (Place box = 0, end = static_cast<Place>(from.size()); box < end; ++box) {
    const std::uint32_t key = firstKeys_[box], more = moreBands_[box];
    // Two are written and one or both kept, since a branch on that would often be mispredicted.
    next[0] = {key, box};
    next[1] = {key + below, box};
    if (more > 1) [[unlikely]] {
      for (std::uint32_t i = 2; i <= more; ++i) next[i] = {key + i * below, box};
    }
    next += 1 + more;
  }
  entries_.pop_back();
}

void Dealt::deal(const Boxes& from, const Places& names, const Bands& bands) {
  listEntries(from, bands);
  sorter_.sortBy<&Pair::first>(entries_, bands.keyBits());
  boxes.resize(count + padding);
  keys.resize(count + padding);
  places.resize(count);
  detail::vectorised(
      [&, size = count, entries = entries_.data()](Word* left, Word* top, Word* right, Word* bottom,
                                                   Word* key, Place* place) {
        for (std::size_t i = 0; i < size; ++i) {
          const Place box = entries[i].second;
          left[i] = from.left[box];
          top[i] = from.top[box];
          right[i] = from.right[box];
          bottom[i] = from.bottom[box];
          key[i] = static_cast<Word>(entries[i].first);
          place[i] = names[box];
        }
      },
      boxes.left.data(), boxes.top.data(), boxes.right.data(), boxes.bottom.data(), keys.data(),
      places.data());
  std::fill_n(&keys[count], padding, highest);
}

}  // namespace tickwire
