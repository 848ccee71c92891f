#include "app/Shell.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

namespace tickwire::viewer {
namespace {

using namespace std::chrono_literals;

/// Even a still picture is drawn this often, because a window may not tell when it is uncovered.
constexpr Duration longestRest = 250ms;

}  // namespace

Shell::Shell(Device& device, Host& host, bool muted)
    : device_(device),
      host_(host),
      window_(device.surface(), device.ownCaptions() == nullptr),
      captions_(device.ownCaptions() != nullptr ? *device.ownCaptions() : drawnCaptions_),
      muted_(muted),
      pace_{.since = host.now()} {
  device_.setMuted(muted_);
}

void Shell::push(std::unique_ptr<Screen> screen) {
  stack_.push_back(std::move(screen));
  resumeTop({});
}

void Shell::pop(const std::optional<std::string>& trouble) {
  // Off the stack first, because `rescue` can be called from within its destructor.
  std::unique_ptr<Screen> ended = std::move(stack_.back());
  stack_.pop_back();
  ended.reset();
  if (isRunning()) resumeTop(trouble);
}

void Shell::resumeTop(const std::optional<std::string>& trouble) {
  window_.setRows(top().rows());
  if (overlay_ == Overlay::help) overlay_ = Overlay::nothing;
  isStale_ = true;
  advanced_ = host_.now();
  top().resume(trouble);
}

void Shell::closeTop() {
  top().close();
  pop({});
}

void Shell::attempt(const std::function<void()>& work) {
  if (!isRunning()) return;
  try {
    work();
    while (isRunning() && (isQuitting_ || top().isOver())) closeTop();
  } catch (const std::exception& error) {
    if (isQuitting_ || !canGoBack()) throw;
    pop(error.what());
  }
}

void Shell::handle(const Event& event) {
  attempt([&] { dispatch(event, top()); });
}

void Shell::frame(std::span<const Event> events) {
  for (const Event& event : events) handle(event);
  attempt([this] { update(top()); });
}

void Shell::goBack() {
  if (canGoBack()) attempt([this] { closeTop(); });
}

void Shell::poll() {
  attempt([this] { top().poll(); });
}

void Shell::rescue() {
  try {
    if (isRunning()) top().close();
  } catch (const Error& error) {
    host_.complain(error.what());
  }
}

void Shell::update(Screen& screen) {
  const Instant now = host_.now();
  const bool isDue = isStale_ || now - drawn_ > longestRest;
  if (!isDue && screen.isStill()) return;
  screen.advance(now - std::exchange(advanced_, now));
  const bool isSame =
      !isDue && overlay_ == Overlay::nothing && screen.looksTheSame() && screen.status() == status_;
  if (!isSame) show(screen, now);
}

void Shell::show(Screen& screen, Instant started) {
  isStale_ = false;
  drawn_ = started;
  // A match on a server learns of its bars only once it has joined.
  window_.setRows(screen.rows());
  window_.canvas().clear();
  screen.draw();
  drawOverlay(screen);

  std::vector<std::string> keys;
  if (muted_) keys.emplace_back("F2 Unmute");
  if (canGoBack()) keys.emplace_back("Esc Back");
  keys.emplace_back("F1 Help");
  status_ = screen.status();
  captions_.status(status_, keys);
  pace_.add(started, host_.now());
  device_.present(screen.title());
}

void Shell::Pace::add(Instant started, Instant now) {
  ++count;
  worked += now - started;
  if (const Seconds span = now - since; span >= 500ms) {
    *this = {.perSecond = count / span.count(), .work = worked / count, .since = now};
  }
}

void Shell::drawOverlay(const Screen& screen) {
  if (overlay_ == Overlay::help) {
    Panel keys{"Window",
               {{"F1", "This help"},
                {"F2", muted_ ? "Turn the sound on" : "Turn the sound off"},
                {"F3", "Speed and network figures"},
                {"F11, Alt+Enter", "Full screen"}}};
    if (canGoBack()) keys.lines.push_back({"Esc", "Back to the menu"});
    firstLine_ = captions_.panel(screen.help().append(keys), {Align::left, firstLine_});
  } else if (overlay_ == Overlay::figures) {
    Panel figures{"Drawing",
                  {{"Pictures", fmt::format("{:.0f} a second", pace_.perSecond)},
                   {"Time to make one", fmt::format("{:.1f} ms", 1000 * pace_.work.count())}}};
    firstLine_ = captions_.panel(figures.append(screen.figures()),
                                 {.side = Align::right, .firstLine = firstLine_, .isSlight = true});
  }
}

void Shell::dispatch(const Event& event, Screen& screen) {
  // A rest is no time to catch up on.
  if (screen.isStill()) advanced_ = host_.now();
  isStale_ = true;
  if (isAny<QuitAsked>(event)) return quit();
  if (isAny<KeyUp, FocusLost>(event)) held_.reset();
  if (const auto* wheel = std::get_if<WheelTurned>(&event); wheel && overlay_ != Overlay::nothing) {
    firstLine_ += linesScrolled(*wheel);
  }
  if (const auto* key = std::get_if<KeyDown>(&event)) {
    const bool isRepeat = std::exchange(held_, key->code) == key->code;
    if (press(*key, isRepeat, screen) || (isRepeat && !screen.repeats(key->code))) return;
  }
  screen.handle(event);
}

// Games may bind every letter, so these are keys that no game has.
bool Shell::press(const KeyDown& key, bool isRepeat, Screen& screen) {
  const KeyCode code = key.alt && key.code == KeyCode::Enter ? KeyCode::F11 : key.code;
  constexpr std::array own{KeyCode::Escape, KeyCode::F1, KeyCode::F2, KeyCode::F3, KeyCode::F11};
  if (std::ranges::count(own, code) == 0) return false;
  if (isRepeat) return true;
  if (code == KeyCode::F1) toggle(Overlay::help);
  if (code == KeyCode::F2) device_.setMuted(muted_ = !muted_);
  if (code == KeyCode::F3) toggle(Overlay::figures);
  if (code == KeyCode::F11) device_.setFullScreen(FullScreen::toggle);
  if (code == KeyCode::Escape) escape(screen);
  return true;
}

void Shell::escape(Screen& screen) {
  if (overlay_ == Overlay::help) return toggle(overlay_);
  if (screen.dismiss()) return;
  if (canGoBack()) {
    closeTop();
  } else {
    device_.setFullScreen(FullScreen::off);
  }
}

void Shell::toggle(Overlay overlay) {
  overlay_ = overlay_ == overlay ? Overlay::nothing : overlay;
  firstLine_ = 0;
}

}  // namespace tickwire::viewer
