#pragma once

#include "verify/secrecy/Twin.hpp"

namespace tickwire::secrecy {

/// Gives sprites other ids, copies them or takes them out. Every id and text handle in the state
/// goes on naming what it did, and the sprites that a viewer sees keep their order.
class Renumbering {
 public:
  Renumbering(const Table& state, const Veil& veil, const Changes& changes);

  void apply(Table& state, const Schema& schema, const detail::IdWords& globalIds,
             std::span<const detail::IdWords> partIds) const;

 private:
  struct Fate {
    SpriteId was{};
    SpriteId becomes{};
    bool stays = true;
    std::optional<std::uint32_t> copy{};
  };

  SpriteId renamed(SpriteId id) const;
  TextId renamed(TextId id) const;
  /// They know a body by its index alone.
  void renameBodies(Columns& pressures) const;
  Columns moved(const Columns& part) const;

  /// By index.
  std::vector<Fate> fates_;
  bool hasGaps_;
  std::optional<std::uint32_t> padding_;
};

}  // namespace tickwire::secrecy
