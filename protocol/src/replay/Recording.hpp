#pragma once

#include "replay/Contents.hpp"

namespace tickwire::replay {

/// The good part of a file, as chunks. Opening it checks every checksum.
class Recording {
 public:
  enum class Scan { now, later };

  /// Throws if there is not even a first keyframe.
  explicit Recording(ChunkSource in, Scan scan = Scan::now);
  /// For Scan::later: checks about so many more bytes. Nothing else may be called until it has
  /// returned true, at the end. It throws as the constructor does.
  bool scanOn(std::uint64_t bytes);
  ChunkFile& file() { return file_; }

  const ReplayHeader& header() const { return stored_.header; }
  const std::optional<FormatOne>& formatOne() const { return stored_.formatOne; }
  Tick firstTick() const { return index_.front().start; }
  Tick lastTick() const { return lastTick_; }
  /// The last whose state and frame it holds, as it does of all before.
  std::optional<Tick> lastFullTick() const;
  bool isFullAt(Tick tick) const { return lastFullTick() >= tick; }
  /// Takes the file to be cut short where it gave up full detail, if it did.
  void keepFullPart();
  const std::optional<Damage>& damage() const { return damage_; }
  const ReplayEnding& ending() const { return ending_; }
  /// The offset of the ending, or of the damage.
  std::uint64_t end() const { return end_; }

  /// The last keyframe at or before `tick`.
  Chunk keyframeFor(Tick tick);
  /// The same of those that have a frame, for a tick at full detail.
  Chunk fullKeyframeFor(Tick tick);
  /// The chunk that leads to `tick`, which is after the first.
  Chunk ticksFor(Tick tick);
  /// The next keyframe or run of ticks.
  std::optional<Chunk> after(const Chunk& chunk);

  Keyframe keyframe(const Chunk& chunk) {
    return reading(chunk, [&] { return keyframeIn(file_.plain(chunk)); });
  }
  Ticks ticks(const Chunk& chunk) {
    return reading(chunk, [&] { return ticksIn(file_.plain(chunk)); });
  }

  /// Calls `read`, and blames `chunk` for an Error.
  template <class Read>
  static auto reading(const Chunk& chunk, Read read) -> decltype(read()) {
    try {
      return read();
    } catch (const DamageError&) {
      throw;
    } catch (const Error& error) {
      throw DamageError({false, chunk.offset, chunk.start, error.what()});
    }
  }

 private:
  bool scan(std::uint64_t bytes);
  void remember(const Chunk& keyframe);

  ChunkFile file_;
  StoredHeader stored_;
  Tick lastTick_;
  /// Where the keyframes and runs of ticks end.
  std::uint64_t end_ = preambleBytes;
  /// Where a file that began at full detail gives that up.
  std::optional<Chunk> lessDetail_;
  std::optional<Damage> damage_;
  ReplayEnding ending_;
  /// Every `stride_`-th keyframe. The stride grows so that the index does not.
  std::vector<Chunk> index_;
  std::uint64_t stride_ = 1;
  std::uint64_t keyframes_ = 0;
};

/// How far through the recording `tick` is, from 0 to 1.
inline double partDone(const Recording& recording, Tick tick) {
  const std::int64_t ticks = recording.lastTick() - recording.firstTick();
  return ticks == 0
             ? 1
             : static_cast<double>(tick - recording.firstTick()) / static_cast<double>(ticks);
}

}  // namespace tickwire::replay
