#include "drawing/Batches.hpp"

#include <algorithm>
#include <numeric>

namespace tickwire::viewer {
namespace {

constexpr std::size_t corners = std::tuple_size_v<Quad>;
constexpr std::size_t mostQuads = 8192;
/// Bounds the search for a quad's batch.
constexpr std::size_t mostBatches = 512;

}  // namespace

void Batches::setClip(sf::FloatRect clip) {
  flush();
  clip_ = clip;
}

void Batches::add(Ink ink, const Quad& quad) {
  sf::Vector2f least = quad[0].position;
  sf::Vector2f most = least;
  for (const sf::Vertex& corner : quad) {
    least = {std::min(least.x, corner.position.x), std::min(least.y, corner.position.y)};
    most = {std::max(most.x, corner.position.x), std::max(most.y, corner.position.y)};
  }
  if (!clip_.intersects({least, most - least})) return;
  if (batchOf_.size() == mostQuads || inks_.size() == mostBatches) flush();
  if (inks_.empty()) inks_.push_back(ink);
  // The grid starts as all of batch 0, so a scene of one ink never needs it.
  batchOf_.push_back(inks_.size() == 1 && inks_[0] == ink ? 0 : place(ink, least, most));
  vertices_.insert(vertices_.end(), quad.begin(), quad.end());
}

Batches::Number Batches::place(Ink ink, sf::Vector2f least, sf::Vector2f most) {
  const auto cell = [](float offset, float length) {
    return static_cast<std::size_t>(std::clamp(offset / length * gridSide, 0.F, gridSide - 1.F));
  };
  const auto between = [&](auto& cells, float from, float to, float start, float length) {
    const std::size_t first = cell(from - start, length);
    return std::span{cells}.subspan(first, cell(to - start, length) - first + 1);
  };
  const auto rows = between(cover_, least.y, most.y, clip_.top, clip_.height);
  const auto within = [&](auto& row) {
    return between(row, least.x, most.x, clip_.left, clip_.width);
  };

  Number batch = 0;
  for (auto& row : rows) batch = std::max(batch, std::ranges::max(within(row)));
  while (batch < inks_.size() && inks_[batch] != ink) ++batch;
  if (batch == inks_.size()) inks_.push_back(ink);
  for (auto& row : rows) std::ranges::fill(within(row), batch);
  return batch;
}

void Batches::flush() {
  if (inks_.size() == 1) painter_(inks_[0], vertices_);
  if (inks_.size() > 1) {
    // A counting sort. Each batch's `next` runs from its start to its end.
    std::vector<std::size_t> next(inks_.size());
    for (const Number batch : batchOf_) next[batch] += corners;
    std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{});
    sorted_.resize(vertices_.size());
    for (std::size_t quad = 0; quad < batchOf_.size(); ++quad) {
      std::copy_n(&vertices_[quad * corners], corners, &sorted_[next[batchOf_[quad]]]);
      next[batchOf_[quad]] += corners;
    }
    for (std::size_t batch = 0, start = 0; batch < inks_.size(); start = next[batch++]) {
      painter_(inks_[batch], std::span{sorted_}.subspan(start, next[batch] - start));
    }
    cover_ = {};
  }
  inks_.clear();
  vertices_.clear();
  batchOf_.clear();
}

}  // namespace tickwire::viewer
