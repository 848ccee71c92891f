#include "window/Display.hpp"

#include <array>
#include <cstdlib>

#include <fmt/format.h>
#include <SFML/System/Err.hpp>

#include <tickwire/sim/Error.hpp>

// Last, because it defines common words as macros.
#include <X11/Xlib.h>

namespace tickwire::viewer {
namespace {

std::function<void()> rescueWork;

[[noreturn]] void quit(std::string_view cause) {
  if (rescueWork) rescueWork();
  fmt::print(stderr, "the viewer lost its window: {}\n", cause);
  std::fflush(stdout);
  std::_Exit(1);
}

int quitOnLoss(::Display* /*lost*/) { quit("the display went away"); }

int quitOnError(::Display* display, XErrorEvent* error) {
  std::array<char, 128> text{};
  XGetErrorText(display, error->error_code, text.data(), text.size());
  quit(text.data());
}

}  // namespace

Display::Display() {
  constexpr std::string_view remedy = "run the viewer on a desktop, or under xvfb-run";
  const std::string_view name = XDisplayName(nullptr);
  if (name.empty()) throw Error(fmt::format("no display (DISPLAY is not set): {}", remedy));
  ::Display* display = XOpenDisplay(nullptr);
  if (display == nullptr) throw Error(fmt::format("cannot open display {:?}: {}", name, remedy));
  connection_ = {display, XCloseDisplay};
  if (int unused = 0; XQueryExtension(display, "GLX", &unused, &unused, &unused) == 0) {
    throw Error(fmt::format("display {:?} has no OpenGL: install Mesa (libgl1-mesa-dri)", name));
  }
  XSetIOErrorHandler(quitOnLoss);
  XSetErrorHandler(quitOnError);
  // Every failure that matters is thrown as one line. The rest is chatter, such as on vsync.
  sf::err().rdbuf(nullptr);
}

void Display::whenLost(std::function<void()> rescue) { rescueWork = std::move(rescue); }

}  // namespace tickwire::viewer
