#pragma once

#include <ctime>
#include <optional>
#include <vector>

#include "cli/commands/BotCommand.hpp"
#include "cli/load/Distribution.hpp"
#include "cli/load/NetworkBot.hpp"

namespace tickwire {

struct LoadReport {
  // Of the whole run.
  std::size_t connected = 0;
  std::uint64_t snapshots = 0;
  Tick lastTick{};

  // Of the time since the last bot started.
  double seconds = 0;
  /// Each bot is one sample.
  std::optional<Percentiles> snapshotRate{};
  std::optional<Percentiles> latePercent{};
  /// Each frame of each bot is one sample.
  std::optional<Percentiles> roundTripMilliseconds{};
  InputCounts inputs{};
  /// What a bot received, without IP and UDP headers.
  double bytesPerSecond = 0;
  /// How often each bot ran, and the share of a core that all of them took.
  double frameRate = 0;
  double cpu = 0;
};

/// Many bots on one thread. They start one after another, and take turns throughout each frame, so
/// that the server sees what it would of so many separate players.
class BotGroup {
 public:
  static constexpr int frameRate = 60;

  /// Throws if the host is unknown, or the process may not open so many sockets.
  BotGroup(const BotCommand& command, Games games);

  /// Gives each bot one turn. It lasts a frame, or longer if they cannot keep up.
  void playFrame();

  /// Since the last bot started; zero until then.
  double seconds() const;
  bool isClosed() const;
  Client& firstClient() const { return members_.front().bot.client(); }
  /// Null if none is in that phase.
  const Client* find(Client::Phase phase) const;
  const std::optional<Result>& firstResult() const { return firstResult_; }
  LoadReport report() const;

 private:
  BotGroup(const BotCommand& command, Games games, const Invitation& invitation);

  /// Where a bot stood when its measurement began.
  struct Baseline {
    Instant time;
    ClientStats stats;
  };
  struct Member {
    NetworkBot bot;
    std::optional<Baseline> baseline{};
  };

  void addBot();
  void play(Member& member, Instant now);

  const BotCommand& command_;
  Games games_;
  Address address_;
  std::vector<Endpoint> servers_;
  ClientOptions options_;

  std::vector<Member> members_;
  Instant nextTurn_ = Instant::clock::now();
  std::optional<Result> firstResult_;

  // Since the last bot started.
  std::optional<Instant> start_;
  std::clock_t cpuAtStart_ = 0;
  std::uint64_t frames_ = 0;
  Distribution roundTrips_;
};

}  // namespace tickwire
