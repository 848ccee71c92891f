#pragma once

#include <array>
#include <map>

#include "snapshot/Encoding.hpp"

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

  /// Those of the newest tick. They never grow fewer.
  const Versions& slices() const { return slices_; }
  /// A history to which this one's senders can change over, and keep their baselines.
  History branch() const;

  // Each of these is worked out once a tick, however many senders ask.
  std::shared_ptr<const Version> rounded(std::size_t slice,
                                         const std::shared_ptr<const Version>& exact);
  std::shared_ptr<const Encoding> encode(std::size_t slice, const Held& target, const Held& newer,
                                         const Held& older);

 private:
  /// What senders have asked of one slice in this tick.
  struct Answers {
    struct Delta {
      std::array<std::uint64_t, 5> key{};
      std::shared_ptr<Encoding> encoding{};
    };
    /// Those past the first `deltaCount` are of the last tick, and there to be used again.
    std::vector<Delta> deltas;
    std::size_t deltaCount = 0;
    std::vector<std::shared_ptr<const Version>> rounded;
  };

  void publishSlice(const Table& table, std::size_t index, std::span<const TextId> changedTexts);
  /// The version to fill next. adoptSpare() then puts it to use.
  Version& spare();
  std::shared_ptr<Version> adoptSpare();
  void collectUnheld();
  void evict();

  SnapshotKind kind_;
  std::optional<Tick> tick_;
  std::uint64_t lastSerial_ = 0;
  Texts texts_;
  Versions slices_;
  std::vector<Answers> answers_;
  Versions all_;
  /// A few that nobody holds any more, so that a small room allocates nothing in a tick.
  Versions spares_;
  /// No less than bytes(). While it is small, nothing need be counted.
  std::size_t mostBytes_ = 0;
};

}  // namespace tickwire::snapshot
