// Snapshots to one viewer whose acknowledgements are six ticks old, the deltas of replay files, and
// interpolation. Snapshot counters are means of 600 ticks, after 100 in which the viewer joins.

#include <cstdlib>
#include <fstream>
#include <random>

#include <benchmark/benchmark.h>
#include <malloc.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/protocol/Interpolator.hpp>
#include <tickwire/protocol/TableDelta.hpp>
#include <tickwire/sim/Match.hpp>

#include "DelayedLink.hpp"
#include "PerItem.hpp"
#include "tests/protocol/snapshot/SparseWorld.hpp"

namespace tickwire {
namespace {

/// If TICKWIRE_BENCH_FRAMES names a file, it gets the frames, for a peer to send. A frame is the
/// number of its items, and for each its words, the size of its text, and that text.
class FrameDump {
 public:
  FrameDump() {
    if (const char* path = std::getenv("TICKWIRE_BENCH_FRAMES")) file_.open(path, std::ios::binary);
  }

  void add(const Frame& whole) {
    if (!file_.is_open()) return;
    const Frame frame = whole.seenBy(Audience::spectators);
    const auto isDrawn = [](Word audience) { return audience != 0; };
    put(static_cast<Word>(std::ranges::count_if(frame.table.columns[Frame::audience], isDrawn)));
    for (std::size_t row = 0; (row = frame.nextSeen(row)) < frame.rows(); ++row) {
      for (const Word word : toWords(frame.item(row))) put(word);
      const std::string_view text = frame.text(frame.item(row).look.text);
      put(static_cast<Word>(text.size()));
      file_ << text;
    }
  }

 private:
  void put(Word word) {
    file_.write(std::bit_cast<std::array<char, sizeof word>>(word).data(), sizeof word);
  }

  std::ofstream file_;
};

Match swarmOf(std::int64_t sprites, Settings settings = {}) {
  settings.push_back("sprites=" + std::to_string(sprites));
  return Match{games::swarm(), Seed{1}, settings};
}

/// One sprite without graphics is enough for all to be numbered anew.
Match hidingOne(Match match) {
  match.engine().addSprite({});
  return match;
}

Match ofBots(const Game& game, std::size_t bots) {
  Match match{game};
  match.fillWithBots(bots);
  return match;
}

Table tableOf(Match& match, SnapshotKind kind) {
  return kind == SnapshotKind::frames ? match.draw().table : match.world().save();
}

/// One spectator's frames. The counters are for a whole tick.
void snapshots(benchmark::State& state, Match match, unsigned lossPercent = 0) {
  const SnapshotFeed feed{SnapshotKind::frames};
  DelayedLink link{feed};
  SnapshotReceiver receiver{SnapshotKind::frames};
  FrameDump dump;
  std::mt19937 random{1};
  struct Totals {
    double bytes = 0;
    double drawing = 0;
    double encoding = 0;
    double decoding = 0;
  } totals;
  feed.publish(match.draw(), match.world());

  const auto tick = [&] {
    match.step();
    const Frame* frame = nullptr;
    totals.drawing += timed([&] { frame = &match.draw(); });
    dump.add(*frame);
    std::span<DelayedLink::Packet> packets;
    totals.encoding += timed([&] {
      feed.publish(*frame, match.world());
      packets = link.send();
    });
    for (DelayedLink::Packet& packet : packets) {
      packet.arrives = random() % 100 >= lossPercent;
      totals.bytes += static_cast<double>(packet.snapshot.bytes());
    }
    totals.decoding += timed([&] {
      for (const DelayedLink::Packet& packet : packets) {
        if (packet.arrives) receiver.receive(packet.snapshot);
      }
    });
  };
  for (int joining = 0; joining < 100; ++joining) tick();
  totals = {};
  for ([[maybe_unused]] auto iteration : state) tick();
  report(state, "bytes", totals.bytes);
  report(state, "draw_ns", totals.drawing);
  report(state, "encode_ns", totals.encoding);
  report(state, "decode_ns", totals.decoding);
  state.counters["history"] = static_cast<double>(feed.historyBytes());
}

constexpr int ticks = 600;
#define SNAPSHOTS(name, ...) BENCHMARK_CAPTURE(snapshots, name, __VA_ARGS__)->Iterations(ticks)
SNAPSHOTS(bounce, swarmOf(1000));
SNAPSHOTS(gravity, swarmOf(1000, {"motion=gravity"}));
SNAPSHOTS(steer, swarmOf(1000, {"motion=steer"}));
SNAPSHOTS(bounceChurn, swarmOf(1000, {"churn=10"}), 5);
SNAPSHOTS(gravityChurn, swarmOf(1000, {"churn=10", "motion=gravity"}), 5);
SNAPSHOTS(steerChurn, swarmOf(1000, {"churn=10", "motion=steer"}), 5);
SNAPSHOTS(bounceHidingOne, hidingOne(swarmOf(1000)));
SNAPSHOTS(tanks, ofBots(games::tanks(), 8), 5);
SNAPSHOTS(pong, ofBots(games::pong(), 2));
SNAPSHOTS(cameraIn2000, Match{test::sparseWorld(2000)});
SNAPSHOTS(cameraIn100000, Match{test::sparseWorld(100'000)});
BENCHMARK_CAPTURE(snapshots, bounce1000000, swarmOf(1'000'000))->Iterations(20);

/// Rooms of Pong in turn, as on a server, so that many leave each other cold caches. The arguments
/// are the rooms and the viewers of each. The counters are for one room, and the time for one tick.
void pongRooms(benchmark::State& state, SnapshotKind kind) {
  struct Room {
    SnapshotFeed feed;
    std::vector<DelayedLink> links{};
  };
  const auto heapBytes = [] { return static_cast<double>(mallinfo2().uordblks); };
  Match match = ofBots(games::pong(), 2);
  while (match.tick() < Tick{200}) match.step();
  const double heapBefore = heapBytes();
  std::vector<Room> rooms;
  while (std::ssize(rooms) < state.range(0)) {
    Room& room = rooms.emplace_back(Room{SnapshotFeed{kind}});
    while (std::ssize(room.links) < state.range(1)) room.links.emplace_back(room.feed);
  }
  double nanoseconds = 0;
  for ([[maybe_unused]] auto iteration : state) {
    match.step();
    const Frame& frame = match.draw();
    const Table saved = match.world().save();
    nanoseconds += timed([&] {
      for (Room& room : rooms) {
        kind == SnapshotKind::frames ? room.feed.publish(frame, match.world())
                                     : room.feed.publish(saved);
        for (DelayedLink& link : room.links) link.send();
      }
    });
  }
  const auto count = static_cast<double>(rooms.size());
  report(state, "room_ns", nanoseconds / count);
  state.counters["heap"] = (heapBytes() - heapBefore) / count;
}

BENCHMARK_CAPTURE(pongRooms, states, SnapshotKind::states)
    ->Args({10, 2})
    ->Args({1000, 2})
    ->Iterations(ticks / 2);
BENCHMARK_CAPTURE(pongRooms, frames, SnapshotKind::frames)
    ->Args({1000, 2})
    ->Args({1, 500})
    ->Iterations(ticks / 2);

/// Each tick of Pong against the two before it.
void pongDeltas(benchmark::State& state, SnapshotKind kind, bool decoding) {
  const auto count = static_cast<std::size_t>(state.range(0));
  std::vector<Table> tables;
  for (Match match = ofBots(games::pong(), 2); tables.size() < count + 2;) {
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
  Match match = swarmOf(state.range(0));
  Interpolator interpolator;
  double nanoseconds = 0;
  for ([[maybe_unused]] auto iteration : state) {
    match.step();
    interpolator.add(match.draw());
    nanoseconds += timed([&] { interpolator.at(match.tick() - 1, 0.5); });
  }
  report(state, "each_ns", nanoseconds / static_cast<double>(state.range(0)));
}

BENCHMARK(interpolate)->Arg(10'000)->Iterations(200);
BENCHMARK(interpolate)->Arg(1'000'000)->Iterations(20);

}  // namespace
}  // namespace tickwire
