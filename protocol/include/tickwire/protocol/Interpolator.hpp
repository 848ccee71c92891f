#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include <tickwire/protocol/Snapshot.hpp>

namespace tickwire {

/// Makes the frame of any moment from the frames, or slices of frames, of the ticks around it.
///
///     interpolator.add(frame);
///     renderer.draw(interpolator.at(frame.table.tick - 1, shareOfTickElapsed));
///
/// Positions, sizes and angles glide; all else changes on its tick. A sprite that is replaced or
/// jumps stays where it was until then. A slice with nothing newer keeps moving for a moment.
class Interpolator {
 public:
  /// In any order. One of the same tick is replaced. Memory is bounded: the oldest give way.
  void add(const Slice& slice);
  void add(Frame frame);
  /// Call it before going back in time, as on a seek or a new match.
  void clear() { *this = {}; }
  bool empty() const { return !start_; }

  /// The frame `fraction` (0 to 1) of a tick after `tick`, valid until the next call. Before the
  /// first tick that was added, it is that tick's. What lies well before `tick` is forgotten.
  const Frame& at(Tick tick, double fraction = 0);

  /// Makes at() forget nothing of this many ticks before its own.
  void remember(int ticks) { memory_ = ticks; }
  /// Where at() puts a sprite at a tick that is not forgotten. Nothing, if it is not drawn then.
  std::optional<Vec2> placeOf(SpriteId id, Tick tick) const;

 private:
  /// A slice at one tick: some rows of a table.
  struct Key {
    std::shared_ptr<const Table> table;
    std::size_t first = 0;
    std::size_t bytes = 0;

    Tick tick() const { return table->tick; }
    std::size_t rows() const;
    std::span<const Word> operator[](std::size_t column) const;
  };
  struct Timeline {
    /// By tick.
    std::vector<Key> keys;
    /// Before this, the slice was empty.
    Tick start;
    /// What frame_ was last filled from.
    std::shared_ptr<const Table> shown;

    /// The last key that is not after `tick`, if the slice exists by then.
    const Key* advanceTo(Tick tick, int memory);
  };

  void insert(std::size_t slice, Key key);
  void show(std::size_t slice, const Key* key);
  void move(std::size_t slice, const Key& key, Tick tick, double fraction);
  void gatherTexts();

  std::vector<Timeline> slices_;
  std::optional<Tick> start_;
  int memory_ = 0;
  Frame frame_;
};

}  // namespace tickwire
