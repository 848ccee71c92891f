#include "sfml/KeyPlaces.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include <fmt/format.h>
#include <xkbcommon/xkbcommon.h>

// Last, because it defines common words as macros.
#include <X11/XKBlib.h>

namespace tickwire::viewer {
namespace {

::Display* displayOf(const std::shared_ptr<void>& connection) {
  return static_cast<::Display*>(connection.get());
}

/// XKB names a key by its row and column: AD02 is the second of the third row from the bottom.
KeyCode keyNamedByXkb(std::string_view name) {
  constexpr std::array<std::string_view, 4> rows{"ZXCVBNM", "ASDFGHJKL", "QWERTYUIOP",
                                                 "1234567890"};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < rows[row].size(); ++column) {
      if (name != fmt::format("A{}{:02}", "BCDE"[row], column + 1)) continue;
      const char cap = rows[row][column];
      return cap >= 'A' ? sameInRun(cap, 'A', KeyCode::A) : sameInRun(cap, '0', KeyCode::Num0);
    }
  }
  return KeyCode::Other;
}

/// What is printed on a key that types these without and with Shift. `usual` is its US letter.
char32_t capOf(xkb_keysym_t plain, xkb_keysym_t shifted, char32_t usual) {
  const bool showsShifted = xkb_keysym_to_lower(shifted) == plain || shifted == usual;
  const char32_t cap = xkb_keysym_to_utf32(showsShifted ? shifted : plain);
  // The font lacks most scripts past Arabic, whose keyboards bear the US letters too.
  return cap > U' ' && cap < 0x700 ? cap : usual;
}

bool isPlace(KeyCode code) { return code <= KeyCode::Num9; }
bool mayBeMisplaced(KeyCode code) { return isPlace(code) || code == KeyCode::Other; }

}  // namespace

KeyPlaces::KeyPlaces(unsigned long window) : window_(window) {
  if (window == 0) return;
  ::Display* display = XkbOpenDisplay(nullptr, nullptr, nullptr, nullptr, nullptr, nullptr);
  if (display == nullptr) return;
  connection_ = {display, XCloseDisplay};
  XSelectInput(display, window, KeyPressMask | KeyReleaseMask);
  // A key that repeats is then pressed again and again, and not released between.
  XkbSetDetectableAutoRepeat(display, True, nullptr);
  constexpr unsigned newLayout = XkbNewKeyboardNotifyMask | XkbMapNotifyMask;
  XkbSelectEvents(display, XkbUseCoreKbd, newLayout, newLayout);
  XkbSelectEventDetails(display, XkbUseCoreKbd, XkbStateNotify, XkbGroupStateMask,
                        XkbGroupStateMask);
  readLayout();
}

void KeyPlaces::readLayout() {
  ::Display* display = displayOf(connection_);
  const auto release = [](XkbDescPtr keyboard) { XkbFreeKeyboard(keyboard, 0, True); };
  const std::unique_ptr<XkbDescRec, decltype(release)> keyboard{
      XkbGetMap(display, XkbAllClientInfoMask, XkbUseCoreKbd)};
  XkbStateRec state{};
  if (!keyboard || XkbGetNames(display, XkbKeyNamesMask, keyboard.get()) != Success ||
      keyboard->names->keys == nullptr || XkbGetState(display, XkbUseCoreKbd, &state) != Success) {
    return;
  }
  places_.clear();
  caps_ = {};
  for (unsigned key = keyboard->min_key_code; key <= keyboard->max_key_code; ++key) {
    const KeyCode place = keyNamedByXkb({keyboard->names->keys[key].name, XkbKeyNameLength});
    if (place == KeyCode::Other) continue;
    places_[key] = place;
    const auto symbolWith = [&](unsigned modifiers) {
      KeySym symbol = NoSymbol;
      XkbTranslateKeyCode(keyboard.get(), static_cast<::KeyCode>(key),
                          XkbBuildCoreState(modifiers, unsigned{state.group}), nullptr, &symbol);
      return static_cast<xkb_keysym_t>(symbol);
    };
    char32_t& cap = caps_.letters[static_cast<std::size_t>(place)];
    cap = capOf(symbolWith(0), symbolWith(ShiftMask), cap);
  }
}

void KeyPlaces::listen() {
  bool hasNewLayout = false;
  while (connection_ && XPending(displayOf(connection_)) > 0) {
    XEvent event{};
    XNextEvent(displayOf(connection_), &event);
    if (event.type != KeyPress && event.type != KeyRelease) {
      hasNewLayout = true;
      continue;
    }
    const unsigned key = event.xkey.keycode;
    const KeyCode place = places_.contains(key) ? places_.at(key) : KeyCode::Other;
    const auto with = [&](unsigned mask) { return (event.xkey.state & mask) != 0; };
    const KeyDown press{place, with(Mod1Mask), with(ControlMask), with(ShiftMask)};
    strokes_.push_back({key, press, event.type == KeyPress});
  }
  if (hasNewLayout) readLayout();
}

// SFML's event marks the stroke's turn among the other events. SFML has one at least for each
// stroke but a repeat, so none is left waiting. Keys with no place take their turn too, or they
// would bring a letter forward, past an Enter.
std::optional<Event> KeyPlaces::nextStroke(KeyCode reported) {
  // What the server has sent to SFML may still be on its way here.
  XSync(displayOf(connection_), False);
  listen();
  std::optional<Event> found;
  while (!strokes_.empty()) {
    const auto [key, press, isPress] = strokes_.front();
    const bool hasPlace = press.code != KeyCode::Other;
    const bool isRepeat = isPress && down_.contains(key);
    if (hasPlace && !isRepeat && !mayBeMisplaced(reported)) break;
    strokes_.pop_front();
    if (isPress) {
      down_.insert(key);
    } else {
      down_.erase(key);
    }
    if (!hasPlace && isPlace(reported)) continue;
    if (hasPlace) held_ = isPress ? press.code : KeyCode::Other;
    found = isPress ? Event{press} : KeyUp{press.code};
    if (!isRepeat) break;
  }
  return mayBeMisplaced(reported) ? found : std::nullopt;
}

Event KeyPlaces::place(const Event& event) {
  if (places_.empty()) return event;
  if (isAny<FocusLost>(event)) {
    held_ = KeyCode::Other;
    down_.clear();
  }
  if (const auto* key = std::get_if<KeyUp>(&event)) {
    return nextStroke(key->code).value_or(mayBeMisplaced(key->code) ? KeyUp{} : event);
  }
  const auto* key = std::get_if<KeyDown>(&event);
  if (key == nullptr) return event;
  // With no stroke left, it is a repeat that was passed over, or a letter that has no place.
  const KeyDown repeat{held_, key->alt, key->control, key->shift};
  Event stroke = nextStroke(key->code).value_or(mayBeMisplaced(key->code) ? repeat : event);
  if (auto* press = std::get_if<KeyDown>(&stroke)) press->letter = key->letter;
  return stroke;
}

const Keycaps& KeyPlaces::caps() {
  listen();
  return caps_;
}

}  // namespace tickwire::viewer
