// A banded sweep: boxes are sorted by their left edges and dealt into horizontal bands, and each
// is tested against those that follow it in its band. Nothing is kept between ticks.

#include "collision/BroadPhase.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numeric>

namespace tickwire {
namespace {

using Places = std::vector<std::uint32_t>;

/// With so few boxes on one side, testing them against all costs less than sorting.
constexpr std::size_t fewBoxes = 12;

/// A stable radix sort by the lowest `bits` bits of `keyOf(item)`.
template <class T, class KeyOf>
void sortBy(std::vector<T>& items, int bits, KeyOf keyOf) {
  const int mostBits = std::clamp(static_cast<int>(std::bit_width(items.size())) - 1, 4, 11);
  const int passes = (bits + mostBits - 1) / mostBits;
  if (passes == 0) return;
  const int digitBits = (bits + passes - 1) / passes;
  std::vector<T> sorted(items.size());
  Places next(std::size_t{1} << digitBits);
  for (int shift = 0; shift < bits; shift += digitBits) {
    const auto digitOf = [&, last = next.size() - 1](const T& item) {
      return (keyOf(item) >> shift) & last;
    };
    std::ranges::fill(next, 0);
    for (const T& item : items) ++next[digitOf(item)];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    for (const T& item : items) sorted[next[digitOf(item)]++] = item;
    items.swap(sorted);
  }
}

/// Bands of equal height, a power of two, that cover some boxes.
class Bands {
 public:
  Bands(std::span<const Candidate> candidates, const Places& some, const Places& others) {
    std::int64_t heights = 0;
    std::int64_t bottom = std::numeric_limits<Word>::min();
    for (const Places* places : {&some, &others}) {
      for (const std::uint32_t place : *places) {
        const Box& box = candidates[place].box;
        top_ = std::min<std::int64_t>(top_, box.min.y.raw());
        bottom = std::max<std::int64_t>(bottom, lowestPoint(box));
        heights += std::int64_t{lowestPoint(box)} - box.min.y.raw();
      }
    }
    // Several mean heights, so that most boxes lie in one band; and fewer bands than boxes.
    const auto boxes = std::ssize(some) + std::ssize(others);
    const std::int64_t height = std::max(heights * 4, (bottom - top_) * 8) / boxes;
    shift_ = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(height)));
    count_ = at(static_cast<Word>(bottom)) + 1;
  }

  std::size_t count() const { return count_; }
  std::size_t firstOf(const Box& box) const { return at(box.min.y.raw()); }
  std::size_t lastOf(const Box& box) const { return at(lowestPoint(box)); }
  Word topOf(std::size_t band) const {
    return static_cast<Word>(top_ + (static_cast<std::int64_t>(band) << shift_));
  }

 private:
  static Word lowestPoint(const Box& box) { return max(box.min.y, box.max.y).raw(); }
  std::size_t at(Word y) const { return static_cast<std::size_t>((y - top_) >> shift_); }

  std::int64_t top_ = std::numeric_limits<Word>::max();
  int shift_ = 0;
  std::size_t count_ = 0;
};

/// How many boxes are tested at once.
constexpr std::size_t lanes = 8;

/// Boxes in columns, band after band, each band sorted by left edge and ended by `lanes` boxes
/// that overlap nothing.
struct Dealt {
  Dealt(std::span<const Candidate> candidates, const Places& places, const Bands& bands)
      : starts(bands.count() + 1, lanes) {
    struct Keyed {
      std::uint32_t left;
      std::uint32_t place;
    };
    std::vector<Keyed> order(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
      const Box& box = candidates[places[i]].box;
      order[i] = {static_cast<std::uint32_t>(box.min.x.raw()) ^ 1U << 31, places[i]};
      for (std::size_t band = bands.firstOf(box); band <= bands.lastOf(box); ++band) ++starts[band];
    }
    sortBy(order, 32, [](Keyed keyed) { return keyed.left; });
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);

    left.resize(starts.back(), std::numeric_limits<Word>::max());
    for (auto* column : {&right, &top, &bottom}) column->resize(starts.back());
    place.resize(starts.back());
    Places next = starts;
    for (const Keyed keyed : order) {
      const Box& box = candidates[keyed.place].box;
      for (std::size_t band = bands.firstOf(box); band <= bands.lastOf(box); ++band) {
        const std::size_t at = next[band]++;
        left[at] = box.min.x.raw();
        right[at] = box.max.x.raw();
        top[at] = box.min.y.raw();
        bottom[at] = box.max.y.raw();
        place[at] = keyed.place;
      }
    }
  }

  std::size_t endOf(std::size_t band) const { return starts[band + 1] - lanes; }

  Places starts;
  std::vector<Word> left, right, top, bottom;
  Places place;
};

/// Gathers the pairs whose first lies in a range of places.
class Search {
 public:
  Search(std::span<const Candidate> candidates, std::size_t limit)
      : candidates_(candidates), limit_(limit) {}

  /// False if there are too many.
  bool run(std::size_t begin, std::size_t end) {
    Places either, firstOnly, laterSeconds;
    for (std::uint32_t place = 0; place < candidates_.size(); ++place) {
      const Candidate& candidate = candidates_[place];
      if (candidate.first && place >= begin && place < end) {
        (candidate.second ? either : firstOnly).push_back(place);
      } else if (candidate.second && (!candidate.first || place >= end)) {
        laterSeconds.push_back(place);
      }
    }
    among(either);
    between(either, laterSeconds);
    if (!firstOnly.empty()) between(firstOnly, allSeconds());
    if (isFull()) return false;
    const int bits = static_cast<int>(std::bit_width(candidates_.size()));
    sortBy(pairs_, 2 * bits,
           [bits](Pair pair) { return std::uint64_t{pair.first} << bits | pair.second; });
    return true;
  }

  std::span<const Pair> pairs() const { return pairs_; }

 private:
  bool isFull() const { return pairs_.size() > limit_; }

  Places allSeconds() const {
    Places seconds;
    for (std::uint32_t place = 0; place < candidates_.size(); ++place) {
      if (candidates_[place].second) seconds.push_back(place);
    }
    return seconds;
  }

  void among(const Places& places) {
    if (places.size() < 2) return;
    const Bands bands{candidates_, places, {}};
    const Dealt boxes{candidates_, places, bands};
    for (std::size_t band = 0; band < bands.count(); ++band) {
      for (std::size_t at = boxes.starts[band]; at < boxes.endOf(band) && !isFull(); ++at) {
        scan(boxes, at, boxes, at + 1, bands.topOf(band),
             [](std::uint32_t a, std::uint32_t b) { return Pair{std::min(a, b), std::max(a, b)}; });
      }
    }
  }

  void between(const Places& firsts, const Places& seconds) {
    if (std::min(firsts.size(), seconds.size()) <= fewBoxes) return testAll(firsts, seconds);
    const Bands bands{candidates_, firsts, seconds};
    const Dealt a{candidates_, firsts, bands};
    const Dealt b{candidates_, seconds, bands};
    for (std::size_t band = 0; band < bands.count(); ++band) {
      std::size_t i = a.starts[band];
      std::size_t j = b.starts[band];
      while (i < a.endOf(band) && j < b.endOf(band) && !isFull()) {
        if (a.left[i] <= b.left[j]) {
          scan(a, i++, b, j, bands.topOf(band),
               [](auto own, auto other) { return Pair{own, other}; });
        } else {
          scan(b, j++, a, i, bands.topOf(band),
               [](auto own, auto other) { return Pair{other, own}; });
        }
      }
    }
  }

  void testAll(const Places& firsts, const Places& seconds) {
    for (const std::uint32_t first : firsts) {
      if (isFull()) return;
      for (const std::uint32_t second : seconds) {
        if (candidates_[first].box.overlaps(candidates_[second].box))
          pairs_.push_back({first, second});
      }
    }
  }

  /// Tests one box against `others` from `next` on, until they start to the right of it.
  template <class MakePair>
  void scan(const Dealt& own, std::size_t at, const Dealt& others, std::size_t next, Word bandTop,
            MakePair makePair) {
    const Word left = own.left[at], right = own.right[at], top = own.top[at],
               bottom = own.bottom[at];
    // Two boxes that both began in an earlier band have met there.
    const Word leastTop = top < bandTop ? bandTop : std::numeric_limits<Word>::min();
    for (;; next += lanes) {
      unsigned hits = 0;
#pragma GCC unroll 1
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        const std::size_t i = next + lane;
        const int overlaps = int{others.left[i] < right} & int{left < others.right[i]} &
                             int{others.top[i] < bottom} & int{top < others.bottom[i]} &
                             int{others.top[i] >= leastTop};
        hits |= laneBits[lane] & static_cast<unsigned>(-overlaps);
      }
      for (; hits != 0; hits &= hits - 1) {
        pairs_.push_back(makePair(
            own.place[at], others.place[next + static_cast<std::size_t>(std::countr_zero(hits))]));
      }
      if (others.left[next + lanes - 1] >= right) return;
    }
  }

  static constexpr std::array<unsigned, lanes> laneBits{1, 2, 4, 8, 16, 32, 64, 128};

  std::span<const Candidate> candidates_;
  std::size_t limit_;
  std::vector<Pair> pairs_;
};

void testEveryPair(std::span<const Candidate> candidates,
                   const std::function<void(std::span<const Pair>)>& report) {
  for (std::uint32_t i = 0; i < candidates.size(); ++i) {
    const Candidate& a = candidates[i];
    for (std::uint32_t j = 0; a.first && j < candidates.size(); ++j) {
      const Candidate& b = candidates[j];
      const bool cameAlready = j <= i && a.second && b.first;
      const Pair pair{i, j};
      if (b.second && !cameAlready && a.box.overlaps(b.box)) report({&pair, 1});
    }
  }
}

}  // namespace

void findPairs(std::span<const Candidate> candidates,
               const std::function<void(std::span<const Pair>)>& report, std::size_t runLimit) {
  if (candidates.size() <= 4 * fewBoxes) return testEveryPair(candidates, report);
  // One box alone can meet all the others.
  const std::size_t limit = std::max(runLimit, candidates.size());
  std::size_t width = candidates.size();
  for (std::size_t begin = 0; begin < candidates.size();) {
    Search search{candidates, limit};
    if (search.run(begin, begin + width)) {
      report(search.pairs());
      begin += width;
      if (search.pairs().size() < limit / 4) width *= 2;
    } else {
      width = (width + 1) / 2;
    }
  }
}

}  // namespace tickwire
