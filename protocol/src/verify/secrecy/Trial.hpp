#pragma once

#include <optional>

#include <tickwire/sim/Check.hpp>

#include "verify/secrecy/Twin.hpp"
#include "verify/secrecy/Wiretap.hpp"

namespace tickwire::secrecy {

/// Compares what one viewer is sent of a few moments with what it would be sent of their twins.
class Trial {
 public:
  /// What all the trials of a match share. It must outlive them, as must the match and the moments.
  struct Court {
    const TwinMaker& maker;
    const Wiretap& wiretap;
    Witness& witness;
  };

  /// There is a veil for each moment. If the match runs a game's own drawing, a twin counts only
  /// if it keeps the invariants, and Random::fork may be used freely.
  Trial(const Court& court, Match& match, std::span<const Moment> moments, std::vector<Veil> veils,
        bool runsGameCode);

  /// Names what the bytes depend on, such as "Card.rank of sprite 5".
  std::optional<std::string> findLeak(const Changes& changes);

 private:
  /// A twin that cannot be drawn is no world that the game could reach.
  enum class Outcome { same, differs, impossible };

  std::optional<Heard> listen(const Changes& changes, Word forkShift = 0);
  Outcome compare(const Changes& changes);
  /// The fewest changes that make a difference that counts; or none.
  Changes bisect(const Changes& changes);
  Changes together(Changes changes);
  bool counts(const Changes& changes);
  bool usesForks(const Changes& changes);
  std::optional<std::size_t> findSprite(const Changes& changes);

  const Court& court_;
  Match& match_;
  std::span<const Moment> moments_;
  std::vector<Veil> veils_;
  bool runsGameCode_;
  std::optional<Heard> real_;
};

}  // namespace tickwire::secrecy
