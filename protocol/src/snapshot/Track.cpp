#include "snapshot/Track.hpp"

namespace tickwire::snapshot {
namespace {

constexpr bool isLong(const PieceHeader& header) { return header.parts > (header.newer ? 4 : 1); }

constexpr std::int64_t ticksBetweenReviews = 32;

/// Each candidate holds memory on both sides. On a long link only some versions become one.
constexpr std::size_t mostCandidates = 8;
constexpr std::size_t candidatesFor(std::size_t sliceCount) {
  constexpr std::size_t sliceBytes = sliceRows * sizeof(Words<DrawItem>) * 5 / 4;
  return std::min(2 + History::spareBytes / (sliceCount * sliceBytes), mostCandidates);
}

}  // namespace

bool Track::isSettled(const Version& current, std::size_t slice) const {
  // A viewer takes a slice that it never got to be empty. The first gives the table's width.
  if (!everSent_) return slice > 0 && current.words.columns.rows() == 0;
  return steadySerial_ == current.serial && older_ && older_.tick >= steadySince_;
}

std::pair<Piece, Held> Track::prepare(History& history, Held target, std::size_t slice,
                                      std::size_t sliceCount) {
  const std::size_t room = candidatesFor(sliceCount);
  dropUnusable(target.tick, maxKept / mostCandidates * room);
  if (history.kind() == SnapshotKind::frames && older_) reviewRounding(history, target, slice);
  // What has come to rest is sent exactly.
  if (rounding_ && newer_ && newer_.version->serial != target.version->serial) {
    target.version = history.rounded(*target.version);
  }
  Piece piece{{.slice = slice, .tick = target.tick, .floor = floor(target.tick)},
              history.encode(target, newer_, older_)};
  if (newer_) piece.header.newer = newer_.tick;
  if (older_) piece.header.older = older_.tick;
  piece.header.parts = piece.encoding->parts();
  piece.header.keep = candidates_.size() < room || isLong(piece.header);
  return {std::move(piece), std::move(target)};
}

void Track::sent(const Piece& first, Held target) {
  const PieceHeader& header = first.header;
  const std::uint64_t serial = target.version->isRounded() ? 0 : target.version->serial;
  if (std::exchange(steadySerial_, serial) != serial) steadySince_ = header.tick;
  everSent_ = true;
  if (!header.keep) return;
  candidates_.push_back({std::move(target), header.oldestNeeded(), header.parts});
  kept_.push_back(header.tick);
  if (isLong(header)) awaited_ = std::make_unique<Piece>(first);
}

void Track::acked(Tick tick) {
  const auto candidate = candidateOf(tick);
  if (candidate == candidates_.end() || --candidate->partsLeft > 0) return;
  Held held = std::move(candidate->held);
  candidates_.erase(candidate);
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
  const auto candidate = candidateOf(tick);
  if (candidate != candidates_.end()) candidates_.erase(candidate);
  return std::nullopt;
}

/// The viewer must be able to decode any candidate that arrives late, as it will acknowledge it.
Tick Track::floor(Tick now) const {
  Tick oldest = older_ ? older_.tick : newer_ ? newer_.tick : now;
  for (const Candidate& candidate : candidates_) oldest = std::min(oldest, candidate.oldestNeeded);
  return oldest;
}

void Track::dropUnusable(Tick now, std::size_t mostKept) {
  if (older_ && older_.version->isEvicted()) older_ = {};
  if (newer_ && newer_.version->isEvicted()) newer_ = older_ = {};
  kept_.erase(kept_.begin(), std::ranges::lower_bound(kept_, floor(now)));
  if (kept_.size() < mostKept) return;
  // The viewer has acknowledged too little for too long. Starting again bounds what it keeps.
  newer_ = older_ = {};
  candidates_.clear();
  kept_.clear();
}

void Track::reviewRounding(History& history, const Held& target, std::size_t slice) {
  // Slices take turns, and all viewers of a slice review it together, so that they stay alike.
  const auto turn = static_cast<std::int64_t>(slice) % ticksBetweenReviews;
  const std::int64_t period = (target.tick.count - turn) / ticksBetweenReviews;
  if (std::exchange(reviewed_, period) == period) return;
  rounding_ = history.positionCosts(target, newer_, older_).favorRounding(rounding_);
}

std::vector<Track::Candidate>::iterator Track::candidateOf(Tick tick) {
  return std::ranges::find(candidates_, tick, [](const Candidate& c) { return c.held.tick; });
}

}  // namespace tickwire::snapshot
