#pragma once

#include <array>
#include <map>
#include <tuple>

#include "snapshot/Version.hpp"

namespace tickwire::snapshot {

/// A feed's slices. It owns those of the newest tick. Earlier ones live for as long as a sender
/// holds them, within a limit on their memory.
class History {
 public:
  using Versions = std::vector<std::shared_ptr<Version>>;

  /// Past versions may take this much, and as much as this many current tables: enough for a
  /// viewer's two baselines, two candidates, and the tick before, all rounded.
  static constexpr std::size_t spareBytes = std::size_t{64} << 20;
  static constexpr std::size_t pastTables = 6;

  explicit History(SnapshotKind kind) : kind_(kind) {}

  SnapshotKind kind() const { return kind_; }
  /// Nothing before the first table.
  std::optional<Tick> tick() const { return tick_; }
  std::size_t bytes() const;

  void publish(const Table& table);

  bool hasSenders() const { return senders_ > 0; }
  void addSender() { ++senders_; }
  /// With the last one, everything is forgotten.
  void removeSender() {
    if (--senders_ == 0) *this = History{kind_};
  }

  /// The slices of the newest tick that `audience` may see. They never grow fewer.
  const Versions& seenBy(Audience audience);

  // Each of these is worked out once a tick, however many senders ask.
  std::shared_ptr<const Version> rounded(const Version& exact);
  std::shared_ptr<const Encoding> encode(const Held& target, const Held& newer, const Held& older);
  PositionCosts positionCosts(const Held& target, const Held& newer, const Held& older);

 private:
  struct View {
    std::optional<Tick> tick;
    Versions slices;
    /// The serial of the full version that each slice was made from.
    std::vector<std::uint64_t> sources;

    bool isFresh(std::size_t index, const Version& full) const;
  };
  using HeldKey = std::tuple<std::uint64_t, bool, Tick>;
  using DeltaKey = std::array<HeldKey, 3>;

  static DeltaKey keyOf(const Held& target, const Held& newer, const Held& older);

  void publishSlice(const Table& table, std::size_t index, bool textsChanged);
  std::shared_ptr<Version> successor(const Version* before, Table words,
                                     std::shared_ptr<const Texts> texts);
  std::shared_ptr<Version> filtered(const std::shared_ptr<Version>& full,
                                    const std::shared_ptr<Version>& before, Audience audience);
  std::shared_ptr<Version> track(Version version);
  void evict();

  SnapshotKind kind_;
  std::size_t senders_ = 0;
  std::optional<Tick> tick_;
  std::uint64_t lastSerial_ = 0;
  std::shared_ptr<const Texts> texts_;
  Versions slices_;
  std::map<Audience, View> views_;
  std::vector<std::weak_ptr<Version>> all_;
  std::map<std::uint64_t, std::shared_ptr<Version>> rounded_;
  std::map<DeltaKey, std::shared_ptr<const Encoding>> encodings_;
  std::map<DeltaKey, PositionCosts> costs_;
};

}  // namespace tickwire::snapshot
