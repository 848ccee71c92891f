#pragma once

#include <tickwire/protocol/Verify.hpp>

#include "replay/FieldPairs.hpp"

namespace tickwire::replay {

/// Where a value lies in a state. Reports list places in this order.
struct StatePlace {
  /// Sprites come first, as the game's own fields tend to follow from them.
  enum class Owner : std::uint8_t { sprite, game, echo, text };

  Owner owner{};
  /// Of the part's row; or the text's handle.
  std::uint32_t key = 0;
  std::size_t part = 0;
  /// Without a field, the place tells whether the row is there.
  FieldCell cell{};

  /// As it is printed.
  std::string valueIn(const Schema& schema, const Table& state) const;
  bool operator<(const StatePlace& other) const;
};

/// The components by which a report names a sprite.
std::vector<std::string> groupsOf(const Schema& schema, const Table& state, std::size_t sprite);

/// Compares states of two schemas, which must outlive it: an old one and a new one.
class FieldMatcher : public FieldPairs {
 public:
  FieldMatcher(const Schema& old, const Schema& now, std::span<const std::string> ignore = {})
      : FieldPairs(old, now, ignore), old_(old), now_(now) {}

  struct Differences {
    Divergence divergence;
    /// Of each field listed, in the new state.
    std::vector<StatePlace> places;
  };
  /// Nothing if all pairs agree. A row that one state lacks is one difference.
  std::optional<Differences> compare(const Table& old, const Table& now) const;

 private:
  class Comparison;
  std::string nameOf(const StatePlace& place) const;

  const Schema& old_;
  const Schema& now_;
};

}  // namespace tickwire::replay
