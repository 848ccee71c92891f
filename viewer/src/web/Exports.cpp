// What the page's script calls. Numbers come as parameters, and texts and files by takeArgument.
// A call that fails tells "error".

#include <algorithm>
#include <array>
#include <cmath>

#include <tickwire/protocol/Invitation.hpp>

#include "picture/Text.hpp"
#include "web/DomKeys.hpp"
#include "web/Games.hpp"
#include "web/SocketConnection.hpp"
#include "web/Tab.hpp"

namespace tickwire::web {

using namespace viewer;

namespace {

std::optional<Tab> tab;

void guarded(auto work) {
  try {
    work();
  } catch (const std::exception& error) {
    tell("error", capitalised(showable(error.what())));
  }
}

void handle(const Event& event) {
  guarded([&] { tab->handle(event); });
}

void changeLink(auto change) {
  guarded([&] {
    Invitation link = Invitation::parse(takeArgument());
    link.name.clear();
    change(link);
    answer(toString(link));
  });
}

/// By a MouseEvent's `button`.
MouseButton buttonOf(std::size_t number) {
  constexpr std::array buttons{MouseButton::left, MouseButton::middle, MouseButton::right};
  return number < buttons.size() ? buttons[number] : MouseButton::other;
}

}  // namespace

TICKWIRE_EXPORT(start) void start(bool muted) {
  guarded([&] { tab.emplace(games(), muted); });
}

/// These four take a link. All but the first answer with another, which names no player.
TICKWIRE_EXPORT(readLink) void readLink() {
  guarded([] {
    const Invitation link = Invitation::parse(takeArgument());
    answer(
        Record{{"room", link.room}, {"name", link.name}, {"isPrivate", link.secret.has_value()}});
  });
}
TICKWIRE_EXPORT(ownLink) void ownLink() {
  changeLink([](Invitation& /*link*/) {});
}
/// Also takes a room's name, which is empty for any room.
TICKWIRE_EXPORT(linkTo) void linkTo() {
  changeLink([](Invitation& link) {
    link.room = takeArgument();
    link.secret.reset();
  });
}
TICKWIRE_EXPORT(privateLink) void privateLink() {
  changeLink([](Invitation& link) {
    link.room.clear();
    link.secret = newRoomSecret(fillRandomly);
  });
}

/// Takes a link and a password.
TICKWIRE_EXPORT(listRooms) void listRooms() {
  guarded([] {
    const Invitation link = Invitation::parse(takeArgument());
    tab->listRooms(link.address, takeArgument());
  });
}

/// Takes a link, a name and a password.
TICKWIRE_EXPORT(join) void join(bool spectates, bool predicts) {
  guarded([&] {
    Invitation link = Invitation::parse(takeArgument());
    link.name = takeArgument();
    ClientOptions options{.spectate = spectates, .password = takeArgument(), .predict = predicts};
    options.follow(link);
    tab->join(link.address, options);
  });
}

/// Answers with a link to the room that it has joined, or with an empty text.
TICKWIRE_EXPORT(invite) void invite() {
  const Client* client = tab->joined();
  answer(client != nullptr ? toString(*client->invitation()) : "");
}

/// Takes a game's name, and then so many settings.
TICKWIRE_EXPORT(play) void play(std::uint32_t people, bool records, std::size_t settingCount) {
  guarded([&] {
    const std::string game = takeArgument();
    Settings settings(settingCount);
    std::ranges::generate(settings, takeArgument);
    tab->play(game, settings, people, records);
  });
}

/// Takes a file's name, its bytes, and the name of a Vantage.
TICKWIRE_EXPORT(watch) void watch(bool isPaused, double tick) {
  guarded([&] {
    const std::string name = takeArgument();
    const std::string file = takeArgument();
    tab->watch(name, {file.begin(), file.end()}, takeArgument(),
               isPaused ? std::optional{Tick{std::llround(tick)}} : std::nullopt);
  });
}

TICKWIRE_EXPORT(seek) void seek(double tick) {
  guarded([&] { tab->seek(Tick{std::llround(tick)}); });
}

TICKWIRE_EXPORT(leave) void leave() {
  guarded([] { tab->leave(); });
}

TICKWIRE_EXPORT(poll) void poll() {
  guarded([] { tab->poll(); });
}

TICKWIRE_EXPORT(frame) void frame(int width, int height) {
  guarded([&] { tab->frame({width, height}); });
}

/// These three take the key's `code`. The first answers whether the viewer knows that key.
TICKWIRE_EXPORT(keyDown) void keyDown(bool alt, bool control, bool shift) {
  const KeyCode code = keyCodeOf(takeArgument());
  handle(KeyDown{code, alt, control, shift});
  answer(code != KeyCode::Other);
}
TICKWIRE_EXPORT(keyUp) void keyUp() { handle(KeyUp{keyCodeOf(takeArgument())}); }
TICKWIRE_EXPORT(setKeycap) void setKeycap(char32_t letter) {
  tab->device().setKeycap(keyCodeOf(takeArgument()), letter);
}

TICKWIRE_EXPORT(mouseDown) void mouseDown(int x, int y, std::size_t button) {
  handle(MouseDown{{x, y}, buttonOf(button)});
}
TICKWIRE_EXPORT(mouseUp) void mouseUp(std::size_t button) { handle(MouseUp{buttonOf(button)}); }
TICKWIRE_EXPORT(mouseMoved) void mouseMoved(int x, int y) { handle(MouseMoved{{x, y}}); }
TICKWIRE_EXPORT(focusLost) void focusLost() { handle(FocusLost{}); }
TICKWIRE_EXPORT(mouseGone) void mouseGone() { handle(MouseGone{}); }

/// These two take the name of one of a game's keys.
TICKWIRE_EXPORT(wants) void wants() {
  const auto key = keyNamed(takeArgument());
  answer(key && tab->wants(*key));
}
TICKWIRE_EXPORT(push) void push(bool isDown) {
  if (const auto key = keyNamed(takeArgument())) handle(Pushed{*key, isDown});
}
TICKWIRE_EXPORT(aim) void aim(float x, float y) { handle(Aimed{{x, y}}); }
TICKWIRE_EXPORT(tilt) void tilt(bool isLeft, float x, float y) {
  handle(Tilted{isLeft ? PadStick::left : PadStick::right, {x, y}});
}

/// Bit N of `buttons` is button N of the Gamepad API's standard layout.
TICKWIRE_EXPORT(pad)
void pad(std::size_t number, std::uint32_t buttons, float x, float y, float u, float v) {
  using enum Key;
  constexpr std::array<std::optional<Key>, 16> layout{
      PadA,    PadB,     PadX,         PadY,         PadLB, PadRB,   PadLT,   PadRT,
      PadBack, PadStart, std::nullopt, std::nullopt, PadUp, PadDown, PadLeft, PadRight};
  PadState state{.pad = number, .sticks = {{x, y}, {u, v}}};
  for (std::size_t bit = 0; bit < layout.size(); ++bit) {
    if (layout[bit]) state.buttons.set(*layout[bit], (buttons >> bit & 1) != 0);
  }
  handle(state);
}

/// Takes a typed line.
TICKWIRE_EXPORT(say) void say() {
  guarded([] { tab->handle(Said{TypedLine{takeArgument()}}); });
}

/// Takes a game's name, and the changes to its keys that an earlier visit was told of.
TICKWIRE_EXPORT(recallKeys) void recallKeys() {
  const std::string game = takeArgument();
  tab->host().recallKeys(game, takeArgument());
}

}  // namespace tickwire::web
