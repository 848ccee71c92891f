#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <tickwire/sim/Frame.hpp>

namespace tickwire {

/// Tables travel in slices: slice N holds the rows from N * sliceRows on.
inline constexpr std::size_t sliceRows = 256;

/// Limits of a state that is sent as snapshots. A larger game sends frames.
inline constexpr std::size_t maxSnapshotStateBytes = std::size_t{1} << 20;
inline constexpr std::size_t maxSnapshotStateTexts = 4096;

/// Frames keep their secrets and may be rounded to 1/16 of a unit. States arrive whole and exact.
enum class SnapshotKind : std::uint8_t { frames, states };

/// One datagram's share of a tick: the fields of the same names in wire.fbs.
struct Snapshot {
  /// A budget with which a sender always makes progress, whatever the data.
  static constexpr std::size_t fullBudget = 1024;

  Tick tick{};
  std::vector<std::uint8_t> slices{};
  /// Typed records of the sprites of a small slice, until the viewer has a baseline for it.
  std::vector<DrawItem> sprites{};

  /// What counts against a budget.
  std::size_t bytes() const { return slices.size() + sprites.size() * sizeof(Words<DrawItem>); }
  bool operator==(const Snapshot&) const = default;
};

class World;

namespace detail {
struct Alias;
}
namespace snapshot {
class History;
}

/// A room's frames, or its states, for any number of senders. Those with the same audience and
/// baselines share one encoding. Copies are the same feed; use it and its senders on one thread.
/// Once anything has been hidden, viewers get ids of their own, which tell nothing of it.
///
///     SnapshotFeed states{SnapshotKind::states};
///     if (states.hasSenders()) states.publish(savedState);  // after every tick
class SnapshotFeed {
 public:
  explicit SnapshotFeed(SnapshotKind kind);

  /// Call it every tick, also when nothing changed: what was lost goes again with the next tick.
  /// It is free while there are no senders. Throws if the tick falls or the table is past a limit.
  void publish(const Table& table) const;
  /// The same for a frame of `world`, whose sprites that are not drawn then leave no trace either.
  /// A sprite that is gone before any frame has shown it counts as hidden, so begin with tick 0.
  void publish(const Frame& frame, const World& world) const;
  bool hasSenders() const;
  /// The size of the slices that are held, now or as some viewer's baseline.
  std::size_t historyBytes() const;

 private:
  friend class SnapshotSender;
  friend class OwnSender;
  struct Histories;
  /// What it points to may change with any tick.
  std::shared_ptr<snapshot::History* const> historyFor(Audience audience) const;
  /// While the result lives, it stands for one of the audience's senders that needs only the ticks
  /// that are a multiple of `stride`. If that goes for all of them, the other ticks are skipped.
  std::shared_ptr<void> thinOut(Audience audience, int stride) const;
  /// Of the newest frame of an audience that has a sender.
  void listAliases(Audience audience, std::vector<detail::Alias>& aliases) const;

  std::shared_ptr<Histories> histories_;
};

/// Keeps one viewer up to date with a feed. It pairs with one SnapshotReceiver for life: to change
/// the feed or the audience, replace both, and give the new receiver nothing from the old sender.
///
///     while (sender.pending() && mayStillSend()) {
///       if (!sender.write(nextPacket, budget, snapshot)) break;
///       send(nextPacket++, snapshot);
///     }
class SnapshotSender {
 public:
  /// States have no secrets, so they ignore `audience`.
  SnapshotSender(const SnapshotFeed& feed, Audience audience);
  SnapshotSender(SnapshotSender&&) noexcept;
  SnapshotSender& operator=(SnapshotSender&&) noexcept;
  ~SnapshotSender();

  /// Whether there is more to send for the newest tick. What is left unsent does not queue up: the
  /// next tick starts with the slices that have waited longest.
  bool pending();

  /// Fills `out` with at most `budget` bytes, and returns whether it holds any. Packet numbers must
  /// rise. If the viewer already has everything, `out` says so in one byte, fit for a keep-alive.
  bool write(std::uint64_t packet, std::size_t budget, Snapshot& out);

  /// Report every packet, in any order; only its first report counts, and unknown ones are ignored.
  /// An acknowledged packet's snapshot must have been given to the receiver.
  void acked(std::uint64_t packet);
  /// It does no harm if the packet arrives after all.
  void lost(std::uint64_t packet);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

/// A slice at one tick. Row 0 of `table` is row `index * sliceRows`; rows past its end are empty.
struct Slice {
  std::size_t index = 0;
  std::shared_ptr<const Table> table{};
};

/// Decodes what one SnapshotSender wrote, in any order, with any loss or duplication.
///
///     for (const Slice& slice : frames.receive(snapshot)) interpolator.add(slice);
///
///     states.receive(snapshot);
///     if (states.isWhole() && states.tick() > restored) restore(states.table());
class SnapshotReceiver {
 public:
  explicit SnapshotReceiver(SnapshotKind kind);
  SnapshotReceiver(SnapshotReceiver&&) noexcept;
  SnapshotReceiver& operator=(SnapshotReceiver&&) noexcept;
  ~SnapshotReceiver();

  /// The slices that `snapshot` completes, valid until the next call. Any bytes are safe: those
  /// that no sender writes may throw an Error.
  std::span<const Slice> receive(const Snapshot& snapshot);

  /// The newest tick that anything was decoded for.
  Tick tick() const;
  /// Whether table() is all as of tick().
  bool isWhole() const;
  /// The newest of every slice. A whole frame is Frame::seenBy the audience, but for ids and
  /// rounding.
  Table table() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tickwire
