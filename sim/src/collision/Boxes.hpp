#pragma once

#include <array>

#include <tickwire/sim/Geometry.hpp>

#include "collision/Pairs.hpp"

namespace tickwire {

/// Boxes in columns, so that loops over them vectorise.
struct Boxes {
  std::vector<Word> left, top, right, bottom;

  std::size_t size() const { return left.size(); }
  void resize(std::size_t count) {
    for (auto* column : {&left, &top, &right, &bottom}) column->resize(count);
  }
  Box operator[](std::size_t place) const {
    return fromWords<Box>({left[place], top[place], right[place], bottom[place]});
  }
  void set(std::size_t place, const Box& box) {
    left[place] = box.min.x.raw();
    top[place] = box.min.y.raw();
    right[place] = box.max.x.raw();
    bottom[place] = box.max.y.raw();
  }
};

/// How far `high` lies beyond `low`; zero if it does not.
inline std::uint32_t gap(Word low, Word high) {
  return static_cast<std::uint32_t>(std::max(low, high)) - static_cast<std::uint32_t>(low);
}

/// `measure(i)` for a few `i` from all over a list, least first. Unlike a mean, one from the middle
/// is not swayed by a few huge boxes.
template <class Measure>
std::array<std::uint32_t, 8> sample(std::size_t count, Measure measure) {
  std::array<std::uint32_t, 8> measures{};
  for (std::size_t i = 0; i < measures.size(); ++i)
    measures[i] = measure((2 * i + 1) * count / (2 * measures.size()));
  std::ranges::sort(measures);
  return measures;
}

}  // namespace tickwire
