#pragma once

#include <memory>
#include <optional>

#include "snapshot/Piece.hpp"

namespace tickwire::snapshot {

/// What a slice holds for one tick or more, as a viewer gets it.
struct Version {
  /// Its tick is the first at which the slice held this. Its texts are kept apart, to be shared.
  Table words{};
  std::shared_ptr<const Texts> texts{};
  /// No two exact versions of a feed have the same. A rounded one has that of its original.
  std::uint64_t serial = 0;
  /// In a frame, the rows of the sprites that the version before lacked.
  std::vector<std::size_t> born{};
  /// In a rounded version, the x and y of its original.
  std::optional<Columns> exact{};
  /// The last tick at which the slice still held this.
  Tick lastCurrent{};

  bool isRounded() const { return exact.has_value(); }
  /// An evicted version has given up its memory, and can be a baseline no more.
  bool isEvicted() const { return texts == nullptr; }
  std::size_t bytes() const;

  /// A frame's slice with positions to the nearest 1/16.
  Version rounded() const;
};

/// A version that a viewer holds, and the tick under which it does.
struct Held {
  Tick tick{};
  std::shared_ptr<const Version> version{};

  explicit operator bool() const { return version != nullptr; }
};

/// A version as a delta.
struct Encoding {
  /// Only frames have records, so `kind` matters.
  Encoding(SnapshotKind kind, const Held& target, const Held& newer, const Held& older);

  std::size_t parts() const;
  /// The records go with part 0, which has that much less of the body.
  std::span<const std::uint8_t> bodyOf(std::size_t part) const;

  std::vector<DrawItem> records;
  std::vector<std::uint8_t> body;
};

/// What a frame's positions would cost, in bits, had every version been exact or been rounded.
struct PositionCosts {
  PositionCosts(const Held& target, const Held& newer, const Held& older);

  /// Rounding shrinks erratic motion, but swells steady motion, and changing over has a price.
  bool favorRounding(bool roundingNow) const;

  std::size_t exact = 0;
  std::size_t rounded = 0;
};

}  // namespace tickwire::snapshot
