#include "collision/Nearby.hpp"

#include <map>

#include <tickwire/sim/detail/Vectorised.hpp>

namespace tickwire {
namespace {

/// The tree of one group, kept up to date with the rows that the store has noted.
class GroupTree {
 public:
  /// Nothing, while scanning is cheaper.
  BoxTree* current(const detail::SpriteStore& store, const Colliders& colliders,
                   detail::Mask filter) {
    // A scan costs about a tenth of what looking for changes does.
    constexpr int mostScans = 8;
    const std::uint64_t list = store.moves.follow(store.rows() + 64);
    if (std::exchange(list_, list) != list) queries_ = 0;
    if (queries_ < mostScans) {
      ++queries_;
      return nullptr;
    }
    const auto put = [&](Place row) {
      const bool isMember = row < store.rows() && store.matches(row, filter);
      return tree_.put(row, isMember ? std::optional{colliders.boxAt(row)} : std::nullopt);
    };
    const std::size_t read = std::exchange(read_, store.moves.noted().size());
    if (std::exchange(queries_, mostScans + 1) == mostScans || tree_.isWorn() ||
        !std::ranges::all_of(store.moves.noted().subspan(read), put) ||
        !std::ranges::all_of(store.moves.lent(), put)) {
      build(store, colliders, filter);
    }
    return &tree_;
  }

 private:
  void build(const detail::SpriteStore& store, const Colliders& colliders, detail::Mask filter) {
    bool isSame = std::exchange(isBuilt_, true) && !tree_.isChanged();
    const std::size_t before = rows_.size(), end = store.rows();
    rows_.resize(store.mostMatches(filter));
    boxes_.resize(rows_.size());
    std::size_t count = 0;
    for (std::size_t row = 0; (row = store.nextMatch(row, end, filter)) < end; ++row, ++count) {
      const Box box = colliders.boxAt(row);
      isSame = isSame && rows_[count] == row && boxes_[count] == box;
      rows_[count] = static_cast<Place>(row);
      boxes_.set(count, box);
    }
    rows_.resize(count);
    boxes_.resize(count);
    if (!isSame || count != before) tree_.build(boxes_, rows_);
  }

  BoxTree tree_;
  /// The store's list of moves, how many of those the tree has, and the queries since it began.
  std::uint64_t list_ = 0;
  std::size_t read_ = 0;
  int queries_ = 0;
  /// What the tree was built from.
  bool isBuilt_ = false;
  Places rows_;
  Boxes boxes_;
};

}  // namespace

class detail::SpriteTrees {
 public:
  std::map<Mask, GroupTree> byGroup;
};

NearbySprites::NearbySprites(const SpriteQuery& query)
    : query_(query), store_(query.world_->store()), colliders_(*query.world_) {
  std::shared_ptr<detail::SpriteTrees>& trees = store_.moves.trees;
  if (!trees) trees = std::make_shared<detail::SpriteTrees>();
  tree_ = trees->byGroup[query.filter_].current(store_, colliders_, query.filter_);
}

bool NearbySprites::mark(std::size_t begin, const Box& area, std::span<Word> marks) const {
  // All lengths are halved, so that no sum overflows. The slack covers the rounding.
  const auto isNear = [](Fixed place, Fixed size, Fixed middle, Word reach) {
    return -Word{std::abs((place.raw() >> 1) - (middle.raw() >> 1)) - reach <
                 std::abs(size.raw() >> 2)};
  };
  const auto reachOn = [&](Axis axis) { return static_cast<Word>(extentOf(area, axis) / 4) + 5; };
  const Vec2 middle = area.center();
  const Word reachX = reachOn(&Vec2::x), reachY = reachOn(&Vec2::y);
  return detail::vectorised(
      [=, &store = store_, filter = query_.filter_, given = colliders_.givenBits()] {
        Word any = 0;
        for (std::size_t i = 0; i < marks.size(); ++i) {
          const Vec2 place = positionAt(store, begin + i), size = sizeAt(store, begin + i);
          const detail::Mask mask = store.columns[detail::SpriteStore::mask][begin + i];
          const Word near =
              isNear(place.x, size.x, middle.x, reachX) & isNear(place.y, size.y, middle.y, reachY);
          any |= marks[i] = -Word{(mask & filter) == filter} & (near | (mask & given));
        }
        return any != 0;
      });
}

bool NearbySprites::isSeen(SpriteId id) const {
  const World& world = *query_.world_;
  const auto isHidden = [&](SpriteId sprite) {
    return world.has<SpriteGraphicsComponent>(sprite) &&
           !intersect(world.get<SpriteGraphicsComponent>(sprite).audience, *query_.viewers_);
  };
  if (!world.has<SpriteGraphicsComponent>(id) || isHidden(id)) return false;
  if (!world.has<AttachedComponent>(id)) return true;
  const SpriteId parent = world.get<AttachedComponent>(id).parent;
  return world.contains(parent) && !isHidden(parent);
}

}  // namespace tickwire
