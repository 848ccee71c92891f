#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tickwire/protocol/Invitation.hpp>
#include <tickwire/protocol/Network.hpp>
#include <tickwire/protocol/RoomList.hpp>
#include <tickwire/sim/Game.hpp>

namespace tickwire {

/// What a client makes of its snapshots. The server cannot tell the difference.
enum class Decoding : std::uint8_t {
  frames,
  /// For a bot: no frames, and only as much prediction as its next input needs.
  world,
  /// For a load test: they are verified, counted and acknowledged, but not decoded.
  none,
};

/// Sixteen random bytes. Whoever shows them to a server gets the seat that they were given there.
using Identity = std::array<std::uint8_t, 16>;

struct ClientOptions {
  /// Empty for any room.
  std::string room{};
  std::string name{};
  bool spectate = false;
  /// It is never sent: a server that asks gets a proof of it.
  std::string password{};
  /// Whether a player runs the game ahead of the server, if it has the game and the game allows it.
  bool predict = true;
  /// Joins no room: it asks for Client::rooms(), and then closes.
  bool listRooms = false;
  Decoding decoding = Decoding::frames;
  /// Called once the server is known, with a new identity, which it may replace by one that it kept
  /// for that server. The desktop viewer keeps it in a file.
  std::function<void(const Fingerprint& server, Identity& identity)> recallIdentity{};
  /// Joins this private room, or opens it, whatever `room` says.
  std::optional<RoomSecret> secret{};
  /// Of the link that led here, for Client::invitation().
  std::string pageUrl{};

  /// Takes a link's secret and page, and its room and name where none is set.
  void follow(const Invitation& invitation) {
    if (room.empty()) room = invitation.room;
    if (name.empty()) name = invitation.name;
    secret = invitation.secret;
    pageUrl = invitation.pageUrl;
  }
};

/// What became of the inputs that changed something.
struct InputCounts {
  std::uint64_t onTime = 0;
  std::uint64_t late = 0;
  /// No snapshot of their tick arrived to tell: it was lost, or the scene stood still.
  std::uint64_t unknown = 0;
};

/// What a client runs ahead of the server.
enum class Predicted : std::uint8_t { nothing, ownSprites, wholeGame };

struct ClientStats {
  Predicted predicted = Predicted::nothing;
  Duration roundTrip{};
  /// The share of its recent packets that was lost, and of the server's.
  double loss = 0;
  double incomingLoss = 0;
  /// The ticks for which a snapshot or the server's inputs arrived, and the newest of them.
  std::uint64_t snapshots = 0;
  Tick lastTick{};
  /// The tick for which the newest input was meant.
  Tick inputTick{};
  InputCounts inputs{};
  /// How far behind the arriving snapshots frames are drawn, unless the whole game is predicted.
  Duration interpolationDelay{};
  /// How often prediction went back to a state of the server's, how many ticks it then ran again,
  /// and how often that moved a sprite.
  std::uint64_t rollbacks = 0;
  std::uint64_t ticksRolledBack = 0;
  std::uint64_t corrections = 0;
  /// How often its copy of the game did not have the server's hash, and took the server's state.
  std::uint64_t repairs = 0;
  /// Without IP and UDP headers.
  std::uint64_t bytesReceived = 0;
  std::uint64_t bytesSent = 0;
  /// Datagrams that were forged, damaged or repeated.
  std::uint64_t dropped = 0;
};

/// A viewer's side of a session: it connects, joins, sends input, makes the frame to draw, and
/// reconnects by itself. It has no socket and no clock; UdpClient adds both.
///
///     Client client{address, endpoints, options, games, sink, entropy, now};
///     for (const auto& datagram : arrived) client.receive(datagram.from, datagram.bytes, now);
///     client.advance(now, keys);
///     if (const Frame* frame = client.frame()) renderer.draw(*frame);
///
/// Nothing that a server sends makes a call throw: the client closes, and status() says why.
class Client {
 public:
  enum class Phase : std::uint8_t { connecting, joined, reconnecting, closed };

  /// `endpoints` are those of `address`. It keeps the first 32 of `games`, to predict them.
  Client(Address address, std::vector<Endpoint> endpoints, ClientOptions options,
         std::span<const Game> games, DatagramSink& sink, Entropy entropy, Instant now);
  Client(Client&&) noexcept;
  Client& operator=(Client&&) noexcept;
  ~Client();

  void receive(const Endpoint& from, ByteSpan datagram, Instant now);
  /// Takes from `input` once, and sends what is due. Call it before drawing each frame, and about
  /// 60 times a second or more.
  void advance(Instant now, AbstractInputWrapper& input);
  /// Gives up the seat, and closes.
  void leave();

  Phase phase() const;
  /// One printable line, such as "connecting to example.org:7777". Once closed: cause and remedy.
  std::string status() const;
  /// Known once the server has answered.
  std::optional<Fingerprint> serverFingerprint() const;
  /// What brings a friend into this room, once it has joined.
  std::optional<Invitation> invitation() const;
  /// Null until it has joined. It is another object after each reconnection.
  std::shared_ptr<const Stage> stage() const;
  /// The stage's music arrives as the match is played. These are its first tracks, as far as they
  /// are whole, valid until the next call of any non-const function.
  std::span<const MusicTrack> music() const;
  /// Nothing for a spectator.
  std::optional<Seat> seat() const;
  /// Both are empty until it has joined.
  std::string room() const;
  std::string gameName() const;
  /// Empty until it has joined.
  const Roster& roster() const;
  /// The answer to ClientOptions::listRooms, once it has come.
  const std::optional<RoomList>& rooms() const;

  /// What to draw as of the last advance(), valid until the next call of any non-const function.
  /// Null until a snapshot has arrived. While it reconnects, the last picture stays.
  const Frame* frame();
  /// The predicted world, just before the tick of the next input. Null unless it predicts
  /// the whole game.
  const World* world() const;
  /// One printable line on the last repair, with its tick and field; or on why prediction failed,
  /// after which it has gone on with the server's frames.
  const std::optional<std::string>& predictionTrouble() const;
  /// The results that the server has announced since the last call. Each comes once, also across an
  /// outage or a restart.
  std::vector<Result> takeResults();
  ClientStats stats() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tickwire
