#include <tickwire/testing/GameTest.hpp>

#include <fmt/format.h>

namespace tickwire::testing {

InputQueue& GameTest::queueOf(Seat seat, bool isDeclared, std::string_view what) {
  if (!isDeclared) {
    throw Error(
        fmt::format("{} takes no {}: declare it in its controls", match_.game().name, what));
  }
  if (match_.occupant(seat) != Occupant::person) match_.join(seat, "Player");
  return queues_.at(seat.index);
}

InputQueue& GameTest::queueOf(Seat seat, Key key) {
  return queueOf(seat, match_.stage().controls.keys().has(key), fmt::format("key {}", nameOf(key)));
}

void GameTest::press(Seat seat, Key key) {
  release(seat, key);
  hold(seat, key);
  release(seat, key);
}

void GameTest::hold(Seat seat, Key key) { queueOf(seat, key).press(key); }

void GameTest::release(Seat seat, Key key) { queueOf(seat, key).release(key); }

void GameTest::click(Seat seat, Vec2 point) {
  queueOf(seat, match_.stage().controls.clicks, "clicks").click(point);
}

void GameTest::point(Seat seat, Vec2 point) {
  queueOf(seat, match_.stage().controls.pointer, "pointer").point(point);
}

void GameTest::tilt(Seat seat, PadStick stick, Vec2 way) {
  queueOf(seat, match_.stage().controls.reads(stick), "such stick").tilt(stick, way);
}

void GameTest::say(Seat seat, std::string_view text) {
  const std::optional<LineControl>& line = match_.stage().controls.line;
  InputQueue& queue = queueOf(seat, line.has_value(), "typed lines");
  requireAtMost(text.size(), line->mostBytes, "bytes in a typed line");
  queue.say(TypedLine{text});
}

void GameTest::lag(Seat seat, std::uint32_t ticks) {
  const std::uint32_t most = match_.stage().controls.mostLag;
  if (ticks > most) {
    throw Error(fmt::format("{} allows a lag of {} ticks, not {}: give more to keepPast",
                            match_.game().name, most, ticks));
  }
  InputQueue& queue = queueOf(seat, true, {});
  Input lasting = InputQueue{queue}.take().continued();
  lasting.lag = ticks;
  queue.add(lasting);
}

void GameTest::step(int ticks) {
  for (; ticks > 0; --ticks) {
    for (const Seat seat : world().seats()) {
      InputQueue& queue = queues_.at(seat.index);
      if (match_.occupant(seat) != Occupant::person) queue = {};
      match_.setInput(seat, queue.take());
    }
    const std::int64_t tick = match_.tick().count + 1;
    try {
      match_.step();
      for (Result& result : match_.results()) results_.push_back(std::move(result));
      match_.checkInvariants();
    } catch (const BrokenInvariant& error) {
      throw BrokenInvariant(fmt::format("tick {}: {}", tick, error.what()));
    } catch (const OverflowError& error) {
      throw OverflowError(fmt::format("tick {}: {}", tick, error.what()));
    }
  }
}

::testing::AssertionResult GameTest::stepUntil(const std::function<bool()>& holds, int mostTicks) {
  for (int ticks = 0; !holds(); ++ticks) {
    if (ticks >= mostTicks) {
      return ::testing::AssertionFailure() << "it did not hold within " << mostTicks << " ticks";
    }
    step();
  }
  return ::testing::AssertionSuccess();
}

}  // namespace tickwire::testing
