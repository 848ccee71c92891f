#include "desktop/Session.hpp"

#include <thread>

#include "os/Interruption.hpp"
#include "sfml/Display.hpp"

namespace tickwire::viewer {

Session::Session(const WindowOptions& options, Host& host, int rows)
    : period_(Duration{std::chrono::seconds{1}} / options.fps),
      window_(NativeWindow::open(options, Window::usualSize(rows))),
      shell_(*window_, host, options.muted) {
  // So that a recording is whole even if the display goes away.
  Display::whenLost([this] { shell_.rescue(); });
}

Session::~Session() { Display::whenLost({}); }

void Session::run(std::unique_ptr<Screen> first) {
  catchInterruptions();
  shell_.push(std::move(first));
  while (shell_.isRunning()) {
    const Instant next = Instant::clock::now() + period_;
    shell_.frame(isInterrupted() ? std::vector<Event>{QuitAsked{}} : window_->takeEvents());
    if (shell_.isRunning()) waitUntil(next);
  }
}

void Session::waitUntil(Instant next) {
  constexpr std::chrono::milliseconds pollPeriod{4};
  while (shell_.needsPolling() && Instant::clock::now() + pollPeriod < next) {
    std::this_thread::sleep_for(pollPeriod);
    shell_.poll();
  }
  std::this_thread::sleep_until(next);
}

}  // namespace tickwire::viewer
