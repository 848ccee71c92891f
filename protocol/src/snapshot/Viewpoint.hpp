#pragma once

#include <functional>
#include <queue>

#include <tickwire/sim/Frame.hpp>
#include <tickwire/sim/detail/Owners.hpp>
#include <tickwire/sim/detail/SeatTable.hpp>

namespace tickwire::snapshot {

/// The rows of a whole frame that anybody sees, so that each viewpoint need not search all.
struct DrawnRows {
  void find(const Columns& whole);

  std::vector<std::uint32_t> rows;
  std::vector<Word> audiences;
};

/// What one audience sees, as a frame of its own. Rows, generations and text handles are given out
/// as in a world that held nothing else, so they tell nothing of what is hidden but the order of
/// painting. An item keeps its row while in sight, so deltas stay small.
class Viewpoint {
 public:
  Viewpoint() = default;
  /// Goes on from a frame that was sent as it is: its items keep their ids.
  Viewpoint(const Frame& sent, std::uint32_t nextGeneration);

  /// Valid until the next call. With `owners`, it marks what a seat's own controls made: a sprite
  /// has the seat's audience, and an echo its serial as the layer.
  const Frame& see(const Table& whole, const DrawnRows& drawn, Audience audience,
                   const detail::Owners* owners);
  void listAliases(std::vector<detail::Alias>& aliases) const;

 private:
  struct Sighting {
    SpriteId source{};
    /// None yet, for a newcomer.
    SpriteId alias{};
    /// Once it is above 0, it rises with the sprite's index.
    Word rank = 0;
    /// The handle of its text in the whole frame.
    TextId text = TextId::none;
  };
  /// Rows that lie together in both frames.
  struct Run {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t rows = 0;

    bool isFollowedBy(const Run& next) const {
      return next.from == from + rows && next.to == to + rows;
    }
  };
  using EchoWords = Words<DrawItem>;

  bool follow(const Columns& whole, const DrawnRows& drawn, Audience audience,
              const detail::Owners* owners);
  void markSpawns(Audience audience, const detail::Owners& owners);
  void forget(const Sighting& sighting);
  void nameNewcomers();
  void rankNewcomers();
  void findRuns();
  void copyColumns(const Columns& whole);
  void rankLayers();
  void copyTexts(const Table& whole);
  void followEchoes();
  void putEchoes(bool areShown);

  Frame frame_;
  /// By index. The second is room for the next tick's.
  std::vector<Sighting> sightings_;
  std::vector<Sighting> newer_;
  std::vector<Run> runs_;
  /// Of the whole frame.
  Texts texts_;

  std::priority_queue<std::uint32_t, std::vector<std::uint32_t>, std::greater<>> freeRows_;
  /// How many rows have ever been given out.
  std::uint32_t usedRows_ = 0;
  std::uint32_t nextGeneration_ = 1;
  /// Rows have been out of the order of painting, so layers carry ranks.
  bool isRanked_ = false;

  /// An echo has no id that lasts, so it is known by its words. A free slot is all zero.
  std::vector<EchoWords> heard_;
  std::vector<EchoWords> slots_;
  std::uint32_t firstEchoRow_ = 0;
};

}  // namespace tickwire::snapshot
