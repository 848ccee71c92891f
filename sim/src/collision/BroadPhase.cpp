#include "collision/BroadPhase.hpp"

#include <numeric>

#include <tickwire/sim/detail/Vectorised.hpp>

#include "collision/Sweep.hpp"

namespace tickwire {
namespace {

/// Testing all pairs of so few costs less than anything cleverer.
constexpr std::size_t fewBoxes = 24;

bool mayBe(Role role, Role wanted) {
  return (static_cast<unsigned>(role) & static_cast<unsigned>(wanted)) != 0;
}

void testEveryPair(const BroadPhase& all, const BroadPhase::Report& report) {
  const auto& roles = all.roles;
  for (Place i = 0; i < roles.size(); ++i) {
    for (Place j = 0; mayBe(roles[i], Role::first) && j < roles.size(); ++j) {
      const bool cameAlready = j <= i && roles[i] == Role::either && roles[j] == Role::either;
      const Pair pair{i, j};
      if (mayBe(roles[j], Role::second) && !cameAlready && all.boxes[i].overlaps(all.boxes[j]))
        report({&pair, 1});
    }
  }
}

}  // namespace

class BroadPhase::Search {
 public:
  explicit Search(const BroadPhase& input) : boxes_(input.boxes), roles_(input.roles) {}

  void run(const Report& report, std::size_t limit) {
    limit_ = limit;
    if (places_.size() != boxes_.size()) {
      places_.resize(boxes_.size());
      std::iota(places_.begin(), places_.end(), 0U);
    }
    if (!(std::exchange(remembers_, false) && update())) {
      if (!gather(places_, 0, places_.size(), pairs_)) return reportInRuns(report);
      sort(pairs_);
      lastBoxes_ = boxes_;
      lastRoles_ = roles_;
    }
    remembers_ = true;
    report(pairs_);
  }

 private:
  /// Brings the last pairs up to date. False if that does not pay, or they are too many.
  bool update() {
    if (!findChanges()) return false;
    const auto hasChanged = [changed = changed_.data()](Pair pair) {
      return (changed[pair.first] | changed[pair.second]) != 0;
    };
    fresh_.clear();
    if (!moved_.empty() && !gather(sieve_.near(boxes_, moved_, places_), 0, places_.size(), fresh_))
      return false;
    select(fresh_, fresh_, hasChanged);
    sort(fresh_);
    select(pairs_, kept_, [=](Pair pair) { return !hasChanged(pair); });
    if (kept_.size() + fresh_.size() > limit_) return false;
    pairs_.resize(kept_.size() + fresh_.size());
    const auto rankOf = [](Pair pair) { return std::uint64_t{pair.first} << 32 | pair.second; };
    std::ranges::merge(kept_, fresh_, pairs_.begin(), {}, rankOf, rankOf);

    lastBoxes_.resize(boxes_.size());
    lastRoles_ = roles_;
    for (const Place place : moved_) lastBoxes_.set(place, boxes_[place]);
    return true;
  }

  /// False as soon as many have changed. A place that is new or gone has changed too.
  bool findChanges() {
    constexpr std::size_t stretch = 256;
    const std::size_t common = std::min(boxes_.size(), lastBoxes_.size());
    changed_.assign(std::max(boxes_.size(), lastBoxes_.size()), 1);
    std::size_t count = changed_.size() - common;
    for (std::size_t begin = 0; begin < common && count * 5 < common; begin += stretch) {
      count += compare(begin, std::min(begin + stretch, common));
    }
    if (count * 5 >= common) return false;
    select(places_, moved_,
           [changed = changed_.data()](Place place) { return changed[place] != 0; });
    return true;
  }

  /// A box that has no role, then or now, may move as it likes.
  std::uint32_t compare(std::size_t begin, std::size_t end) {
    return detail::vectorised(
        [=, this](std::uint8_t* changed) {
          std::uint32_t count = 0;
          for (std::size_t i = begin; i < end; ++i) {
            const Word moved =
                (boxes_.left[i] ^ lastBoxes_.left[i]) | (boxes_.top[i] ^ lastBoxes_.top[i]) |
                (boxes_.right[i] ^ lastBoxes_.right[i]) | (boxes_.bottom[i] ^ lastBoxes_.bottom[i]);
            const Word recast = static_cast<Word>(roles_[i]) ^ static_cast<Word>(lastRoles_[i]);
            const std::uint32_t differs =
                (recast | (roles_[i] != Role::none ? moved : 0)) != 0 ? 1 : 0;
            changed[i] = static_cast<std::uint8_t>(differs);
            count += differs;
          }
          return count;
        },
        changed_.data());
  }

  /// Gives the pairs among `places` whose first lies from `begin` to `end`. False if there are too
  /// many.
  bool gather(const Places& places, std::size_t begin, std::size_t end, std::vector<Pair>& pairs) {
    pairs.clear();
    const Role* roleOf = roles_.data();
    const std::size_t eithers = detail::vectorised([&] {
      std::uint32_t count = 0;
      for (const Role role : roles_) count += role == Role::either ? 1 : 0;
      return count;
    });
    if (eithers == roles_.size() && end - begin >= eithers && begin == 0) {
      sweep_.among(boxes_, places, pairs, limit_);
      return pairs.size() <= limit_;
    }
    const auto selectFirsts = [&](Role role) {
      const auto range =
          std::span{std::ranges::lower_bound(places, begin), std::ranges::lower_bound(places, end)};
      select(range, firsts_, [=](Place place) { return roleOf[place] == role; });
      return !firsts_.empty();
    };
    if (eithers > 0 && selectFirsts(Role::either)) {
      sweep_.among(boxes_, firsts_, pairs, limit_);
      select(places, seconds_, [=](Place place) {
        return roleOf[place] == Role::second || (place >= end && roleOf[place] == Role::either);
      });
      sweep_.between(boxes_, firsts_, seconds_, pairs, limit_);
    }
    if (selectFirsts(Role::first)) {
      select(places, seconds_, [=](Place place) { return mayBe(roleOf[place], Role::second); });
      sweep_.between(boxes_, firsts_, seconds_, pairs, limit_);
    }
    return pairs.size() <= limit_;
  }

  void sort(std::vector<Pair>& pairs) {
    const int bits = static_cast<int>(std::bit_width(boxes_.size() - 1));
    sorter_.sortBy<&Pair::second>(pairs, bits);
    sorter_.sortBy<&Pair::first>(pairs, bits);
  }

  /// For more pairs than may be held: takes as many firsts at a time as fit.
  void reportInRuns(const Report& report) {
    std::size_t width = (places_.size() + 1) / 2;
    for (std::size_t begin = 0; begin < places_.size();) {
      if (gather(places_, begin, begin + width, pairs_)) {
        sort(pairs_);
        report(pairs_);
        begin += width;
        if (pairs_.size() < limit_ / 4) width *= 2;
      } else {
        width = (width + 1) / 2;
      }
    }
  }

  const Boxes& boxes_;
  const std::vector<Role>& roles_;
  /// Every place, in order.
  Places places_;
  std::size_t limit_ = 0;

  /// Whether `pairs_` are all those of the last boxes.
  bool remembers_ = false;
  Boxes lastBoxes_;
  std::vector<Role> lastRoles_;
  std::vector<Pair> pairs_;

  // Only their memory lasts from call to call.
  std::vector<std::uint8_t> changed_;
  Places moved_, firsts_, seconds_;
  std::vector<Pair> kept_, fresh_;
  Sieve sieve_;
  Sweep sweep_;
  PairSorter sorter_;
};

BroadPhase::BroadPhase() = default;
BroadPhase::~BroadPhase() = default;

void BroadPhase::findPairs(const Report& report, std::size_t runLimit) {
  if (boxes.size() <= fewBoxes) return testEveryPair(*this, report);
  if (!search_) search_ = std::make_unique<Search>(*this);
  // One box alone can meet all the others.
  search_->run(report, std::max(runLimit, boxes.size()));
}

}  // namespace tickwire
