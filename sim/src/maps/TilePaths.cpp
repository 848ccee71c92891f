#include <tickwire/sim/TilePaths.hpp>

#include <algorithm>
#include <limits>
#include <memory>
#include <queue>

#include <fmt/format.h>

namespace tickwire {
namespace {

/// A*, which with no goal to aim at is Dijkstra's search.
class PathSearch {
 public:
  PathSearch(const TileMap& map, const TilePathRules& rules, std::optional<GridCell> aim)
      : map_(map),
        rules_(rules),
        aim_(aim),
        limit_(rules.limit ? *rules.limit * straight : unreached - 1),
        pagesAcross_(pagesFor(map.columns())),
        pages_(pagesAcross_ * pagesFor(map.rows())) {}

  std::optional<TilePath> run(GridCell from, const std::function<bool(GridCell)>& isGoal) {
    if (!map_.contains(from)) return {};
    reach(from, {}, 0);
    while (!open_.empty()) {
      const Lead lead = open_.top();
      open_.pop();
      const Cost spent = lead.estimate - lead.rest;
      if (spent != nodeAt(lead.cell).spent) continue;
      if (isGoal(lead.cell)) return trace(from, lead.cell);
      expand(lead.cell, spent);
    }
    return {};
  }

 private:
  using Cost = std::int64_t;
  static constexpr Cost straight = 5;
  static constexpr Cost slanted = 7;
  static constexpr Cost unreached = std::numeric_limits<Cost>::max();
  static constexpr std::size_t pageSide = 16;

  struct Node {
    Cost spent = unreached;
    /// Below 0 until the rules have been asked.
    int cost = -1;
    std::int8_t stepX = 0;
    std::int8_t stepY = 0;
  };
  using Page = std::array<Node, pageSide * pageSide>;

  /// No two are equal, so every library's heap gives them in one order.
  struct Lead {
    Cost estimate;
    Cost rest;
    std::uint32_t order;
    GridCell cell;
    bool operator<(const Lead& other) const {
      return std::tie(other.estimate, other.rest, other.order) < std::tie(estimate, rest, order);
    }
  };

  static std::size_t pagesFor(int cells) {
    return (static_cast<std::size_t>(cells) + pageSide - 1) / pageSide;
  }

  Node& nodeAt(GridCell cell) {
    const auto column = static_cast<std::size_t>(cell.column);
    const auto row = static_cast<std::size_t>(cell.row);
    std::unique_ptr<Page>& page = pages_[row / pageSide * pagesAcross_ + column / pageSide];
    if (!page) page = std::make_unique<Page>();
    return (*page)[row % pageSide * pageSide + column % pageSide];
  }

  int costOf(GridCell cell) {
    if (!map_.contains(cell)) return 0;
    if (!rules_.cost) return map_.isOpen(cell) ? 1 : 0;
    int& cost = nodeAt(cell).cost;
    if (cost >= 0) return cost;
    cost = rules_.cost(cell);
    if (cost >= 0 && cost <= TilePathRules::maxCost) return cost;
    throw Error(fmt::format("column {}, row {} costs {}: give 1 to {}, or 0 if it is closed",
                            cell.column, cell.row, cost, TilePathRules::maxCost));
  }

  /// No way from here costs less.
  Cost restFrom(GridCell cell) const {
    if (!aim_) return 0;
    const Cost across = std::abs(aim_->column - cell.column), down = std::abs(aim_->row - cell.row);
    const Cost saved = rules_.diagonals ? (2 * straight - slanted) * std::min(across, down) : 0;
    return straight * (across + down) - saved;
  }

  void reach(GridCell cell, GridCell step, Cost spent) {
    Node& node = nodeAt(cell);
    const Cost rest = restFrom(cell);
    if (spent >= node.spent || spent + rest > limit_) return;
    node = {spent, node.cost, static_cast<std::int8_t>(step.column),
            static_cast<std::int8_t>(step.row)};
    open_.push({spent + rest, rest, pushed_++, cell});
  }

  void expand(GridCell cell, Cost spent) {
    std::array<bool, gridSides.size()> isFree{};
    for (std::size_t side = 0; side < gridSides.size(); ++side) {
      const int cost = costOf(cell + gridSides[side]);
      isFree[side] = cost != 0;
      if (cost != 0) reach(cell + gridSides[side], gridSides[side], spent + straight * cost);
    }
    for (std::size_t side = 0; rules_.diagonals && side < gridSides.size(); ++side) {
      const std::size_t next = (side + 1) % gridSides.size();
      const GridCell step = gridSides[side] + gridSides[next];
      const int cost = isFree[side] && isFree[next] ? costOf(cell + step) : 0;
      if (cost != 0) reach(cell + step, step, spent + slanted * cost);
    }
  }

  TilePath trace(GridCell from, GridCell cell) {
    TilePath path;
    while (cell != from) {
      path.push_back(cell);
      const Node& node = nodeAt(cell);
      cell = cell - GridCell{node.stepX, node.stepY};
    }
    std::ranges::reverse(path);
    return path;
  }

  const TileMap& map_;
  const TilePathRules& rules_;
  std::optional<GridCell> aim_;
  Cost limit_;
  std::size_t pagesAcross_;
  /// Made as the search comes to them.
  std::vector<std::unique_ptr<Page>> pages_;
  std::priority_queue<Lead> open_;
  std::uint32_t pushed_ = 0;
};

}  // namespace

std::optional<TilePath> findPath(const TileMap& map, GridCell from, GridCell to,
                                 const TilePathRules& rules) {
  // Else all that can be reached would be searched in vain.
  if (!map.contains(to) || (!rules.cost && to != from && !map.isOpen(to))) return {};
  return PathSearch{map, rules, to}.run(from, [to](GridCell cell) { return cell == to; });
}

std::optional<TilePath> findPath(const TileMap& map, GridCell from,
                                 const std::function<bool(GridCell)>& isGoal,
                                 const TilePathRules& rules) {
  return PathSearch{map, rules, {}}.run(from, isGoal);
}

}  // namespace tickwire
