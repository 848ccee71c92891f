#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <tickwire/sim/Geometry.hpp>
#include <tickwire/sim/Ids.hpp>
#include <tickwire/sim/TypedLine.hpp>
#include <tickwire/sim/detail/Reads.hpp>

namespace tickwire {

/// A letter or digit is a place: W is the key that has a W on a US keyboard, in every layout.
/// So is a gamepad's button, named as on an Xbox pad: PadA is the lowest of the four.
/// The values are stored in replay files: add new keys at the end.
// clang-format off
enum class Key : std::uint8_t {
  Up, Down, Left, Right, Space, Enter, Tab, Backspace, Shift, Control,
  A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
  Num0, Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9,
  MouseLeft, MouseRight, MouseMiddle,
  PadUp, PadDown, PadLeft, PadRight, PadA, PadB, PadX, PadY, PadLB, PadRB, PadLT, PadRT,
  PadBack, PadStart,
};
// clang-format on
inline constexpr std::size_t keyCount = static_cast<std::size_t>(Key::PadStart) + 1;
static_assert(keyCount <= 64, "Keys has a bit for each.");

/// Whether it is a gamepad's button.
constexpr bool isOnPad(Key key) { return key >= Key::PadUp; }
/// As in the source: "Up", "W", "Num1".
std::string_view nameOf(Key key);
/// Accepts any letter case.
std::optional<Key> keyNamed(std::string_view name);

struct Keys {
  /// Bit N is the Key of value N.
  std::uint64_t bits = 0;

  static constexpr Keys of(std::initializer_list<Key> list) {
    Keys keys;
    for (const Key key : list) keys.set(key);
    return keys;
  }
  constexpr bool has(Key key) const {
    if (!std::is_constant_evaluated() && detail::listener) detail::listener->onKeysRead(bit(key));
    return (bits & bit(key)) != 0;
  }
  constexpr bool any() const { return bits != 0; }
  constexpr void set(Key key, bool on = true) { bits = on ? bits | bit(key) : bits & ~bit(key); }

  friend constexpr Keys operator&(Keys a, Keys b) { return {a.bits & b.bits}; }
  friend constexpr Keys operator|(Keys a, Keys b) { return {a.bits | b.bits}; }
  friend constexpr bool operator==(Keys, Keys) = default;

 private:
  static constexpr std::uint64_t bit(Key key) { return 1ULL << static_cast<unsigned>(key); }
};

/// The clicks of one tick, oldest first. An InputQueue keeps any more for the next tick.
class Clicks {
 public:
  static constexpr std::size_t capacity = 4;

  /// Throws if full. A viewer that looks through a camera also says where on its screen the click
  /// was, in the same units, as the camera may have moved on by the time that it arrives.
  void push(Vec2 point, std::optional<Vec2> onScreen = {});
  std::size_t size() const {
    if (detail::listener) detail::listener->onClicksRead();
    return size_;
  }
  bool empty() const { return size() == 0; }
  const Vec2* begin() const { return points_.data(); }
  const Vec2* end() const { return begin() + size(); }
  /// Each throws past the capacity.
  Vec2 at(std::size_t index) const { return points_.at(index); }
  std::optional<Vec2> onScreen(std::size_t index) const { return onScreen_.at(index); }

  bool operator==(const Clicks&) const = default;

 private:
  std::array<Vec2, capacity> points_{};
  std::array<std::optional<Vec2>, capacity> onScreen_{};
  std::uint32_t size_ = 0;
};

/// A gamepad has two.
enum class PadStick : std::uint8_t { left, right };

/// A T for each of a gamepad's sticks.
template <class T>
struct PerStick {
  T left{};
  T right{};

  constexpr T& operator[](PadStick stick) { return stick == PadStick::left ? left : right; }
  constexpr const T& operator[](PadStick stick) const {
    return stick == PadStick::left ? left : right;
  }
  bool operator==(const PerStick&) const = default;
};
inline constexpr std::array padSticks{PadStick::left, PadStick::right};
/// A stick's x and y each run from -1 to 1, in steps of 1 over this.
inline constexpr int stickSteps = 64;

/// The most that GameEngine::keepPast can allow as an Input's lag.
inline constexpr std::uint32_t maxLagTicks = 31;

/// What one seat does in one tick. Points are in the units of the game's Controls.
struct Input {
  /// Down at the end of the tick.
  Keys held{};
  /// Went down since the last tick, however briefly.
  Keys pressed{};
  Clicks clicks{};
  Vec2 pointer{};
  /// How far each is tilted. y grows downward, and keys give a diagonal as {1, 1}.
  PerStick<Vec2> sticks{};
  /// Empty but in the tick in which one arrives.
  TypedLine line{};
  /// By how many ticks the player saw the others behind this one. See GameEngine::keepPast.
  std::uint32_t lag = 0;

  static Input holding(Key key) { return {.held = Keys::of({key})}; }
  static Input tapping(Key key) { return {.pressed = Keys::of({key})}; }
  static Input clicking(Vec2 point, std::optional<Vec2> onScreen = {});
  static Input saying(std::string_view text) { return {.line = TypedLine{text}}; }

  /// Held, or tapped too quickly to be seen held.
  bool isDown(Key key) const { return (held | pressed).has(key); }
  bool wasPressed(Key key) const { return pressed.has(key); }
  /// -1, 0 or 1.
  int axis(Key negative, Key positive) const {
    return (isDown(positive) ? 1 : 0) - (isDown(negative) ? 1 : 0);
  }
  /// The input of a next tick in which nothing happens.
  Input continued() const {
    return {.held = held, .pointer = pointer, .sticks = sticks, .lag = lag};
  }

  bool operator==(const Input&) const = default;
};

/// Turns events, or inputs that came late, into one Input a tick. No press, click or line is lost
/// or doubled: what does not fit a tick waits for the next, up to `backlog` of each.
class InputQueue {
 public:
  static constexpr std::size_t backlog = 64;

  /// A key that is already down is not pressed again.
  void press(Key key);
  void release(Key key) { held_.set(key, false); }
  /// The sticks too.
  void releaseAll();
  void click(Vec2 point, std::optional<Vec2> onScreen = {});
  void point(Vec2 point) { pointer_ = point; }
  void tilt(PadStick stick, Vec2 way) { sticks_[stick] = way; }
  void say(const TypedLine& line);
  /// Queues its presses, clicks and line, and takes over the rest.
  void add(const Input& input);

  Input take();
  /// As take(), but lines go on waiting.
  Input takeAllButLines();
  /// Drops all else, which would be stale after a wait.
  void keepOnlyLines();

 private:
  void queuePresses(Keys keys);

  Keys held_;
  Vec2 pointer_;
  PerStick<Vec2> sticks_;
  std::uint32_t lag_ = 0;
  std::vector<Keys> presses_;
  std::vector<std::pair<Vec2, std::optional<Vec2>>> clicks_;
  std::vector<TypedLine> lines_;
};

/// A source of one seat's input.
class AbstractInputWrapper {
 public:
  virtual ~AbstractInputWrapper() = default;
  /// What happened since the last call.
  virtual Input take() = 0;
};

/// A key that a game reads.
struct Binding {
  Key key{};
  /// For the player, such as "Move up".
  std::string action{};
  /// Viewers send `key` for this one too. When two share a keyboard, it is the first seat's.
  std::optional<Key> alternate{};
  /// The gamepad's button for it. Unless set, arrows and WASD get the D-pad, and other keys the
  /// free buttons in turn, from PadA on.
  std::optional<Key> pad{};
  bool operator==(const Binding&) const = default;
};

/// Lets players type a line of text, which viewers edit by themselves and send whole.
struct LineControl {
  /// For the player.
  std::string action = "Chat";
  /// Of UTF-8, up to TypedLine::capacity.
  std::uint32_t mostBytes = 120;
  /// It opens the field, as does a click on the viewer's hint for it.
  Key key = Key::Enter;
  bool operator==(const LineControl&) const = default;
};

/// The input that a game declares. It never sees, sends or records any other.
struct Controls {
  std::vector<Binding> bindings{};
  bool clicks = false;
  bool pointer = false;
  /// The units of clicks and the pointer: world units unless set.
  Grid units{};
  /// What each stick does, such as "Run"; empty for one that is not read. The arrows, WASD and the
  /// D-pad also tilt the left stick, and IJKL the right.
  PerStick<std::string> sticks{};
  std::optional<LineControl> line{};
  /// GameEngine::keepPast sets it.
  std::uint32_t mostLag = 0;

  Keys keys() const;
  bool reads(PadStick stick) const { return !sticks[stick].empty(); }
  /// Only the declared part of `input`, brought within its limits.
  Input filter(const Input& input) const;
  /// Throws, naming the limit, unless all are kept.
  void validate() const;
  bool operator==(const Controls&) const = default;
};

/// `away` is a person who dropped and whose seat is held: the bot stands in.
/// The values are stored in replay files.
enum class Occupant : std::uint8_t { nobody, person, bot, away };

/// A join or a leave. Games get it as an event too.
struct SeatChange {
  Seat seat{};
  Occupant occupant = Occupant::nobody;
  std::string name{};
  bool operator==(const SeatChange&) const = default;
};

/// All that reaches a world from outside in one tick.
struct TickInputs {
  std::vector<SeatChange> seatChanges{};
  /// By seat. A seat past the end does nothing.
  std::vector<Input> inputs{};
  bool operator==(const TickInputs&) const = default;
};

}  // namespace tickwire
