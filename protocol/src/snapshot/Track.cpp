#include "snapshot/Track.hpp"

namespace tickwire::snapshot {
namespace {

constexpr bool isLong(const PieceHeader& header) { return header.parts > (header.newer ? 4 : 1); }

constexpr std::int64_t ticksBetweenReviews = 32;

constexpr std::size_t candidatesFor(std::size_t sliceCount) {
  constexpr std::size_t sliceBytes = sliceRows * sizeof(Words<DrawItem>) * 5 / 4;
  return std::min(2 + History::spareBytes / (sliceCount * sliceBytes), Track::mostCandidates);
}

}  // namespace

bool Track::isSettled(const Version& current, std::size_t slice) const {
  // A viewer takes a slice that it never got to be empty. The first gives the table's width.
  if (!everSent_) return slice > 0 && current.words().columns.rows == 0;
  return steadySerial_ == current.serial && older_ && older_.tick >= steadySince_;
}

Piece Track::prepare(History& history, Held& target, std::size_t slice, std::size_t sliceCount) {
  const std::size_t room = candidatesFor(sliceCount);
  dropUnusable(target.tick, maxKept / mostCandidates * room);
  if (history.kind() == SnapshotKind::frames && older_) reviewRounding(history, target, slice);
  // What has come to rest is sent exactly.
  if (rounding_ && newer_ && newer_.version->serial != target.version->serial) {
    target.version = history.rounded(slice, target.version);
  }
  Piece piece{{.slice = slice, .tick = target.tick, .floor = floor(target.tick).tick},
              history.encode(slice, target, newer_, older_)};
  if (newer_) piece.header.newer = newer_.tick;
  if (older_) piece.header.older = older_.tick;
  piece.header.parts = piece.encoding->parts();
  piece.header.keep = candidateCount_ < room || isLong(piece.header);
  return piece;
}

void Track::sent(const Piece& first, Held target) {
  const PieceHeader& header = first.header;
  const std::uint64_t serial = target.version->isRounded() ? 0 : target.version->serial;
  if (std::exchange(steadySerial_, serial) != serial) steadySince_ = header.tick;
  everSent_ = true;
  if (!header.keep) return;
  candidates_.at(candidateCount_++) = {
      {std::move(target), keptCount_}, oldestBaseline(header.tick), header.parts};
  ++keptCount_;
  if (isLong(header)) awaited_ = std::make_unique<Piece>(first);
}

void Track::acked(Tick tick) {
  Candidate* candidate = candidateOf(tick);
  if (candidate == nullptr || --candidate->partsLeft > 0) return;
  Kept held = take(*candidate);
  if (awaited_ && awaited_->header.tick == tick) awaited_.reset();
  if (!newer_ || tick > newer_.tick) std::swap(held, newer_);
  if (held && (!older_ || held.tick > older_.tick)) older_ = std::move(held);
}

std::optional<Piece> Track::lost(Tick tick, std::size_t part) {
  if (awaited_ && awaited_->header.tick == tick) {
    Piece again = *awaited_;
    again.header.part = part;
    return again;
  }
  if (Candidate* candidate = candidateOf(tick)) take(*candidate);
  return std::nullopt;
}

Track::Place Track::oldestBaseline(Tick now) const {
  const Kept& oldest = older_ ? older_ : newer_;
  return oldest ? Place{oldest.tick, oldest.number} : Place{now, keptCount_};
}

/// The viewer must be able to decode any candidate that arrives late, as it will acknowledge it.
Track::Place Track::floor(Tick now) const {
  Place oldest = oldestBaseline(now);
  for (const Candidate& candidate : candidates()) {
    if (candidate.oldestNeeded.tick < oldest.tick) oldest = candidate.oldestNeeded;
  }
  return oldest;
}

void Track::dropUnusable(Tick now, std::size_t mostKept) {
  if (older_ && older_.version->isEvicted()) older_ = {};
  if (newer_ && newer_.version->isEvicted()) newer_ = older_ = {};
  if (keptCount_ - floor(now).number < mostKept) return;
  // The viewer has acknowledged too little for too long. Starting again bounds what it keeps.
  newer_ = older_ = {};
  while (candidateCount_ > 0) take(candidates_.front());
}

void Track::reviewRounding(History& history, const Held& target, std::size_t slice) {
  // Slices take turns, and all viewers of a slice review it together, so that they stay alike.
  const auto turn = static_cast<std::int64_t>(slice) % ticksBetweenReviews;
  const std::int64_t period = (target.tick.count - turn) / ticksBetweenReviews;
  if (std::exchange(reviewed_, period) == period) return;

  const auto bytesIfAll = [&](const auto& form) {
    return history.encode(slice, form(target), form(newer_), form(older_))->body.size();
  };
  const auto exact = [](const Held& held) {
    return held.version->isRounded() ? Held{held.tick, held.version->exact()} : held;
  };
  const auto rounded = [&](const Held& held) {
    return held.version->isRounded() ? held : Held{held.tick, history.rounded(slice, held.version)};
  };
  // Rounding shrinks erratic motion, but swells steady motion, and changing over has a price.
  const std::size_t bytes = bytesIfAll(exact);
  const std::size_t leastSaving = rounding_ ? 0 : 12 + bytes / 16;
  rounding_ = bytes > leastSaving && bytesIfAll(rounded) + leastSaving < bytes;
}

Track::Candidate* Track::candidateOf(Tick tick) {
  for (Candidate& candidate : std::span{candidates_}.first(candidateCount_)) {
    if (candidate.kept.tick == tick) return &candidate;
  }
  return nullptr;
}

Track::Kept Track::take(Candidate& candidate) {
  Candidate& last = candidates_[--candidateCount_];
  std::swap(candidate, last);
  return std::move(last.kept);
}

}  // namespace tickwire::snapshot
