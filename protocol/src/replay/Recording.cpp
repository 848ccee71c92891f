#include "replay/Recording.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace tickwire::replay {

Recording::Recording(ChunkSource in, Scan scan) : file_(std::move(in)) {
  if (scan == Scan::now) scanOn(file_.size());
}

bool Recording::scanOn(std::uint64_t bytes) {
  try {
    return scan(bytes);
  } catch (const DamageError& error) {
    damage_ = error.damage;
    damage_->lastGoodTick = lastTick_;
    if (!index_.empty()) return true;
    throw Error(fmt::format("{} at offset {}, before its first tick: {}",
                            damage_->isCut ? "cut short" : "damaged", damage_->offset,
                            damage_->cause));
  }
}

bool Recording::scan(std::uint64_t bytes) {
  Chunk chunk;
  const auto demand = [&](bool holds) {
    if (!holds) throw DamageError({.offset = chunk.offset, .cause = "a chunk is out of order"});
  };
  if (end_ == preambleBytes) {
    chunk = file_.headAt(end_);
    demand(chunk.kind == ChunkKind::header);
    stored_ = reading(chunk, [&] { return headerIn(file_.plain(chunk), file_.format()); });
    lastTick_ = chunk.start;
    end_ = chunk.end();
  }

  for (const std::uint64_t pause = end_ + bytes;;) {
    if (end_ > pause) return false;
    chunk = file_.headAt(end_);
    demand(chunk.start == lastTick_ && chunk.kind != ChunkKind::header &&
           (chunk.kind == ChunkKind::keyframe || !index_.empty()));
    if (chunk.kind == ChunkKind::ending) break;
    file_.packed(chunk);
    if (chunk.kind == ChunkKind::keyframe) remember(chunk);
    if (chunk.kind == ChunkKind::lessDetail && header().detail == Detail::full) {
      lessDetail_ = chunk;
      stored_.header.detail = Detail::inputs;
    }
    lastTick_ = chunk.last;
    end_ = chunk.end();
  }
  if (chunk.end() != file_.size()) {
    throw DamageError({.offset = chunk.end(), .cause = "bytes follow its ending"});
  }
  ending_ = reading(chunk, [&] { return endingIn(file_.plain(chunk), header().stage.seats); });
  return true;
}

void Recording::remember(const Chunk& keyframe) {
  constexpr std::size_t capacity = 4096;
  if (keyframes_++ % stride_ != 0) return;
  if (index_.size() == capacity) {
    for (std::size_t kept = 0; kept < capacity / 2; ++kept) index_[kept] = index_[2 * kept];
    index_.resize(capacity / 2);
    stride_ *= 2;
  }
  index_.push_back(keyframe);
}

std::optional<Tick> Recording::lastFullTick() const {
  if (header().detail == Detail::full) return lastTick_;
  return lessDetail_ ? std::optional{lessDetail_->start} : std::nullopt;
}

void Recording::keepFullPart() {
  if (!lessDetail_) return;
  end_ = lessDetail_->offset;
  lastTick_ = lessDetail_->start;
  lessDetail_.reset();
  std::erase_if(index_, [&](const Chunk& keyframe) { return keyframe.offset > end_; });
  stored_.header.detail = Detail::full;
  ending_ = {};
  damage_ = {true, end_, lastTick_,
             "the rest has only inputs, and needs the game that recorded it"};
}

std::optional<Chunk> Recording::after(const Chunk& chunk) {
  for (std::uint64_t offset = chunk.end(); offset < end_;) {
    const Chunk next = file_.headAt(offset);
    if (next.kind != ChunkKind::lessDetail) return next;
    offset = next.end();
  }
  return {};
}

Chunk Recording::keyframeFor(Tick tick) {
  Chunk keyframe = *std::prev(std::ranges::upper_bound(index_, tick, {}, &Chunk::start));
  if (stride_ == 1) return keyframe;
  for (auto next = after(keyframe); next && next->last <= tick; next = after(*next)) {
    if (next->kind == ChunkKind::keyframe) keyframe = *next;
  }
  return keyframe;
}

Chunk Recording::fullKeyframeFor(Tick tick) {
  const Chunk keyframe = keyframeFor(tick);
  if (!lessDetail_ || keyframe.offset < lessDetail_->offset) return keyframe;
  return keyframeFor(std::max(tick - 1, firstTick()));
}

Chunk Recording::ticksFor(Tick tick) {
  Chunk chunk = keyframeFor(tick - 1);
  while (chunk.last < tick) chunk = after(chunk).value();
  return chunk;
}

}  // namespace tickwire::replay
