#pragma once

// Worlds that differ from the real one only in what one viewer is not to know.

#include <span>
#include <string>
#include <vector>

#include <tickwire/sim/World.hpp>

namespace tickwire::secrecy {

/// A world between two ticks, with the inputs that it still reports.
struct Moment {
  Table state;
  std::vector<Input> inputs;
};

/// How much of a sprite or a sound a twin may change.
enum class Exposure : std::uint8_t {
  /// Nothing.
  open,
  /// What is never drawn, such as its velocity and the game's own components.
  drawn,
  /// All but its place and its size, which keep it out of the camera's sight.
  distant,
  hidden
};

/// With the bits of its components, these name the parts of a sprite.
inline constexpr detail::Mask velocityPart = detail::SpriteStore::active;
inline constexpr detail::Mask restOfSprite = detail::SpriteStore::exists;

/// What one moment keeps from one viewer.
struct Veil {
  Audience viewer{};
  /// By index, and by slot.
  std::vector<Exposure> sprites{};
  std::vector<Exposure> sounds{};
  /// By index: the parts of a sprite that stay as they are in any case, as the viewer is told them.
  std::vector<detail::Mask> told{};
  /// The first index that neither the world nor its frame uses.
  std::size_t freeIndex = 0;
  /// Whether every twin ends in a blank sprite at one index. A drawing visitor may then number its
  /// own items from the end of the world, and tell nothing by it.
  bool isPadded = false;
};

/// One way in which a twin can differ.
struct Change {
  enum class Kind {
    field,
    text,
    ids,
    moreSprites,
    fewerSprites,
    otherSounds,
    fewerSounds,
    nextDraws,
    input,
    /// Of the game's structs, or of the generator.
    global,
    /// Who else sees a sprite.
    audiences,
    /// Free indexes between all sprites, as hidden ones that came and went would leave.
    gaps
  };

  Kind kind{};
  /// Such as "Card.rank".
  std::string name{};
  /// Of a field: the state's part, its numbers there, and the least exposure that hides it.
  std::size_t part = 0;
  std::vector<FieldCell> cells{};
  Exposure hiddenFrom = Exposure::hidden;
  detail::Mask bit = 0;
  Seat seat{};
};

using Changes = std::vector<const Change*>;

/// Knows the fields of one match.
class TwinMaker {
 public:
  explicit TwinMaker(const World& world);
  TwinMaker(const TwinMaker&) = delete;
  TwinMaker& operator=(const TwinMaker&) = delete;

  const std::vector<Change>& changes() const { return changes_; }
  /// A change gives the same values whichever others are made with it.
  Moment twinOf(const Moment& real, const Veil& veil, const Changes& changes) const;
  /// Has every Random::fork give other numbers, and leaves the draws as they are.
  void shiftForks(Table& state, Word by) const;

 private:
  void addFields(std::size_t part, detail::Mask bit);
  void addGlobals();
  void alter(Moment& twin, const Veil& veil, const Change& change) const;

  Stage stage_;
  Schema schema_;
  std::vector<Change> changes_;
  /// Among the globals, and in a row of each part.
  detail::IdWords globalIds_;
  std::vector<detail::IdWords> partIds_;
};

}  // namespace tickwire::secrecy
