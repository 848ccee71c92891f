#include "collision/Sieve.hpp"

#include <tickwire/sim/detail/Vectorised.hpp>

namespace tickwire {

const Places& Sieve::near(const Boxes& boxes, const Places& few, const Places& many) {
  const auto longerSide = [&](std::size_t place) {
    return std::max(gap(boxes.left[place], boxes.right[place]),
                    gap(boxes.top[place], boxes.bottom[place]));
  };
  const auto sidesOf = [&](const Places& places) {
    return sample(places.size(),
                  [&](std::size_t i) { return std::min(longerSide(places[i]), 1U << 30); });
  };
  // A box with a side longer than this is kept, wherever it is.
  const std::uint32_t reach = std::bit_ceil(sidesOf(many)[6]);
  const auto cellBits = std::bit_width(std::max(reach, sidesOf(few)[4]) / 2);
  const auto sideBits = (std::bit_width(std::max(32 * few.size(), many.size())) + 1) / 2;
  const std::uint32_t side = 1U << sideBits;
  const auto cellAt = [=](auto column, auto row) {
    return (static_cast<std::uint32_t>(row) & (side - 1)) << sideBits |
           (static_cast<std::uint32_t>(column) & (side - 1));
  };

  const std::uint32_t anywhere = side * side;
  cells_.assign(anywhere + 1, 0);
  std::uint8_t* cells = cells_.data();
  cells[anywhere] = 1;
  std::int64_t budget = anywhere;
  for (const Place place : few) {
    const auto range = [&](std::int64_t low, std::int64_t high) {
      const std::int64_t first = (low - reach) >> cellBits;
      return std::pair{first, std::min((std::max(low, high) >> cellBits) + 1, first + side)};
    };
    const auto [left, right] = range(boxes.left[place], boxes.right[place]);
    const auto [top, bottom] = range(boxes.top[place], boxes.bottom[place]);
    budget -= (right - left) * (bottom - top);
    if (budget < 0) return kept_ = many;
    for (std::int64_t row = top; row < bottom; ++row) {
      for (std::int64_t column = left; column < right; ++column) cells[cellAt(column, row)] = 1;
    }
  }

  cellOfBox_.resize(boxes.size());
  detail::vectorised(
      [=, &boxes](std::uint32_t* cellOf) {
        for (std::size_t i = 0; i < boxes.size(); ++i) {
          const std::uint32_t cell = cellAt(boxes.left[i] >> cellBits, boxes.top[i] >> cellBits);
          cellOf[i] = std::min(cell | -std::uint32_t{longerSide(i) > reach}, anywhere);
        }
      },
      cellOfBox_.data());
  select(many, kept_,
         [=, cellOf = cellOfBox_.data()](Place place) { return cells[cellOf[place]] != 0; });
  return kept_;
}

}  // namespace tickwire
