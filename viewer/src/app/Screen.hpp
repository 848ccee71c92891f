#pragma once

#include <chrono>
#include <optional>
#include <string>

#include <tickwire/sim/Error.hpp>
#include <tickwire/sim/Input.hpp>

#include "app/Words.hpp"
#include "picture/Event.hpp"

namespace tickwire::viewer {

using Seconds = std::chrono::duration<double>;

/// The input was good and yet the work failed, as when a connection is refused: exit status 1.
class Failure : public Error {
 public:
  using Error::Error;
};

/// What a Shell shows: a menu, a match, a replay. If it throws, it leaves the stack.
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
  /// Null unless someone here has a seat.
  virtual const Controls* controls() const { return nullptr; }

  /// It has come to the top of the stack: it was pushed, or the screen above it has ended, perhaps
  /// with an error's message.
  virtual void resume(const std::optional<std::string>& /*trouble*/) {}
  virtual void handle(const Event& event) = 0;
  /// Whether a key that is held down comes again and again.
  virtual bool repeats(KeyCode /*key*/) const { return true; }
  /// Whether a person here plays with the key, or is choosing one. A browser keeps some others.
  virtual bool wants(Key /*key*/) const { return false; }
  /// On Escape, closes something of its own. False if there is nothing to close.
  virtual bool dismiss() { return false; }

  /// Called before each `draw`, with the time since the last call.
  virtual void advance(Seconds elapsed) = 0;
  /// After `advance`: whether, but for events and the status, `draw` would repeat its last picture.
  virtual bool looksTheSame() const { return false; }
  virtual void draw() = 0;
  /// Whether only an event can change the picture, so that it need not even advance.
  virtual bool isStill() const { return false; }
  /// Whether it has work that should not wait for the next picture, which `poll` does.
  virtual bool needsPolling() const { return false; }
  virtual void poll() {}

  virtual bool isOver() const { return false; }
  /// Saves what must be saved, without drawing. Throws Failure if the screen's work failed.
  virtual void close() {}
};

}  // namespace tickwire::viewer
