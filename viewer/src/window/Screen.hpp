#pragma once

#include <chrono>
#include <string>
#include <thread>

#include <SFML/Window/Event.hpp>

#include <tickwire/sim/Error.hpp>

namespace tickwire::viewer {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// The input was good and yet the work failed, as when a connection is refused: exit status 1.
class Failure : public Error {
 public:
  using Error::Error;
};

/// What a Window shows: a match, a replay.
class Screen {
 public:
  virtual ~Screen() = default;

  virtual std::string title() const = 0;
  virtual void handle(const sf::Event& event) = 0;
  /// Called before each `draw`, with the time since the last call.
  virtual void advance(Seconds elapsed) = 0;
  virtual void draw() = 0;
  /// Spends the time between two pictures.
  virtual void idle(Clock::time_point until) { std::this_thread::sleep_until(until); }
  virtual bool isOver() const { return false; }
  /// Saves what must be saved, without drawing. Throws Failure if the screen's work failed.
  virtual void close() {}
};

}  // namespace tickwire::viewer
