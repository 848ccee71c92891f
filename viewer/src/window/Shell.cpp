#include "window/Shell.hpp"

#include <utility>

#include <fmt/core.h>

#include <tickwire/protocol/Interruption.hpp>

#include "sound/Speaker.hpp"
#include "window/Widgets.hpp"

namespace tickwire::viewer {
namespace {

using namespace std::chrono_literals;
using Sf = sf::Keyboard;

/// Even a still picture is drawn this often, because SFML does not tell when it is uncovered.
constexpr Clock::duration longestRest = 250ms;

}  // namespace

/// One call of `run`. While it lasts, its screen is the one that the window belongs to.
class Shell::Visit {
 public:
  Visit(Shell& shell, Screen& screen)
      : outer(std::exchange(shell.visit_, this)), shell_(shell), screen_(screen) {
    enter();
  }
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit() {
    shell_.visit_ = outer;
    outer != nullptr ? outer->enter() : Display::whenLost({});
  }

  Visit* const outer;
  bool isLeft = false;

 private:
  void enter() {
    shell_.window().setRows(screen_.rows());
    if (shell_.overlay_ == Overlay::help) shell_.overlay_ = Overlay::nothing;
    // So that a recording is whole even if the display goes away.
    Display::whenLost([this] {
      try {
        screen_.close();
      } catch (const Error& error) {
        fmt::print(stderr, "{}\n", error.what());
      }
    });
  }

  Shell& shell_;
  Screen& screen_;
};

Window& Shell::window(int rows) {
  if (!window_) {
    window_.emplace(options_, rows);
    Speaker::setMuted(options_.muted);
  }
  return *window_;
}

bool Shell::isQuitting() const { return quitting_ || isInterrupted(); }
bool Shell::canGoBack() const { return visit_ != nullptr && visit_->outer != nullptr; }

void Shell::run(Screen& screen) {
  if (!isRunning()) catchInterruptions();
  Visit visit{*this, screen};
  const auto goesOn = [&] { return !isQuitting() && !visit.isLeft && !screen.isOver(); };
  const Clock::duration period = Clock::duration{1s} / options_.fps;
  bool isStale = true;
  for (Clock::time_point drawn = Clock::now(); goesOn();) {
    isStale = isStale || !screen.isStill();
    for (std::optional<sf::Event> event; goesOn() && (event = window_->nextEvent());) {
      // A rest is no time to catch up on.
      if (screen.isStill()) drawn = Clock::now();
      dispatch(*event, screen);
      isStale = true;
    }
    if (!goesOn()) break;
    const Clock::time_point now = Clock::now();
    if (std::exchange(isStale, false) || now - drawn > longestRest) {
      show(screen, now - std::exchange(drawn, now));
    }
    screen.idle(now + period);
  }
  screen.close();
}

void Shell::show(Screen& screen, Seconds elapsed) {
  const Clock::time_point started = Clock::now();
  screen.advance(elapsed);
  window_->target().clear();
  screen.draw();
  drawOverlay(screen);

  std::vector<std::string> keys;
  if (options_.muted) keys.emplace_back("F2 Unmute");
  if (canGoBack()) keys.emplace_back("Esc Back");
  keys.emplace_back("F1 Help");
  drawStatus(*window_, screen.status(), keys);
  pace_.add(started);
  window_->present(screen.title());
}

void Shell::Pace::add(Clock::time_point started) {
  const Clock::time_point now = Clock::now();
  ++count;
  worked += now - started;
  if (const Seconds span = now - since; span >= 500ms) {
    *this = {.perSecond = count / span.count(), .work = worked / count};
  }
}

void Shell::drawOverlay(const Screen& screen) {
  if (overlay_ == Overlay::help) {
    Panel keys{"Window",
               {{"F1", "This help"},
                {"F2", options_.muted ? "Turn the sound on" : "Turn the sound off"},
                {"F3", "Speed and network figures"},
                {"F11, Alt+Enter", "Full screen"}}};
    if (canGoBack()) keys.lines.push_back({"Esc", "Back to the menu"});
    firstLine_ = drawPanel(*window_, screen.help().append(keys), {Align::left, firstLine_});
  } else if (overlay_ == Overlay::figures) {
    Panel figures{"Drawing",
                  {{"Pictures", fmt::format("{:.0f} a second", pace_.perSecond)},
                   {"Time to make one", fmt::format("{:.1f} ms", 1000 * pace_.work.count())}}};
    firstLine_ = drawPanel(*window_, figures.append(screen.figures()),
                           {.side = Align::right, .firstLine = firstLine_, .isSlight = true});
  }
}

void Shell::dispatch(const sf::Event& event, Screen& screen) {
  if (event.type == sf::Event::Closed) return quit();
  if (event.type == sf::Event::KeyReleased || event.type == sf::Event::LostFocus) held_.reset();
  if (event.type == sf::Event::MouseWheelScrolled && overlay_ != Overlay::nothing) {
    firstLine_ += linesScrolled(event);
  }
  if (event.type == sf::Event::KeyPressed) {
    const bool isRepeat = std::exchange(held_, event.key.code) == event.key.code;
    if (press(event.key, isRepeat, screen) || (isRepeat && !screen.repeats(event.key.code))) return;
  }
  screen.handle(event);
}

// Games may bind every letter, so these are keys that no game has.
bool Shell::press(const sf::Event::KeyEvent& key, bool isRepeat, Screen& screen) {
  const Sf::Key code = key.alt && key.code == Sf::Enter ? Sf::F11 : key.code;
  if (code != Sf::Escape && (code < Sf::F1 || code > Sf::F15)) return false;
  if (isRepeat) return true;
  if (code == Sf::F1) toggle(Overlay::help);
  if (code == Sf::F2) Speaker::setMuted(options_.muted = !options_.muted);
  if (code == Sf::F3) toggle(Overlay::figures);
  if (code == Sf::F11) window_->setFullScreen(FullScreen::toggle);
  if (code == Sf::Escape) escape(screen);
  return true;
}

void Shell::escape(Screen& screen) {
  if (overlay_ == Overlay::help) return toggle(overlay_);
  if (screen.dismiss()) return;
  if (canGoBack()) {
    visit_->isLeft = true;
  } else {
    window_->setFullScreen(FullScreen::off);
  }
}

void Shell::toggle(Overlay overlay) {
  overlay_ = overlay_ == overlay ? Overlay::nothing : overlay;
  firstLine_ = 0;
}

}  // namespace tickwire::viewer
