// Players on WebSockets, who change a key five times a second, for `scripts/bench ceiling`.
// Usage: web-players ADDRESS COUNT    On SIGTERM it prints what `tickwire bot --json` would.

#include <csignal>
#include <deque>
#include <thread>

#include <fmt/format.h>

#include <tickwire/games/Games.hpp>

#include "tests/e2e/WebClient.hpp"

namespace tickwire {
namespace {

volatile std::sig_atomic_t isStopped = 0;

struct RestlessPlayer : e2e::WebClient, AbstractInputWrapper {
  RestlessPlayer(const Address& address, std::span<const Game> games, Seed seed)
      : WebClient(address, {.decoding = Decoding::none}, games), random(seed) {}

  Input take() override {
    if (const auto stage = client.stage(); stage && random.oneIn(12)) {
      const auto& bindings = stage->controls.bindings;
      keys.releaseAll();
      keys.press(bindings[random.below(bindings.size())].key);
    }
    return keys.take();
  }

  Random random;
  InputQueue keys;
};

void play(const Address& address, std::size_t count) {
  constexpr std::size_t turnsInFrame = 17;
  const std::vector<Game> all = games::all();
  std::deque<RestlessPlayer> players;
  const Instant start = Instant::clock::now();
  Instant next = start;
  std::size_t turns = 0;
  for (; isStopped == 0; ++turns) {
    if (players.size() < count && turns % 2 == 0) players.emplace_back(address, all, Seed{turns});
    for (std::size_t i = turns % turnsInFrame; i < players.size(); i += turnsInFrame)
      players[i].poll(players[i]);
    next = std::max(next + fromSeconds(1.0 / 60 / turnsInFrame), Instant::clock::now());
    std::this_thread::sleep_until(next);
  }

  int connected = 0;
  InputCounts inputs;
  for (const RestlessPlayer& player : players) {
    connected += player.client.phase() == Client::Phase::joined ? 1 : 0;
    inputs.onTime += player.client.stats().inputs.onTime;
    inputs.late += player.client.stats().inputs.late;
  }
  fmt::print(R"({{"connected": {}, "frame_rate": {}, "inputs": {{"on_time": {}, "late": {}}}}})",
             connected,
             static_cast<double>(turns) / turnsInFrame / toSeconds(Instant::clock::now() - start),
             inputs.onTime, inputs.late);
}

}  // namespace
}  // namespace tickwire

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv, argv + argc);
  std::signal(SIGTERM, [](int /*signal*/) { tickwire::isStopped = 1; });
  tickwire::play(tickwire::Address::parse(words.at(1)), std::stoul(words.at(2)));
} catch (const std::exception& error) {
  std::fprintf(stderr, "web-players: %s\n", error.what());
  return 1;
}
