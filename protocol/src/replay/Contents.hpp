#pragma once

#include "replay/Framing.hpp"

// What each kind of chunk holds, to and from its FlatBuffer. schemas/replay.fbs explains the
// members.
namespace tickwire::replay {

struct Keyframe {
  Hash hash{};
  Bytes state{};
  Bytes frame{};
  std::string result{};
};

struct Ticks {
  Bytes inputs{};
  std::optional<Hash> hash{};
  bool hashesEveryTick = true;
  Bytes states{};
  Bytes frames{};
};

Bytes toBytes(const ReplayHeader& header);
Bytes toBytes(const Keyframe& keyframe);
Bytes toBytes(const Ticks& ticks);
Bytes toBytes(const ReplayEnding& ending, std::size_t seats);

// These throw at bytes that are no such thing.
ReplayHeader headerIn(ByteView bytes);
Keyframe keyframeIn(ByteView bytes);
Ticks ticksIn(ByteView bytes);
ReplayEnding endingIn(ByteView bytes, std::size_t seats);

}  // namespace tickwire::replay
