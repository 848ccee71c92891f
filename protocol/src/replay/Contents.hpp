#pragma once

#include "replay/FormatOne.hpp"
#include "replay/Framing.hpp"

// What each kind of chunk holds, to and from its FlatBuffer. schemas/replay.fbs explains the
// members.
namespace tickwire::replay {

struct StoredHeader {
  ReplayHeader header{};
  /// For a file of that format.
  std::optional<FormatOne> formatOne{};
};

struct Keyframe {
  Hash hash{};
  Bytes state{};
  Bytes frame{};
  std::string result{};
};

struct Outcome {
  Tick tick{};
  Result result{};
};

struct Ticks {
  Bytes inputs{};
  std::optional<Hash> hash{};
  bool hashesEveryTick = true;
  Bytes states{};
  Bytes frames{};
  std::vector<Outcome> results{};
};

Bytes toBytes(const ReplayHeader& header);
Bytes toBytes(const Keyframe& keyframe);
Bytes toBytes(const Ticks& ticks);
Bytes toBytes(const ReplayEnding& ending, std::size_t seats);

// These throw at bytes that are no such thing.
StoredHeader headerIn(ByteView bytes, std::uint32_t format = replayFormat);
Keyframe keyframeIn(ByteView bytes);
Ticks ticksIn(ByteView bytes);
ReplayEnding endingIn(ByteView bytes, std::size_t seats);

}  // namespace tickwire::replay
