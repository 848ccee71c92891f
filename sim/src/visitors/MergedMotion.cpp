#include "visitors/MergedMotion.hpp"

#include <bit>

#include <tickwire/sim/MotionVisitors.hpp>

namespace tickwire {
namespace {

using Store = detail::SpriteStore;
using Column = Word*;

/// A bounce is most of the work, but few sprites need one in a tick. So while it moves them, it
/// only notes which groups of eight have one beyond an edge, and then bounces just those.
class MergedMotion : public Visitor {
 public:
  MergedMotion(GravityVisitor gravity, BounceBoundsVisitor walls)
      : gravity_(std::move(gravity)), walls_(std::move(walls)) {}

  bool isLocal() const override { return true; }

  void visitBatch(World& world, const Batch& batch) const override {
    if (detail::hasTurnToBeWatched(world.tick(), batch)) return visitApart(world, batch);
    Store& store = world.store();
    const std::size_t first = batch.begin;
    if (store.nextMatch(first, batch.end, batch.filter) == batch.end) return;
    const auto at = [&](Store::Column column) { return store.columns[column].data() + first; };
    const auto runAll = [&](auto isMember) {
      detail::vectorised([&](auto*... columns) { run(batch.end - first, isMember, columns...); },
                         at(Store::mask), at(Store::x), at(Store::y), at(Store::velocityX),
                         at(Store::velocityY), at(Store::width), at(Store::height));
    };
    if (store.allMatch(first, batch.end, batch.filter)) {
      runAll([](detail::Mask /*mask*/) { return true; });
    } else {
      runAll([filter = batch.filter](detail::Mask mask) { return (mask & filter) == filter; });
    }
  }

 private:
  static constexpr std::size_t lanes = 8;
  /// As many as a word has bits.
  static constexpr std::size_t mostGroups = 32;

  void visitApart(World& world, const Batch& batch) const {
    const auto visit = [&]<class V>(const V& visitor) {
      detail::enterPart(detail::typeName<V>());
      visitor.visitBatch(world, batch);
    };
    visit(gravity_);
    visit(ForceVisitor{});
    visit(walls_);
  }

  template <class IsMember>
  [[gnu::always_inline, gnu::flatten]] void run(std::size_t count, IsMember isMember, Column masks,
                                                Column xs, Column ys, Column speedsX,
                                                Column speedsY, Column widths,
                                                Column heights) const {
    // Copies, so that no write to a column could change them.
    const GravityVisitor gravity{gravity_};
    const BounceBoundsVisitor walls = walls_;
    const auto vecAt = [](const Word* x, const Word* y, std::size_t row) {
      return Vec2{Fixed::fromRaw(x[row]), Fixed::fromRaw(y[row])};
    };
    // Gives all ones if the sprite is then beyond an edge.
    const auto apply = [&](std::size_t row,
                           const auto&... visitors) __attribute__((always_inline)) {
      const Sprite before{vecAt(xs, ys, row), vecAt(speedsX, speedsY, row),
                          vecAt(widths, heights, row)};
      Sprite after = before;
      (visitors.visit(after), ...);
      const Word keep = isMember(masks[row]) ? ~Word{} : 0;
      const auto put = [&](Word& word, Fixed from, Fixed to) {
        detail::addChange(word, from.raw(), to.raw(), keep);
      };
      put(xs[row], before.position.x, after.position.x);
      put(ys[row], before.position.y, after.position.y);
      put(speedsX[row], before.velocity.x, after.velocity.x);
      put(speedsY[row], before.velocity.y, after.velocity.y);
      const Box room = walls.room(after.size);
      const auto beyond = [](Fixed a, Fixed b) { return a > b ? ~Word{} : 0; };
      return keep & (beyond(room.min.x, after.position.x) | beyond(after.position.x, room.max.x) |
                     beyond(room.min.y, after.position.y) | beyond(after.position.y, room.max.y));
    };

    std::size_t row = 0;
    while (row + lanes <= count) {
      const std::size_t groups = std::min(mostGroups, (count - row) / lanes);
      std::array<std::uint32_t, lanes> marks{};
#pragma GCC unroll 2
      for (const std::size_t end = row + groups * lanes; row < end; row += lanes) {
#pragma GCC unroll 1
        for (std::size_t lane = 0; lane < lanes; ++lane) {
          marks[lane] = marks[lane] * 2 -
                        static_cast<std::uint32_t>(apply(row + lane, gravity, ForceVisitor{}));
        }
      }
      // Bit N stands for the group that lies N before the last.
      std::uint32_t marked = 0;
      for (const std::uint32_t bits : marks) marked |= bits;
      for (; marked != 0; marked &= marked - 1) {
        const std::size_t group =
            row - lanes * static_cast<std::size_t>(std::countr_zero(marked) + 1);
#pragma GCC unroll 1
        for (std::size_t lane = 0; lane < lanes; ++lane) apply(group + lane, walls);
      }
    }
    for (; row < count; ++row) apply(row, gravity, ForceVisitor{}, walls);
  }

  GravityVisitor gravity_;
  BounceBoundsVisitor walls_;
};

/// The visitor of the pass at `place`, if there is one of that type and group.
template <class V>
const V* visitorAt(std::span<const Pass<Visitor>> passes, std::size_t place) {
  const bool fits = place < passes.size() && passes[place].type == detail::typeKey<V>() &&
                    passes[place].filter == passes[0].filter;
  return fits ? static_cast<const V*>(passes[place].visitor.get()) : nullptr;
}

}  // namespace

std::vector<Pass<Visitor>> mergeMotion(std::span<const Pass<Visitor>> passes) {
  std::vector<Pass<Visitor>> merged;
  while (!passes.empty()) {
    const auto* gravity = visitorAt<GravityVisitor>(passes, 0);
    const std::size_t force = gravity != nullptr ? 1 : 0;
    const auto* walls = visitorAt<BounceBoundsVisitor>(passes, force + 1);
    if (visitorAt<ForceVisitor>(passes, force) == nullptr || walls == nullptr) {
      merged.push_back(passes[0]);
      passes = passes.subspan(1);
      continue;
    }
    merged.push_back({.visitor = std::make_shared<const MergedMotion>(
                          gravity != nullptr ? *gravity : GravityVisitor{0}, *walls),
                      .name = {},
                      .filter = passes[0].filter});
    passes = passes.subspan(force + 2);
  }
  return merged;
}

}  // namespace tickwire
