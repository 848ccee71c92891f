#pragma once

#include <mutex>
#include <unordered_map>

#include "rooms/Admissions.hpp"
#include "rooms/Agenda.hpp"
#include "rooms/Lobby.hpp"
#include "rooms/Turn.hpp"

namespace tickwire {

/// A whole server, but for the socket, the clock and the threads. Any number of threads may share
/// it: each takes whichever room is due next, and holds no lock while it runs that room.
///
///     Server server{options, key, socket, entropy};
///     while (running) {
///       socket.drain([&](auto from, auto datagram) { server.receive(from, datagram, now()); });
///       server.advance(Lane::quick, now);  // and Lane::slow, on another thread
///       socket.wait(server.nextDeadline(Lane::quick));
///     }
///     server.shutDown(now());
class Server {
 public:
  using Clock = std::function<Instant()>;

  /// Throws if the options make no match.
  Server(ServerOptions options, const ServerKey& key, DatagramSink& sink, Entropy entropy);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  /// Takes over a room of an earlier server. Its recording is read in its first turns.
  void resume(RoomNote note, std::shared_ptr<Journal> journal);

  /// Any bytes are safe.
  void receive(const Endpoint& from, ByteSpan datagram, Instant now);
  /// Gives turns to the rooms that are due, for about a millisecond or one turn at most.
  void advance(Lane lane, const Clock& clock);
  /// Instant::max() while the lane is idle.
  Instant nextDeadline(Lane lane) const;
  /// While it drains, no room opens. Those that are open go on, and take viewers.
  void setDraining(bool drains);

  // These two leave alone a room that is in the middle of a turn.

  /// Tells the viewers, and closes every room and recording.
  void shutDown(Instant now) { closeAll(false, now); }
  /// As shutDown(), but a recorded room is left to resume, and its viewers to reconnect.
  /// False if the disk did not take one of them.
  bool suspend(Instant now) { return closeAll(true, now); }
  /// Ends a room's recording with the tick in which that turn has crashed or hangs.
  void recordFatalTick(std::uint64_t turn, Fault::Kind kind, const std::string& cause);

  const std::string& gameName() const { return lobby_.game().name; }
  /// The private ones, and then the others in order of name.
  std::vector<RoomSummary> rooms() const;
  std::vector<RoomSummary> publicRooms() const;
  /// The most rooms that it will open.
  std::size_t capacity() const { return lobby_.capacity(); }
  std::size_t sessions() const;
  /// Open rooms that should be recorded, and whose ticks are not reaching the disk.
  std::size_t unrecordedRooms() const;
  /// Rooms of an earlier server that cannot resume, and are kept.
  std::size_t shelvedRooms() const;
  const ServerStats& stats() const { return stats_; }
  std::vector<Turn> turnsInProgress() const;
  /// Null if there is none. Only for a caller that is the server's one thread.
  const Room* find(std::string_view name) const;

 private:
  using Lock = std::unique_lock<std::mutex>;

  /// Where a session's datagrams go.
  struct Route {
    std::shared_ptr<Session> session;
    /// While it is in a room, the session is that room's to use.
    RoomEntry* room = nullptr;
    Endpoint enteredFrom{};
    /// How many of its datagrams are in the inbox, if the room is still at this delivery.
    std::size_t queued = 0;
    std::uint64_t delivery = 0;
  };

  // Server.cpp: datagrams, and the way into a room. The caller holds the lock.
  void greet(const Hello& hello, const Endpoint& from, Instant now);
  void post(Route& route, const Endpoint& from, ByteSpan datagram, Instant now);
  void answer(const std::shared_ptr<Session>& session, wire::Join join, Instant now);
  void place(Entrant entrant, RoomEntry* awaited, Instant now);
  RoomEntry& choose(const Entrant& entrant, RoomEntry* awaited, Instant now);
  void refuse(Session& session, std::string reason, Instant now);
  void sweep(Instant now);

  // Turns.cpp: a room's life. The caller holds the lock.
  Instant giveTurn(RoomEntry& entry, Lock& lock, Instant start, const Clock& clock);
  void takeBackSessions(RoomEntry& entry);
  void settle(RoomEntry& entry, Lock& lock, Instant now);
  void remove(RoomEntry& entry, const char* notice, Lock& lock, Instant now);
  void refuseEntrants(RoomEntry& entry, const std::string& reason, Instant now);
  bool closeAll(bool mayResume, Instant now);

  // Opening.cpp: the turns before a room's first tick.
  struct Opening {
    std::unique_ptr<Room> room{};
    /// When to go on with one that is not open yet. Nothing if it has failed for good.
    std::optional<Instant> nextTry{};
  };
  /// The caller of these three does not hold the lock.
  Opening open(RoomEntry& entry, const Clock& clock);
  std::unique_ptr<Room> makeRoom(const RoomEntry& entry, Resumption start, Instant now);
  std::shared_ptr<const Bytes> noticeOf(const Stage& stage);
  void settleOpening(RoomEntry& entry, Opening opening, Lock& lock, Instant now);
  void shelve(RoomEntry& entry, Instant now);

  ServerOptions options_;
  ServerStats stats_;
  DatagramSink& sink_;

  mutable std::mutex mutex_;
  Entropy entropy_;
  Gate gate_;
  Admissions admissions_;
  Lobby lobby_;
  Agenda agenda_;
  std::unordered_map<ConnectionId, Route> routes_;
  std::vector<const Turn*> turns_;
  std::uint64_t turnsGiven_ = 0;
  Instant nextSweep_{};
  bool isDraining_ = false;

  /// The last stage and its notice. Most games have only one, so their rooms share the bytes.
  std::mutex stageMutex_;
  Stage stage_;
  std::shared_ptr<const Bytes> stageNotice_;
};

}  // namespace tickwire
