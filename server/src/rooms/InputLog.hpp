#pragma once

#include <tickwire/sim/Match.hpp>

#include "channel/InputFeed.hpp"

namespace tickwire {

/// A room's recent inputs, as they were applied, for the players who run the whole game.
class InputLog {
 public:
  /// The changes of a tick that had any.
  struct Entry {
    Tick tick;
    std::uint32_t offset;
    std::uint32_t size;
  };

  /// `match` must outlive it.
  explicit InputLog(const Match& match);

  /// Call it after every tick.
  void add(const TickInputs& applied);
  bool isAtBeat() const { return feed::lastBeat(newest_, tickRate_) == newest_; }
  /// Takes the state of a beat. Throws if it is too large to send.
  void hash(const Table& state);
  /// Drops the ticks up to `needless`, and those that are too old to keep.
  void forget(Tick needless);

  int tickRate() const { return tickRate_; }
  /// It has the ticks after this, up to newest().
  Tick start() const { return start_; }
  Tick newest() const { return newest_; }
  std::span<const Entry> entries() const { return entries_; }
  feed::Change changeOf(const Entry& entry) const {
    return {entry.tick, ByteSpan{bytes_}.subspan(entry.offset, entry.size)};
  }
  /// Of the last beat up to `tick`, if that is the newest to be hashed.
  std::optional<feed::Digest> digestAt(Tick tick) const;
  /// Whether the newest tick has what that seat's viewer cannot foresee. It can ask the bots.
  bool surprises(Seat seat) const { return (surprising_ & ~(1U << seat.index)) != 0; }

  /// The state of the newest tick, as a notice. Throws if it is too large to send.
  std::shared_ptr<const Bytes> stateNotice(bool isRepair) const;

 private:
  const Match& match_;
  int tickRate_;
  feed::ChangeCodec codec_;
  Tick start_;
  Tick newest_;
  /// A bit for each seat.
  std::uint32_t surprising_ = 0;
  std::optional<Tick> hashed_;
  feed::Digest digest_{};
  std::vector<Entry> entries_;
  Bytes bytes_;
};

}  // namespace tickwire
