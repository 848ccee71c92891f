#pragma once

#include <vector>

#include <tickwire/sim/World.hpp>

namespace tickwire::snapshot {

/// A world's sprites as of its last frame. What comes and goes between two frames is never drawn,
/// and yet leaves its mark on the rows and generations of the rest.
class Census {
 public:
  /// Whether the world may bear the mark of a sprite or a sound that no census has met.
  bool hasMissedAny(const World& world) const;
  void take(const World& world);

  std::uint32_t nextGeneration() const { return nextGeneration_; }

 private:
  Tick tick_{};
  std::uint32_t nextGeneration_ = 1;
  std::uint64_t erasures_ = 0;
  std::size_t sprites_ = 0;
  /// By row, and 0 where there is no sprite.
  std::vector<Word> generations_;
};

}  // namespace tickwire::snapshot
