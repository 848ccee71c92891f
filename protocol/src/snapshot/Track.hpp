#pragma once

#include "snapshot/History.hpp"

namespace tickwire::snapshot {

/// A part of a slice's version, ready to be written.
struct Piece {
  PieceHeader header;
  std::shared_ptr<const Encoding> encoding;
};

/// What one viewer has of one slice, and what is on its way there.
///
/// A short version is sent once: if it is lost, the next tick's makes up for it. A long one would
/// seldom arrive whole that way, so its lost parts go again, and the slice waits until it is in.
class Track {
 public:
  /// Each candidate holds memory on both sides. On a long link only some versions become one.
  static constexpr std::size_t mostCandidates = 8;

  /// Whether the viewer is known to hold `current` exactly, and to have seen it stand still.
  bool isSettled(const Version& current, std::size_t slice) const;
  bool isWaiting() const { return awaited_ != nullptr; }

  /// Part 0 of `target`, which it may round first. Nothing counts as sent until sent().
  Piece prepare(History& history, Held& target, std::size_t slice, std::size_t sliceCount);
  void sent(const Piece& first, Held target);

  /// One part of the version of `tick` has arrived.
  void acked(Tick tick);
  /// Gives the part if it has to go again.
  std::optional<Piece> lost(Tick tick, std::size_t part);

 private:
  /// A version that the viewer was asked to keep: its tick, and how many such came before it.
  struct Place {
    Tick tick{};
    std::uint64_t number = 0;
  };
  struct Kept : Held {
    std::uint64_t number = 0;
  };
  /// A version that becomes a baseline when all its parts are acknowledged.
  struct Candidate {
    Kept kept;
    Place oldestNeeded;
    std::size_t partsLeft = 0;
  };

  Place oldestBaseline(Tick now) const;
  Place floor(Tick now) const;
  void dropUnusable(Tick now, std::size_t mostKept);
  void reviewRounding(History& history, const Held& target, std::size_t slice);
  std::span<const Candidate> candidates() const { return {candidates_.data(), candidateCount_}; }
  /// Null if there is none.
  Candidate* candidateOf(Tick tick);
  /// Removes the candidate.
  Kept take(Candidate& candidate);

  Kept newer_;
  Kept older_;
  std::uint64_t keptCount_ = 0;
  std::unique_ptr<Piece> awaited_;
  /// Since this tick, every version sent has been the exact one with this serial.
  Tick steadySince_{};
  std::uint64_t steadySerial_ = 0;
  bool everSent_ = false;
  bool rounding_ = false;
  std::int64_t reviewed_ = -1;
  /// In no order. A long version may come on top of the most.
  std::size_t candidateCount_ = 0;
  std::array<Candidate, mostCandidates + 1> candidates_;
};

}  // namespace tickwire::snapshot
