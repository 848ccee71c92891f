#pragma once

#include <algorithm>

#include <tickwire/sim/Stage.hpp>
#include <tickwire/sim/Table.hpp>

#include "channel/InputCodec.hpp"

/// What a viewer that runs the whole game is sent in place of frames: see docs/protocol.md.
namespace tickwire::feed {

/// How long a server keeps inputs for a viewer that has not acknowledged them.
inline constexpr std::int64_t keptSeconds = 30;
/// Of one tick's changes, so that they fit a datagram.
inline constexpr std::size_t maxChangeBytes = 1024;

/// The state is hashed at each multiple of this, and a message goes at least as often.
inline std::int64_t beatTicks(int tickRate) { return std::max(tickRate / 10, 1); }
inline Tick lastBeat(Tick tick, int tickRate) { return tick - tick.count % beatTicks(tickRate); }

/// Enough of a hash to tell an accident.
enum class Digest : std::uint32_t {};
Digest digestOf(const Table& state);

/// All that changed in the ticks after `from`, up to `through`. A Change follows for each of them
/// in which anything did.
struct Header {
  static constexpr std::size_t mostBytes = 16;

  Tick from{};
  Tick through{};
  /// How many of this viewer's inputs have come late, modulo 256.
  std::uint8_t lateInputs = 0;
  /// Of the state at the last beat up to `through`.
  std::optional<Digest> digest{};

  void write(ByteWriter& writer) const;
  /// Nothing if the message is a FlatBuffer. Throws if it is neither.
  static std::optional<Header> read(ByteReader& reader);
};

struct Change {
  /// The most that it takes besides its bytes.
  static constexpr std::size_t overhead = 4;

  Tick tick{};
  ByteSpan bytes{};

  void write(ByteWriter& writer, const Header& header) const;
  /// Throws unless it lies within the header's ticks.
  static Change read(ByteReader& reader, const Header& header);
};

/// Codes each tick's inputs by how they differ from the last tick's going on.
class ChangeCodec {
 public:
  explicit ChangeCodec(const Stage& stage);

  /// Of the last tick that was written or read.
  const TickInputs& last() const { return last_; }
  /// Writes the next tick, which has an input for each seat. False if it passes maxChangeBytes.
  bool write(const TickInputs& applied, ByteWriter& writer);
  /// A bit for each seat whose input the last write() found changed.
  std::uint32_t changedSeats() const { return changedSeats_; }
  /// Reads the next tick. Throws if the bytes are no changes.
  void read(ByteSpan bytes);

  /// What each seat holds down, as changes to a tick in which nobody did.
  Bytes held() const;
  void startFrom(ByteSpan held);

 private:
  InputCodec inputs_;
  TickInputs last_;
  std::uint32_t changedSeats_ = 0;
};

/// Throws if a viewer would not take a state of this size.
void requireSendable(const Table& state);
/// Reads what encodeTable() wrote with no baseline. Throws if it is no state, or is not sendable.
Table decodeState(ByteSpan bytes, Tick tick);

}  // namespace tickwire::feed
