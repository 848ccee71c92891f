#pragma once

#include <variant>

#include <tickwire/protocol/Invitation.hpp>
#include <tickwire/protocol/RoomList.hpp>
#include <tickwire/protocol/Snapshot.hpp>
#include <tickwire/sim/Game.hpp>

#include "channel/ServerKey.hpp"

/// The tables of wire.fbs as plain values. Each `read` verifies its bytes, which must be 8-aligned,
/// and throws if they are not such a table.
namespace tickwire::wire {

/// What each end takes on the reliable stream, in one message.
inline constexpr std::size_t maxClientNoticeBytes = 4096;
inline constexpr std::size_t maxServerNoticeBytes = Stage::maxAssetBytes + (256 << 10);
/// Of a password, and of a name before it is cleaned.
inline constexpr std::size_t maxFieldBytes = 256;
/// In code points, after cleaning.
inline constexpr std::size_t maxRoomNameLength = 32;
inline constexpr std::size_t maxNameLength = 16;

/// Centuries of play, and far from overflowing any sum.
inline constexpr Tick lastTick{std::int64_t{1} << 44};

struct Message {
  Snapshot snapshot{};
  Bytes inputs{};
  bool leaving = false;
  Bytes own{};
};

/// The most that a Message takes besides Snapshot::bytes(), its inputs and the seat's table.
inline constexpr std::size_t messageOverhead = 88;

/// Valid until the next call on this thread.
ByteSpan write(const Message& message);
/// Reuses the memory of `message`.
void read(ByteSpan bytes, Message& message);

struct Rules {
  std::string game{};
  std::uint32_t version = 0;

  static Rules of(const Game& game) { return {game.name, game.rulesVersion}; }
  bool operator==(const Rules&) const = default;
};

using Identity = ByteArray<16>;

/// Names a match across restarts of its server.
enum class MatchId : std::uint64_t { none };

struct Join {
  std::string room{};
  std::string name{};
  bool spectate = false;
  std::optional<Mac> passwordProof{};
  Identity identity{};
  MatchId match{};
  std::uint64_t firstResult = 0;
  std::vector<Rules> predicts{};
  bool listRooms = false;
  std::optional<RoomSecret> secret{};
};

struct Welcome {
  std::string room{};
  std::optional<Seat> seat{};
  Rules rules{};
  bool sendsInputs = false;
  Seed seed{};
  Settings settings{};
  MatchId match{};
  std::uint64_t firstResult = 0;
  std::string link{};
  bool sendsOwn = false;
  Tick lastLine{};
};

struct NumberedResult {
  std::uint64_t number = 0;
  Result result{};
};

struct MusicPiece {
  Bytes bytes{};
  bool endsTrack = false;
};

struct State {
  Tick tick{};
  Bytes table{};
  Bytes held{};
  bool isRepair = false;
};

struct Disagreement {
  Tick tick{};
};

struct SeatOffer {};

struct Refusal {
  std::string reason{};
};

using Notice = std::variant<Join, Stage, Welcome, NumberedResult, Refusal, RoomList, Roster,
                            SeatOffer, MusicPiece, State, Disagreement>;

/// Of a stage's music it keeps only the names, so that no viewer waits for the files.
std::shared_ptr<const Bytes> writeNotice(const Notice& notice);
/// What a client may send first, and what after that.
Join readJoin(ByteSpan bytes);
Disagreement readDisagreement(ByteSpan bytes);
/// What a server may send.
Notice readNotice(ByteSpan bytes);

}  // namespace tickwire::wire
