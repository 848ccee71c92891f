#pragma once

#include <tickwire/sim/Frame.hpp>

namespace tickwire::snapshot {

/// What one audience sees of a large world, packed into the first rows of a frame of its own. An
/// item keeps its row while in sight, so deltas stay small. Its id, layer and text handle are made
/// up here, so they tell nothing of the sprites that are out of sight.
class Viewpoint {
 public:
  explicit Viewpoint(Audience audience) : audience_(audience) {}

  /// Valid until the next call.
  const Frame& see(const Table& whole);

 private:
  struct Sighting {
    SpriteId source{};
    /// None yet, for a newcomer.
    SpriteId alias{};
    /// Rises with the sprite's index, so that it can stand for it in the order of painting.
    Word rank = 0;
    /// The handle of its text in the whole frame.
    TextId text = TextId::none;

    bool isNew() const { return alias == SpriteId{}; }
  };

  void follow(const Columns& whole);
  void forget(const Sighting& sighting);
  void rankNewcomers();
  SpriteId newAlias();
  void copyColumns(const Columns& whole);
  void copyTexts(const Table& whole);

  Audience audience_;
  Frame frame_;
  /// By index, now and a tick ago.
  std::vector<Sighting> sightings_;
  std::vector<Sighting> before_;
  /// Of the whole frame.
  Texts texts_;
  std::vector<SpriteId> retiredAliases_;
};

}  // namespace tickwire::snapshot
