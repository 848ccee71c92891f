#pragma once

#include <chrono>
#include <string>
#include <thread>

#include <SFML/Window/Event.hpp>

#include <tickwire/sim/Error.hpp>

#include "window/Words.hpp"

namespace tickwire::viewer {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// The input was good and yet the work failed, as when a connection is refused: exit status 1.
class Failure : public Error {
 public:
  using Error::Error;
};

/// What a Shell shows: a menu, a match, a replay.
class Screen {
 public:
  virtual ~Screen() = default;

  /// How many bars lie below its scene. The lowest is the status line.
  virtual int rows() const { return 1; }
  virtual std::string title() const = 0;
  virtual Status status() const = 0;
  /// What F1 shows above the window's own keys.
  virtual Panel help() const = 0;
  /// What F3 shows below the window's own figures.
  virtual Panel figures() const { return {}; }

  virtual void handle(const sf::Event& event) = 0;
  /// Whether a key that is held down comes again and again.
  virtual bool repeats(sf::Keyboard::Key /*key*/) const { return true; }
  /// On Escape, closes something of its own. False if there is nothing to close.
  virtual bool dismiss() { return false; }

  /// Called before each `draw`, with the time since the last call.
  virtual void advance(Seconds elapsed) = 0;
  virtual void draw() = 0;
  /// Whether only an event can change the picture.
  virtual bool isStill() const { return false; }
  /// Spends the time between two pictures.
  virtual void idle(Clock::time_point until) { std::this_thread::sleep_until(until); }

  virtual bool isOver() const { return false; }
  /// Saves what must be saved, without drawing. Throws Failure if the screen's work failed.
  virtual void close() {}
};

}  // namespace tickwire::viewer
