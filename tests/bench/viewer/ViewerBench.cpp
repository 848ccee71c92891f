// Whole pictures in a real window: the screen's work, the drawing, and showing it. Needs a display.

#include <random>

#include <benchmark/benchmark.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/protocol/Network.hpp>

#include "app/screens/LocalScreen.hpp"
#include "app/screens/ReplayScreen.hpp"
#include "desktop/DesktopHost.hpp"
#include "desktop/Session.hpp"

#include "../SceneGames.hpp"

namespace tickwire::viewer {
namespace {

/// Its clock moves only when it is told to, so that each picture has the same work.
struct SteppedHost : DesktopHost {
  SteppedHost() : DesktopHost({}) {}
  Instant now() override { return time; }
  Instant time;
};

void play(benchmark::State& state, const Game& game, const Settings& settings) {
  SteppedHost host;
  Session session{{.size = {{800, 628}}, .muted = true}, host};
  Shell& shell = session.shell();
  shell.push(std::make_unique<LocalScreen>(shell, Match{game, Seed{1}, settings},
                                           std::min(game.mostSeats, 1U)));
  const auto showNextTick = [&] {
    host.time += std::chrono::ceil<Duration>(Seconds{1.0 / 60});
    // Or a picture that stays the same would not be drawn.
    const Event change = WindowChanged{};
    shell.frame({&change, 1});
  };
  showNextTick();
  for ([[maybe_unused]] const auto turn : state) showNextTick();
}

/// From a click at a random place on the timeline to that tick's picture.
void seek(benchmark::State& state, const Game& game, const Settings& settings, int ticks,
          Detail detail) {
  Bytes file;
  Match match{game, Seed{1}, settings};
  match.fillWithBots();
  Recorder recorder{match,
                    [&](ByteSpan bytes) { file.insert(file.end(), bytes.begin(), bytes.end()); },
                    {.detail = detail}};
  while (match.tick().count < ticks) recorder.step(match.takeInputs());
  recorder.finish();

  ReplayReader replay{file};
  replay.useGame(game);
  SteppedHost host;
  Session session{{.size = {{800, 656}}, .muted = true}, host};
  Shell& shell = session.shell();
  shell.push(std::make_unique<ReplayScreen>(shell, OpenReplay{"", std::move(replay), {}}));
  std::mt19937 random{1};
  for ([[maybe_unused]] const auto turn : state) {
    const Event click = MouseDown{{std::uniform_int_distribution{42, 780}(random), 616}};
    shell.frame({&click, 1});
  }
}

constexpr auto inRealTime = [](auto* each) { each->UseRealTime()->Unit(benchmark::kMillisecond); };

BENCHMARK_CAPTURE(play, pong, games::pong(), {})->Apply(inRealTime);
BENCHMARK_CAPTURE(play, quoridor, games::quoridor(), {})->Apply(inRealTime);
BENCHMARK_CAPTURE(play, tanks, games::tanks(), {})->Apply(inRealTime);
BENCHMARK_CAPTURE(play, swarm1k, games::swarm(), {"sprites=1000"})->Apply(inRealTime);
BENCHMARK_CAPTURE(play, swarm10k, games::swarm(), {"sprites=10000"})->Apply(inRealTime);
BENCHMARK_CAPTURE(play, swarm100k, games::swarm(), {"sprites=100000"})->Apply(inRealTime);
BENCHMARK_CAPTURE(play, oneTexture10k, scenes::mixture(10'000, 1, 0), {})->Apply(inRealTime);
BENCHMARK_CAPTURE(play, eightTextures10k, scenes::mixture(10'000, 8, 0), {})->Apply(inRealTime);
BENCHMARK_CAPTURE(play, labelled2k, scenes::mixture(2000, 1, 2), {})->Apply(inRealTime);
BENCHMARK_CAPTURE(play, ownFont100, scenes::labels(100), {})->Apply(inRealTime);
BENCHMARK_CAPTURE(play, ownFont1k, scenes::labels(1000), {})->Apply(inRealTime);
BENCHMARK_CAPTURE(play, tiles50Across, scenes::tiles(50), {})->Apply(inRealTime);
BENCHMARK_CAPTURE(play, tiles160Across, scenes::tiles(160), {})->Apply(inRealTime);
BENCHMARK_CAPTURE(play, tiles1kAcross, scenes::tiles(1000), {})->Apply(inRealTime);
BENCHMARK_CAPTURE(play, heap300, scenes::heap(300), {})->Apply(inRealTime);
BENCHMARK_CAPTURE(play, heap3k, scenes::heap(3000), {})->Apply(inRealTime);
BENCHMARK_CAPTURE(seek, pongHour, games::pong(), {}, 216'000, Detail::full)->Apply(inRealTime);
BENCHMARK_CAPTURE(seek, tanksTenMinutes, games::tanks(), {}, 36'000, Detail::full)
    ->Apply(inRealTime);
BENCHMARK_CAPTURE(seek, swarm10kMinute, games::swarm(), {"sprites=10000"}, 3600, Detail::inputs)
    ->Apply(inRealTime);

}  // namespace
}  // namespace tickwire::viewer
