#pragma once

// Values for a twin. Each differs from the real one, and is one that a game could well have had.

#include <string>

#include <tickwire/sim/World.hpp>

namespace tickwire::secrecy {

/// Quicker than Random, as a twin may need a number for each of a million cells.
class Chance {
 public:
  explicit Chance(std::uint64_t seed) : state_(Random{Seed{seed}}.next()) {}

  /// Another, which is the same for one sprite whichever others are changed.
  Chance of(std::size_t sprite) const {
    Chance own = *this;
    own.state_ += sprite * 0x9e3779b97f4a7c15U;
    return own;
  }
  /// `count` is above zero.
  Word below(std::int64_t count) {
    state_ = state_ * 6364136223846793005U + 1;
    return static_cast<Word>((state_ >> 32) * static_cast<std::uint64_t>(count) >> 32);
  }

 private:
  std::uint64_t state_;
};

/// A number goes toward zero and keeps its sign, so that an index stays in range. `holder` is the
/// word that the cell lies in.
void alterCell(const FieldCell& cell, Word& holder, Chance& chance);
/// Whether the new look is drawn in the same way as the old, and has its assets.
bool canReplace(const Look& old, const Look& look, const Stage& stage);
std::string otherText(std::string text, Chance& chance);
detail::KeptSound otherSound(detail::KeptSound sound, bool moves, const Stage& stage,
                             Chance& chance);
Input otherInput(Input input, const Controls& controls, Chance& chance);

}  // namespace tickwire::secrecy
