#pragma once

#include <tickwire/sim/Shapes.hpp>
#include <tickwire/sim/World.hpp>

#include "collision/Figure.hpp"

namespace tickwire {

/// As Box::around, but it stops at the ends of Fixed. It stays in 32 bits, so that it vectorises.
inline Box boxAround(Vec2 center, Vec2 size) {
  const auto ends = [](Word middle, Word reach) {
    constexpr Word least = Fixed::lowest().raw(), most = Fixed::highest().raw();
    return std::pair{std::max(middle, least + reach) - reach,
                     std::min(middle, most - reach) + reach};
  };
  const Vec2 reach = Box::reachOf(size);
  const auto [left, right] = ends(center.x.raw(), reach.x.raw());
  const auto [top, bottom] = ends(center.y.raw(), reach.y.raw());
  return fromWords<Box>({left, top, right, bottom});
}

inline Vec2 positionAt(const detail::SpriteStore& store, std::size_t row) {
  return store.columns.read<Vec2>(row, detail::SpriteStore::x);
}
inline Vec2 velocityAt(const detail::SpriteStore& store, std::size_t row) {
  return store.columns.read<Vec2>(row, detail::SpriteStore::velocityX);
}
inline Vec2 sizeAt(const detail::SpriteStore& store, std::size_t row) {
  return store.columns.read<Vec2>(row, detail::SpriteStore::width);
}
inline Box ownBoxAt(const detail::SpriteStore& store, std::size_t row) {
  return boxAround(positionAt(store, row), sizeAt(store, row));
}

/// What is solid of a sprite, in pieces: one figure, or the solid tiles that divide its box.
struct Body {
  Box box;
  const TileMap* tiles = nullptr;
  /// A tile map with a size of zero or less has no tiles, as it is drawn with none.
  bool isEmpty = false;
  /// Every piece is a whole box that is solid from all sides.
  bool isPlain = true;
  bool isRound = false;
  bool isOneWay = false;
  std::span<const Vec2> outline{};

  /// Of a tile map, its box.
  Figure figure() const {
    Figure whole = outline.empty() ? Figure{box, isRound} : Figure::polygon(box, outline);
    whole.isOneWay = isOneWay;
    return whole;
  }

  /// Calls `take(Box)` for plain pieces and `takeShaped(Figure)` for others, until one gives true,
  /// for at least those that overlap or touch `area`.
  template <class Take, class TakeShaped>
  bool anyPiece(const Box& area, Take take, TakeShaped takeShaped) const {
    if (isEmpty) return false;
    if (tiles == nullptr) return isPlain ? take(box) : takeShaped(figure());
    const Ruler columns{box, &Vec2::x, tiles->columns()}, rows{box, &Vec2::y, tiles->rows()};
    const int left = columns.before(area.min.x, 0), right = columns.before(area.max.x, 1);
    const int bottom = rows.before(area.max.y, 1);
    const std::span<const std::uint16_t> cells = tiles->tiles();
    const std::span<const TileTraits> kinds = tiles->kinds();
    for (int row = rows.before(area.min.y, 0); row <= bottom; ++row) {
      const std::uint16_t* line =
          &cells[static_cast<std::size_t>(row) * static_cast<std::size_t>(columns.count)];
      for (int column = left; column <= right; ++column) {
        const MapTile cell = MapTile::fromBits(line[column]);
        if (cell.isEmpty() || !kinds[static_cast<std::size_t>(cell.kind)].solid) continue;
        const Box tile{{columns.edge(column), rows.edge(row)},
                       {columns.edge(column + 1), rows.edge(row + 1)}};
        const std::optional<Figure> shaped = isPlain ? std::nullopt : shapeOf(tile, {column, row});
        if (shaped ? takeShaped(*shaped) : take(tile)) return true;
      }
    }
    return false;
  }
  /// For just the plain pieces.
  template <class Take>
  bool anyPiece(const Box& area, Take take) const {
    return anyPiece(area, take, [](const Figure& /*shaped*/) { return false; });
  }
  /// For all pieces alike.
  template <class Take>
  bool anyFigure(const Box& area, Take take) const {
    return anyPiece(area, [&](const Box& piece) { return take(Figure{piece}); }, take);
  }

  /// For just the plain pieces that overlap the area.
  template <class Take>
  bool anyOverlap(const Box& area, Take take) const {
    return box.overlaps(area) &&
           anyPiece(area, [&](const Box& piece) { return piece.overlaps(area) && take(piece); });
  }
  bool overlaps(const Box& area) const {
    return anyOverlap(area, [](const Box& /*piece*/) { return true; });
  }

 private:
  /// Nothing, for a plain tile.
  std::optional<Figure> shapeOf(const Box& tile, GridCell cell) const;

  /// Divides a side into tiles, with nothing left over.
  struct Ruler {
    Ruler(const Box& whole, Axis axis, int tileCount)
        : start(whole.min.*axis), length(extentOf(whole, axis)), count(tileCount) {}

    Fixed edge(int tile) const { return moved(start, length * tile / count); }
    /// The last tile that starts before a place, or the nearest.
    int before(Fixed place, Distance further) const {
      const Distance tile = ((fromTo(start, place) + further) * count - 1) / length;
      return static_cast<int>(std::clamp<Distance>(tile, 0, count - 1));
    }

    Fixed start;
    Distance length;
    int count;
  };
};

/// Reads what each sprite collides as. A kind of collider that is not declared costs nothing.
class Colliders {
 public:
  explicit Colliders(const World& world);

  /// Of the colliders whose boxes are not their sprites'.
  detail::Mask givenBits() const { return boxed_ | round_; }
  /// Whether each sprite is one plain box.
  bool areAllBoxes() const { return (tiled_ | shaped_) == 0; }
  bool hasTiles(std::size_t row) const { return has(row, tiled_); }
  bool isRound(std::size_t row) const { return has(row, round_); }

  [[gnu::flatten]] Box boxAt(std::size_t row) const {
    return has(row, givenBits()) ? givenBoxAt(row) : ownBoxAt(store_, row);
  }
  /// Throws if it names a missing tile map, or its polygon is not one.
  Body bodyAt(std::size_t row) const { return bodyAt(row, boxAt(row)); }
  Body bodyAt(std::size_t row, const Box& box) const {
    return has(row, tiled_ | shaped_) ? shapedAt(row, box) : Body{box};
  }
  /// For the solids of a SolidCollisionVisitor. Throws unless all their pieces are plain.
  void requirePlain(detail::Mask solids) const;

  /// Whether one of a visitor's movers is left to be a solid or a target, as tiles are. Throws if
  /// it has a step to take.
  bool isUnfitToMove(std::size_t row, Vec2 step) const {
    if (hasTiles(row) && step != Vec2{}) throwMovingTiles(row);
    return hasTiles(row);
  }

 private:
  bool has(std::size_t row, detail::Mask bits) const {
    return bits != 0 && (store_.columns[detail::SpriteStore::mask][row] & bits) != 0;
  }
  [[gnu::noinline]] Box givenBoxAt(std::size_t row) const;
  Body shapedAt(std::size_t row, const Box& box) const;
  const TileMap& tilesAt(std::size_t row) const;
  [[noreturn]] static void throwMovingTiles(std::size_t row);

  const World& world_;
  const detail::SpriteStore& store_;
  detail::Mask boxed_, tiled_, round_, cornered_, oneWay_;
  detail::Mask shaped_ = round_ | cornered_ | oneWay_;
};

/// A component's bit, or zero if the world does not declare it.
template <class Component>
detail::Mask bitOf(const World& world) {
  return world.declares<Component>() ? world.components<Component>().bit : 0;
}

}  // namespace tickwire
