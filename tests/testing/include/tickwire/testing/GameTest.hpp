#pragma once

#include <array>
#include <functional>
#include <vector>

#include <gtest/gtest.h>

#include <tickwire/sim/Match.hpp>

namespace tickwire::testing {

/// A fixture that steps a game, checking its invariants after every tick. An overflow throws.
///
///     struct PongTest : tickwire::testing::GameTest {
///       PongTest() : GameTest(pong(), Seed{1}, {"points=1"}) {}
///     };
///
///     TEST_F(PongTest, AStillPlayerLoses) {
///       hold(Pong::left, Key::Up);
///       match().fillWithBots();
///       ASSERT_TRUE(stepUntil([&] { return !results().empty(); }));
///       EXPECT_EQ(results().back().winner, Pong::right);
///     }
class GameTest : public ::testing::Test {
 protected:
  explicit GameTest(Game game, Seed seed = {}, const Settings& settings = {})
      : match_(std::move(game), seed, settings) {
    match_.engine().setOverflows(Overflows::fail);
  }

  Match& match() { return match_; }
  /// A test may also arrange it between ticks.
  World& world() { return match_.engine().world(); }
  /// Every result so far, oldest first.
  const std::vector<Result>& results() const { return results_; }

  // Input for the next step. Each seats a person if there is none, and throws for input that the
  // game does not declare.

  void press(Seat seat, Key key);
  void hold(Seat seat, Key key);
  void release(Seat seat, Key key);
  void click(Seat seat, Vec2 point);
  void point(Seat seat, Vec2 point);
  void tilt(Seat seat, PadStick stick, Vec2 way);
  void say(Seat seat, std::string_view text);
  /// From now on the seat sees the others this many ticks late.
  void lag(Seat seat, std::uint32_t ticks);

  void step(int ticks = 1);
  /// Steps until `holds` does, and fails after `mostTicks`.
  [[nodiscard]] ::testing::AssertionResult stepUntil(const std::function<bool()>& holds,
                                                     int mostTicks = 100'000);

 private:
  InputQueue& queueOf(Seat seat, bool isDeclared, std::string_view what);
  InputQueue& queueOf(Seat seat, Key key);

  Match match_;
  std::array<InputQueue, maxSeats> queues_;
  std::vector<Result> results_;
};

}  // namespace tickwire::testing
