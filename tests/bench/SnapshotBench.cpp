// Snapshots to one viewer whose acknowledgements are six ticks old, the deltas of replay files, and
// interpolation. Snapshot counters are means of 600 ticks, after 100 in which the viewer joins.

#include <ctime>
#include <deque>
#include <random>

#include <benchmark/benchmark.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/protocol/Interpolator.hpp>
#include <tickwire/protocol/TableDelta.hpp>
#include <tickwire/sim/Match.hpp>

#include "PerItem.hpp"
#include "tests/protocol/snapshot/SparseWorld.hpp"

namespace tickwire {
namespace {

/// In nanoseconds of this thread's CPU time.
template <class Work>
double timed(Work work) {
  const auto now = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
  };
  const double start = now();
  work();
  return now() - start;
}

class Viewer {
 public:
  struct Totals {
    double bytes = 0;
    double drawing = 0;
    double encoding = 0;
    double decoding = 0;
  };

  Viewer(SnapshotKind kind, Interest interest, unsigned lossPercent)
      : feed_(kind, interest),
        sender_(feed_, Audience::spectators),
        receiver_(kind),
        loss_(lossPercent) {}

  void follow(const Table& table, Totals& totals) {
    std::vector<Packet> packets = std::move(inFlight_.front());
    inFlight_.pop_front();
    totals.encoding += timed([&] {
      for (const Packet& packet : packets) {
        packet.arrives ? sender_.acked(packet.number) : sender_.lost(packet.number);
      }
      feed_.publish(table);
      std::size_t count = 0;
      for (; sender_.pending(); ++count) {
        if (count == packets.size()) packets.emplace_back();
        packets[count].number = ++lastPacket_;
        sender_.write(lastPacket_, Snapshot::fullBudget, packets[count].snapshot);
      }
      packets.resize(count);
    });
    for (Packet& packet : packets) {
      packet.arrives = random_() % 100 >= loss_;
      totals.bytes += static_cast<double>(packet.snapshot.bytes());
    }
    totals.decoding += timed([&] {
      for (const Packet& packet : packets) {
        if (packet.arrives) receiver_.receive(packet.snapshot);
      }
    });
    inFlight_.push_back(std::move(packets));
  }

  std::size_t historyBytes() const { return feed_.historyBytes(); }

 private:
  struct Packet {
    std::uint64_t number = 0;
    bool arrives = true;
    Snapshot snapshot;
  };

  SnapshotFeed feed_;
  SnapshotSender sender_;
  SnapshotReceiver receiver_;
  unsigned loss_;
  std::deque<std::vector<Packet>> inFlight_{6};
  std::uint64_t lastPacket_ = 0;
  std::mt19937 random_{1};
};

Match swarmOf(std::int64_t sprites, Settings settings) {
  settings.push_back("sprites=" + std::to_string(sprites));
  return Match{games::swarm(), Seed{1}, settings};
}

Match pongOfBots() {
  Match match{games::pong()};
  match.fillWithBots(2);
  return match;
}

Table tableOf(Match& match, SnapshotKind kind) {
  return kind == SnapshotKind::frames ? match.draw().table : match.world().save();
}

/// Times are divided by `items`.
void measure(benchmark::State& state, Match match, SnapshotKind kind, unsigned loss, double items) {
  const bool hasCameras = match.world().declares<CameraComponent>();
  Viewer viewer{kind, hasCameras ? Interest::inSight : Interest::everything, loss};
  Viewer::Totals totals;
  const auto tick = [&] {
    match.step();
    if (kind == SnapshotKind::states) return viewer.follow(match.world().save(), totals);
    const Frame* frame = nullptr;
    totals.drawing += timed([&] { frame = &match.draw(); });
    viewer.follow(frame->table, totals);
  };
  for (int joining = 0; joining < 100; ++joining) tick();
  totals = {};
  for ([[maybe_unused]] auto iteration : state) tick();
  constexpr auto mean = benchmark::Counter::kAvgIterations;
  state.counters["bytes"] = {totals.bytes, mean};
  state.counters["draw_ns"] = {totals.drawing / items, mean};
  state.counters["encode_ns"] = {totals.encoding / items, mean};
  state.counters["decode_ns"] = {totals.decoding / items, mean};
  state.counters["history"] = static_cast<double>(viewer.historyBytes());
}

void swarmSnapshots(benchmark::State& state, const Settings& settings, unsigned loss) {
  measure(state, swarmOf(state.range(0), settings), SnapshotKind::frames, loss,
          static_cast<double>(state.range(0)));
}

void pongSnapshots(benchmark::State& state, SnapshotKind kind) {
  measure(state, pongOfBots(), kind, 0, 1);
}

/// Times are for a whole tick.
void cameraSnapshots(benchmark::State& state) {
  measure(state, Match{test::sparseWorld(static_cast<int>(state.range(0)))}, SnapshotKind::frames,
          0, 1);
}

void tanksSnapshots(benchmark::State& state) {
  Match match{games::tanks()};
  match.fillWithBots(8);
  measure(state, match, SnapshotKind::frames, 5, 1);
}

constexpr int ticks = 600;
BENCHMARK(cameraSnapshots)->Arg(2000)->Arg(100'000)->Iterations(ticks);
BENCHMARK(tanksSnapshots)->Iterations(ticks);
BENCHMARK_CAPTURE(swarmSnapshots, bounce, Settings{"motion=bounce"}, 0)
    ->Arg(1000)
    ->Iterations(ticks);
BENCHMARK_CAPTURE(swarmSnapshots, gravity, Settings{"motion=gravity"}, 0)
    ->Arg(1000)
    ->Iterations(ticks);
BENCHMARK_CAPTURE(swarmSnapshots, steer, Settings{"motion=steer"}, 0)->Arg(1000)->Iterations(ticks);
BENCHMARK_CAPTURE(swarmSnapshots, churnAndLoss, Settings{"churn=10"}, 5)
    ->Arg(1000)
    ->Iterations(ticks);
BENCHMARK_CAPTURE(swarmSnapshots, bounce, Settings{}, 0)->Arg(1'000'000)->Iterations(20);
BENCHMARK_CAPTURE(pongSnapshots, frames, SnapshotKind::frames)->Iterations(ticks);
BENCHMARK_CAPTURE(pongSnapshots, states, SnapshotKind::states)->Iterations(ticks);

/// Each tick of Pong against the two before it.
void pongDeltas(benchmark::State& state, SnapshotKind kind, bool decoding) {
  const auto count = static_cast<std::size_t>(state.range(0));
  std::vector<Table> tables;
  for (Match match = pongOfBots(); tables.size() < count + 2;) {
    match.step();
    tables.push_back(tableOf(match, kind));
  }
  std::vector<std::uint8_t> bytes;
  const auto encode = [&] {
    bytes.clear();
    for (std::size_t i = 0; i < count; ++i) {
      encodeTable(tables[i + 2], {&tables[i + 1], &tables[i]}, bytes);
    }
  };
  Table decoded;
  const auto decode = [&] {
    std::span<const std::uint8_t> rest = bytes;
    for (std::size_t i = 0; i < count; ++i) {
      rest = decodeTable(rest, tables[i + 2].tick, {&tables[i + 1], &tables[i]}, decoded);
    }
  };
  encode();
  timePerItem(state, [&] { decoding ? decode() : encode(); });
  state.counters["bytes"] = static_cast<double>(bytes.size()) / static_cast<double>(count);
}

BENCHMARK_CAPTURE(pongDeltas, encodeStates, SnapshotKind::states, false)->Arg(1000);
BENCHMARK_CAPTURE(pongDeltas, decodeStates, SnapshotKind::states, true)->Arg(1000);
BENCHMARK_CAPTURE(pongDeltas, encodeFrames, SnapshotKind::frames, false)->Arg(1000);

/// Each frame shown lies between a new pair of ticks, as at 60 frames and 60 ticks a second.
void interpolate(benchmark::State& state) {
  Match match = swarmOf(state.range(0), {});
  Interpolator interpolator;
  double nanoseconds = 0;
  for ([[maybe_unused]] auto iteration : state) {
    match.step();
    interpolator.add(match.draw());
    nanoseconds += timed([&] { interpolator.at(match.tick() - 1, 0.5); });
  }
  state.counters["each_ns"] = {nanoseconds / static_cast<double>(state.range(0)),
                               benchmark::Counter::kAvgIterations};
}

BENCHMARK(interpolate)->Arg(10'000)->Iterations(200);
BENCHMARK(interpolate)->Arg(1'000'000)->Iterations(20);

}  // namespace
}  // namespace tickwire
