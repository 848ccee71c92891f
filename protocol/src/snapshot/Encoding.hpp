#pragma once

#include "snapshot/Piece.hpp"
#include "snapshot/Version.hpp"

namespace tickwire::snapshot {

/// A version as a delta.
struct Encoding {
  /// Uses its storage again.
  void code(SnapshotKind kind, const Held& target, const Held& newer, const Held& older);

  std::size_t parts() const;
  /// The records go with part 0, which has that much less of the body.
  std::span<const std::uint8_t> bodyOf(std::size_t part) const;

  std::vector<DrawItem> records;
  std::vector<std::uint8_t> body;
};

}  // namespace tickwire::snapshot
