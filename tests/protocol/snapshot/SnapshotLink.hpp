#pragma once

#include <functional>
#include <map>
#include <random>

#include <gtest/gtest.h>

#include <tickwire/protocol/Snapshot.hpp>

namespace tickwire::test {

/// Delays are in ticks, each way.
struct Weather {
  unsigned delay = 3;
  unsigned jitter = 0;
  unsigned lossPercent = 0;
  unsigned duplicatePercent = 0;
  std::size_t datagramsPerTick = 1000;
};

/// A sender and its receiver, with a seeded network between them.
struct SnapshotLink {
  SnapshotLink(const SnapshotFeed& feed, SnapshotKind kind, Weather startWeather = {},
               Audience audience = Audience::spectators, unsigned seed = 1)
      : sender(feed, audience), receiver(kind), weather(startWeather), random(seed) {}

  /// Delivers what is due, and sends the newest tick. Gives the bytes sent.
  std::size_t tick() {
    deliver(++now);
    sent.clear();
    std::size_t bytes = 0;
    while (sender.pending() && sent.size() < weather.datagramsPerTick) {
      Snapshot& snapshot = sent.emplace_back();
      EXPECT_TRUE(sender.write(++packet, Snapshot::fullBudget, snapshot));
      EXPECT_LE(snapshot.bytes(), Snapshot::fullBudget);
      bytes += snapshot.bytes();
      post(snapshot, packet);
    }
    deliver(now);
    return bytes;
  }

  SnapshotSender sender;
  SnapshotReceiver receiver;
  Weather weather;
  std::mt19937 random;
  /// Of the last tick.
  std::vector<Snapshot> sent;
  std::function<void(std::span<const Slice>)> onReceive = [](auto) {};
  std::uint64_t now = 0;
  std::uint64_t packet = 0;

 private:
  bool chance(unsigned percent) { return random() % 100 < percent; }
  std::uint64_t arrival() { return now + weather.delay + random() % (weather.jitter + 1); }

  void post(const Snapshot& snapshot, std::uint64_t number) {
    // The time-out is short enough that some packets arrive after they were called lost.
    events_.emplace(now + weather.delay + weather.delay + weather.jitter + 2,
                    [this, number] { sender.lost(number); });
    for (int copies = chance(weather.duplicatePercent) ? 2 : 1; copies > 0; --copies) {
      if (chance(weather.lossPercent)) continue;
      events_.emplace(arrival(), [this, snapshot, number] {
        onReceive(receiver.receive(snapshot));
        if (chance(weather.lossPercent / 2)) return;
        events_.emplace(arrival(), [this, number] { sender.acked(number); });
      });
    }
  }

  void deliver(std::uint64_t until) {
    while (!events_.empty() && events_.begin()->first <= until) {
      events_.extract(events_.begin()).mapped()();
    }
  }

  std::multimap<std::uint64_t, std::function<void()>> events_;
};

/// Sprites that each keep a speed of up to 4 units a tick, until they are replaced.
struct Crowd {
  explicit Crowd(std::size_t count, Tick start = {}) : speeds(count) {
    frame.table.tick = start;
    frame.table.columns.resize(count);
    for (std::size_t row = 0; row < count; ++row) replace(row);
  }

  Fixed within(int limit) {
    return Fixed::fromRaw(static_cast<Word>(random() % static_cast<unsigned>(2 * limit << 16))) -
           limit;
  }

  void replace(std::size_t row) {
    speeds[row] = {within(4), within(4)};
    frame.put({.id = {static_cast<std::uint32_t>(row), ++generation},
               .position = {within(400), within(300)},
               .size = {4, 4},
               .look = {.color = rgb(static_cast<std::uint32_t>(random() % 0x1000000))}});
  }

  /// `erratic` picks every speed anew.
  void step(std::size_t replaced = 0, bool erratic = false) {
    ++frame.table.tick;
    Word* const x = frame.table.columns[Frame::x].data();
    Word* const y = frame.table.columns[Frame::y].data();
    for (std::size_t row = 0; Vec2 & speed : speeds) {
      if (erratic) speed = {within(4), within(4)};
      x[row] += speed.x.raw();
      y[row++] += speed.y.raw();
    }
    for (; replaced > 0; --replaced) replace(random() % speeds.size());
  }

  Frame frame;
  std::vector<Vec2> speeds;
  std::uint32_t generation = 0;
  std::mt19937 random{7};
};

}  // namespace tickwire::test
