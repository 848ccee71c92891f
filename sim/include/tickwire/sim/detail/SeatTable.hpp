#pragma once

#include <span>
#include <vector>

#include <tickwire/sim/Bodies.hpp>
#include <tickwire/sim/GameEngine.hpp>

namespace tickwire::detail {

/// A sprite that a viewer sees, and the id that it has in that viewer's frames.
struct Alias {
  SpriteId source{};
  SpriteId shown{};
};

/// Makes a seat's table: all that its viewer is told exactly. That is a saved state with only the
/// seat's own sprites and the colliders near them, and with neither the game's structs nor the
/// generator. docs/prediction.md lists what it holds.
class SeatTable {
 public:
  /// Own sprites without graphics take the first indexes. Any other has its alias, moved past
  /// these.
  static constexpr std::uint32_t mostUnseen = 32;
  static constexpr std::uint32_t mostRows = 1U << 16;
  static constexpr std::size_t mostOwn = 512;
  static constexpr std::size_t mostShared = 64;
  /// No alias lives to have it.
  static constexpr std::uint32_t firstPredictedGeneration = 1U << 31;

  static SpriteId idOf(const Alias& alias) {
    return {alias.shown.index + mostUnseen, alias.shown.generation};
  }
  static SpriteId shownIdOf(SpriteId id) { return {id.index - mostUnseen, id.generation}; }

  explicit SeatTable(const GameEngine& engine);

  /// `state` is `world`, saved. `seen` is in the order of the sources. Throws past a limit above.
  /// The table is valid until the next call.
  Table& make(const World& world, const Table& state, Seat seat, std::span<const Alias> seen);

 private:
  struct Member {
    SpriteId source;
    SpriteId id;
    /// Which of its components are listed.
    Mask components;
    bool isOwn;
  };
  struct Candidate {
    std::int64_t distance;
    Member member;
  };

  void chooseOwn(const World& world, Seat seat, std::span<const Alias> seen);
  void chooseShared(const World& world, std::span<const Alias> seen);
  const Member* memberFor(SpriteId source) const;
  const Member* ownMemberAt(const World& world, std::size_t row) const;
  TextId bringText(const World& world, TextId text);
  void writeSprites(const World& world);
  void writeComponent(const World& world, std::size_t order, const Columns& all, Seat seat);
  BodyPressures ownPressures(const World& world, const BodyPressures& all) const;

  PredictionPlan plan_;
  Mask colliders_ = 0;
  Mask graphics_ = 0;
  Mask attached_;
  Mask patches_;
  Mask pressures_;
  std::vector<IdWords> idWords_;
  std::vector<Columns> defaults_;

  std::vector<Member> members_;
  std::vector<Member> bySource_;
  std::vector<Candidate> candidates_;
  Table table_;
};

}  // namespace tickwire::detail
