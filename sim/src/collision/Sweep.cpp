#include "collision/Sweep.hpp"

#include <limits>
#include <span>

#include <tickwire/sim/Table.hpp>
#include <tickwire/sim/detail/Vectorised.hpp>

namespace tickwire {
namespace {

/// How many boxes are tested at once.
constexpr std::size_t lanes = Dealt::padding;
/// So few tests cost less than sorting.
constexpr std::size_t fewTests = 400;

/// The boxes at these places: a copy in `picked`, unless they are all.
const Boxes* pick(const Boxes& all, const Places& places, Boxes& picked) {
  if (places.size() == all.size()) return &all;
  picked.resize(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) picked.set(i, all[places[i]]);
  return &picked;
}

/// Tests the boxes of one deal against those of another, or of the same. Whether a box meets
/// anything is a toss-up, so what it meets is noted with no branch, and turned into pairs in bulk.
template <class MakePair>
class Scanner {
 public:
  Scanner(const Bands& bands, const Dealt& own, const Dealt& others, std::vector<Pair>& pairs,
          std::size_t limit, MakePair makePair)
      : bands_(bands),
        own_(own),
        others_(others),
        pairs_(pairs),
        limit_(limit),
        makePair_(makePair) {}

  /// For one deal: tests each box against those after it.
  void followers() {
    inStretches([&](std::size_t begin, std::size_t count) {
      // Most have no more followers in reach than there are lanes, and for those it is faster to
      // give each box a lane than each follower.
      std::array<std::uint32_t, stretch> hits;
      std::array<Word, stretch> unfinished;
      for (std::size_t i = 0; i < count; ++i) {
        const Probe probe = probeAt(begin + i);
        std::uint32_t found = 0;
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < lanes; ++lane)
          found |= 1U << lane & meets(probe, begin + i + 1 + lane);
        hits[i] = found;
        unfinished[i] = goesOn(probe, begin + i + 1) ? 1 : 0;
      }
      std::size_t noted = noted_;
#pragma GCC unroll 4
      for (std::size_t i = 0; i < count; ++i)
        noted = note(noted, begin + i, begin + i + 1, hits[i]);
      noted_ = noted;
      const auto isSet = [](Word word) { return word != 0; };
      for (std::size_t i = 0; (i = findWord({unfinished.data(), count}, i, isSet)) < count; ++i)
        scan(begin + i, begin + i + 1 + lanes);
    });
  }

  /// For two deals: tests each box against the others whose keys are greater by `lead` or more.
  void othersAhead(Word lead) {
    std::size_t next = 0;
    inStretches([&](std::size_t begin, std::size_t count) {
      for (std::size_t at = begin; at < begin + count; ++at) {
        while (others_.keys[next] < own_.keys[at] + lead) ++next;
        scan(at, next);
      }
    });
  }

 private:
  static constexpr std::size_t stretch = 128;

  /// One of the own boxes, and the last key that it reaches.
  struct Probe {
    Word left, top, right, bottom, lastKey;
    /// Two boxes that both began in an earlier band have met there.
    Word leastTop;
  };

  /// Bit N of `hits` stands for the other box at `others + N`.
  struct Meeting {
    std::uint32_t own, others, hits;
  };

  template <class Work>
  void inStretches(Work work) {
    for (std::size_t begin = 0; begin < own_.count && pairs_.size() <= limit_; begin += stretch) {
      detail::vectorised([&] { work(begin, std::min(stretch, own_.count - begin)); });
      if (noted_ >= stretch) addPairs();
    }
    addPairs();
  }

  Probe probeAt(std::size_t at) const {
    const Boxes& boxes = own_.boxes;
    const std::uint32_t band = bands_.bandOf(static_cast<std::uint32_t>(own_.keys[at]));
    const Word top = boxes.top[at], bandTop = bands_.topOf(band);
    return {boxes.left[at],
            top,
            boxes.right[at],
            boxes.bottom[at],
            bands_.lastKeyOf(band, boxes.left[at], boxes.right[at]),
            top < bandTop ? bandTop : std::numeric_limits<Word>::min()};
  }

  /// All ones if so.
  std::uint32_t meets(const Probe& probe, std::size_t other) const {
    const Boxes& boxes = others_.boxes;
    const auto ifLess = [](Word a, Word b) { return a < b ? ~0U : 0U; };
    return ifLess(boxes.left[other], probe.right) & ifLess(probe.left, boxes.right[other]) &
           ifLess(boxes.top[other], probe.bottom) & ifLess(probe.top, boxes.bottom[other]) &
           ~(ifLess(boxes.top[other], probe.leastTop) | ifLess(probe.lastKey, others_.keys[other]));
  }

  /// Whether it may reach past the lanes that start at `next`.
  bool goesOn(const Probe& probe, std::size_t next) const {
    return others_.keys[next + lanes - 1] <= probe.lastKey;
  }

  void scan(std::size_t at, std::size_t next) {
    static constexpr std::array<std::uint32_t, lanes> laneBits{1, 2, 4, 8, 16, 32, 64, 128};
    const Probe probe = probeAt(at);
    for (;; next += lanes) {
      std::uint32_t hits = 0;
#pragma GCC unroll 1
      for (std::size_t lane = 0; lane < lanes; ++lane)
        hits |= laneBits[lane] & meets(probe, next + lane);
      noted_ = note(noted_, at, next, hits);
      if (noted_ >= stretch) addPairs();
      if (!goesOn(probe, next) || pairs_.size() > limit_) return;
    }
  }

  /// Writes a meeting after so many, and gives how many there then are.
  std::size_t note(std::size_t noted, std::size_t at, std::size_t next, std::uint32_t hits) {
    meetings_[noted] = {static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(next), hits};
    return noted + std::size_t{hits != 0};
  }

  /// Takes one hit from each meeting in each round.
  [[gnu::noinline]] void addPairs() {
    for (std::size_t count = std::exchange(noted_, 0); count > 0;) {
      pairs_.resize(pairs_.size() + count);
      Pair* pair = &pairs_[pairs_.size() - count];
      const std::span round{meetings_.data(), std::exchange(count, 0)};
      for (const auto [own, others, hits] : round) {
        const auto other = others + static_cast<std::uint32_t>(std::countr_zero(hits));
        *pair++ = makePair_(own_.places[own], others_.places[other]);
        const std::uint32_t rest = hits & (hits - 1);
        meetings_[count] = {own, others, rest};
        count += std::size_t{rest != 0};
      }
    }
  }

  const Bands bands_;
  const Dealt& own_;
  const Dealt& others_;
  std::vector<Pair>& pairs_;
  std::size_t limit_;
  MakePair makePair_;
  /// It is emptied whenever it holds a stretch's worth, which one more stretch may then double.
  std::array<Meeting, 2 * stretch + 1> meetings_;
  std::size_t noted_ = 0;
};

}  // namespace

void Sweep::among(const Boxes& boxes, const Places& places, std::vector<Pair>& pairs,
                  std::size_t limit) {
  if (places.size() * places.size() <= 2 * fewTests) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      for (const Place other : std::span{places}.subspan(i + 1)) {
        if (boxes[places[i]].overlaps(boxes[other])) pairs.push_back({places[i], other});
      }
    }
    return;
  }
  const Boxes& picked = *pick(boxes, places, pickedFirsts_);
  const Bands bands{picked, {}};
  firsts_.deal(picked, places, bands);
  const auto inOrder = [](Place a, Place b) { return Pair{a < b ? a : b, a < b ? b : a}; };
  Scanner{bands, firsts_, firsts_, pairs, limit, inOrder}.followers();
}

void Sweep::between(const Boxes& boxes, const Places& allFirsts, const Places& allSeconds,
                    std::vector<Pair>& pairs, std::size_t limit) {
  const auto outnumber = [](const Places& many, const Places& few) {
    return many.size() * few.size() > fewTests && many.size() > 4 * few.size();
  };
  const Places& firsts =
      outnumber(allFirsts, allSeconds) ? sieve_.near(boxes, allSeconds, allFirsts) : allFirsts;
  const Places& seconds =
      outnumber(allSeconds, allFirsts) ? sieve_.near(boxes, allFirsts, allSeconds) : allSeconds;
  if (firsts.size() * seconds.size() <= fewTests) {
    for (const Place first : firsts) {
      for (const Place second : seconds) {
        if (boxes[first].overlaps(boxes[second])) pairs.push_back({first, second});
      }
    }
    return;
  }
  const Boxes& pickedFirsts = *pick(boxes, firsts, pickedFirsts_);
  const Boxes& pickedSeconds = *pick(boxes, seconds, pickedSeconds_);
  const Bands bands{pickedFirsts, pickedSeconds};
  firsts_.deal(pickedFirsts, firsts, bands);
  seconds_.deal(pickedSeconds, seconds, bands);
  const auto ownFirst = [](Place own, Place other) { return Pair{own, other}; };
  const auto ownSecond = [](Place own, Place other) { return Pair{other, own}; };
  Scanner{bands, firsts_, seconds_, pairs, limit, ownFirst}.othersAhead(0);
  Scanner{bands, seconds_, firsts_, pairs, limit, ownSecond}.othersAhead(1);
}

}  // namespace tickwire
