#pragma once

#include <deque>
#include <functional>
#include <map>

#include <tickwire/protocol/Client.hpp>

#include "rooms/Server.hpp"

namespace tickwire::test {

using namespace std::chrono_literals;

/// The same bytes for the same seed.
Entropy seededEntropy(Seed seed);

/// Options that serve `game`, with the first room's seed fixed.
ServerOptions serving(const Game& game, const Settings& settings = {});

/// Keeps a recording and nothing else.
std::shared_ptr<Journal> journalOn(ReplaySink sink);
/// For ServerOptions::record.
inline std::shared_ptr<Journal> noRecording(const std::string& /*room*/) { return nullptr; }

/// A real server and real clients in virtual time. One seed decides every key and every fault.
///
///     SimulatedNetwork network{serving(games::pong())};
///     auto& ada = network.connect({.name = "Ada"}, {.lag = 75ms, .loss = 0.1});
///     ada.keys.press(Key::Up);
///     network.run(2s);
class SimulatedNetwork : DatagramSink {
 public:
  static inline const Endpoint serverEndpoint = Endpoint::v4({192, 0, 2, 1}, 7777);

  /// A machine with a socket and, usually, a viewer, which looks at the socket once a frame.
  class Peer : public DatagramSink, AbstractInputWrapper {
   public:
    Peer(SimulatedNetwork& network, const Endpoint& address, const LinkConditions& conditions);

    Client* operator->() { return &client.value(); }
    void send(const Endpoint& to, ByteSpan datagram) override;
    void setConditions(const LinkConditions& conditions);
    /// By its own clock, which starts elsewhere than the server's and runs at `clockRate`.
    Instant now() const { return clock_; }

    /// Change it to move the machine: what is sent to the old one no longer arrives.
    Endpoint endpoint;
    Link up;
    Link down;
    /// Reset it to kill the viewer.
    std::optional<Client> client;
    InputQueue keys;
    /// While it is suspended, datagrams wait in its socket.
    bool isSuspended = false;
    Duration frameInterval = fromSeconds(1.0 / 60);
    double clockRate = 1;
    std::function<void()> beforeFrame;
    std::function<void()> afterFrame;
    /// Sees each datagram that arrives, before the viewer does.
    std::function<void(ByteSpan)> onDatagram;

    /// What the server has sent it, with IPv4 and UDP headers.
    std::size_t bytesDown = 0;
    std::size_t datagramsDown = 0;

   private:
    friend class SimulatedNetwork;
    Input take() override { return keys.take(); }
    void frame();

    SimulatedNetwork& network_;
    Instant nextFrame_;
    Instant clock_;
  };

  /// Recordings and the log are kept in memory, unless the options say where to record.
  explicit SimulatedNetwork(ServerOptions options, Seed seed = Seed{1});

  /// A machine of its own, with no viewer yet.
  Peer& addPeer(const LinkConditions& conditions = {});
  /// Starts a viewer that has all the stock games, unless `games` is changed.
  Peer& connect(const ClientOptions& options = {}, const LinkConditions& conditions = {});
  void start(Peer& peer, const ClientOptions& options, const Address& address = {"server"},
             const std::vector<Endpoint>& endpoints = {serverEndpoint});
  /// As connect(), and runs until it has a frame. Throws if it gets none.
  Peer& join(const ClientOptions& options = {}, const LinkConditions& conditions = {});

  void run(Duration span);
  /// Whether `holds` did within `limit`.
  bool runUntil(const std::function<bool()>& holds, Duration limit = 10s);
  /// Time passes and the clients run, but the server does not.
  void stallServer(Duration span) { busyUntil_.fill(now_ + span); }
  /// For a game to call: the server's thread that runs it takes so much longer.
  void spend(Duration span) { spent_ += span; }
  /// Destroys the server where it stands, and tells no viewer.
  void endServer() { server_.reset(); }
  /// Starts another at the same address, with the same key.
  void startServer(ServerOptions options);

  Instant now() const { return now_; }
  Server& server() { return server_.value(); }
  Fingerprint fingerprint() const { return key_.fingerprint(); }
  /// Of the room that the peer's viewer is in. Throws if that is closed.
  const Match& matchOf(Peer& peer) const;

  std::vector<Game> games;
  /// In the order in which rooms opened. Each is whole once its room has closed.
  std::deque<Bytes> recordings;
  std::string log;
  /// The bytes that the server has sent to each address that no peer has.
  std::map<Endpoint, std::size_t> strayBytes;
  /// Called whenever the server has run.
  std::function<void()> afterServer;

 private:
  void send(const Endpoint& to, ByteSpan datagram) override;
  Instant nextEvent() const;
  void step();
  void work(Lane lane);
  Instant nextWork(Lane lane) const;

  Random random_;
  Instant now_{1000h};
  /// The server has one thread for each lane.
  std::array<Instant, 2> busyUntil_{};
  Duration spent_{};
  std::deque<Peer> peers_;
  ServerKey key_;
  std::optional<Server> server_;
};

}  // namespace tickwire::test
