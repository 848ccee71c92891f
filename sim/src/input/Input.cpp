#include <tickwire/sim/Input.hpp>

#include <fmt/format.h>

#include <tickwire/sim/Error.hpp>
#include <tickwire/sim/Table.hpp>
#include <tickwire/sim/detail/StickSteps.hpp>

#include "Text.hpp"

namespace tickwire {
namespace {

// clang-format off
constexpr std::array<std::string_view, keyCount> keyNames{
    "Up", "Down", "Left", "Right", "Space", "Enter", "Tab", "Backspace", "Shift", "Control",
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "Num0", "Num1", "Num2", "Num3", "Num4", "Num5", "Num6", "Num7", "Num8", "Num9",
    "MouseLeft", "MouseRight", "MouseMiddle",
    "PadUp", "PadDown", "PadLeft", "PadRight", "PadA", "PadB", "PadX", "PadY",
    "PadLB", "PadRB", "PadLT", "PadRT", "PadBack", "PadStart"};
// clang-format on

}  // namespace

std::string_view nameOf(Key key) { return keyNames.at(static_cast<std::size_t>(key)); }

std::optional<Key> keyNamed(std::string_view name) {
  for (std::size_t key = 0; key < keyCount; ++key) {
    if (equalIgnoringCase(name, keyNames[key])) {
      return static_cast<Key>(key);
    }
  }
  return {};
}

void Clicks::push(Vec2 point, std::optional<Vec2> onScreen) {
  if (size_ == capacity) throw Error(fmt::format("a tick holds at most {} clicks", capacity));
  onScreen_[size_] = onScreen;
  points_[size_++] = point;
}

Input Input::clicking(Vec2 point, std::optional<Vec2> onScreen) {
  Input input{.pointer = point};
  input.clicks.push(point, onScreen);
  return input;
}

void InputQueue::press(Key key) {
  if (!held_.has(key)) queuePresses(Keys::of({key}));
  held_.set(key);
}

void InputQueue::releaseAll() {
  held_ = {};
  sticks_ = {};
}

void InputQueue::click(Vec2 point, std::optional<Vec2> onScreen) {
  pointer_ = point;
  if (clicks_.size() < backlog) clicks_.emplace_back(point, onScreen);
}

void InputQueue::say(const TypedLine& line) {
  if (!line.empty() && lines_.size() < backlog) lines_.push_back(line);
}

void InputQueue::add(const Input& input) {
  queuePresses(input.pressed);
  for (std::size_t i = 0; i < input.clicks.size(); ++i)
    click(input.clicks.at(i), input.clicks.onScreen(i));
  say(input.line);
  held_ = input.held;
  pointer_ = input.pointer;
  sticks_ = input.sticks;
  lag_ = input.lag;
}

void InputQueue::queuePresses(Keys keys) {
  if (!keys.any()) return;
  if (!presses_.empty() && !(presses_.back() & keys).any()) {
    presses_.back() = presses_.back() | keys;
  } else if (presses_.size() < backlog) {
    presses_.push_back(keys);
  }
}

Input InputQueue::take() {
  Input input = takeAllButLines();
  if (!lines_.empty()) {
    input.line = std::move(lines_.front());
    lines_.erase(lines_.begin());
  }
  return input;
}

Input InputQueue::takeAllButLines() {
  Input input{.held = held_, .pointer = pointer_, .sticks = sticks_, .lag = lag_};
  if (!presses_.empty()) {
    input.pressed = presses_.front();
    presses_.erase(presses_.begin());
  }
  while (!clicks_.empty() && input.clicks.size() < Clicks::capacity) {
    input.clicks.push(clicks_.front().first, clicks_.front().second);
    clicks_.erase(clicks_.begin());
  }
  return input;
}

void InputQueue::keepOnlyLines() {
  InputQueue kept;
  kept.lines_ = std::move(lines_);
  *this = std::move(kept);
}

Keys Controls::keys() const {
  Keys declared;
  for (const Binding& binding : bindings) declared.set(binding.key);
  return declared;
}

Input Controls::filter(const Input& input) const {
  const Keys declared = keys();
  Input kept{.held = input.held & declared,
             .pressed = input.pressed & declared,
             .lag = std::min(input.lag, mostLag)};
  for (const PadStick stick : padSticks) {
    if (reads(stick)) kept.sticks[stick] = detail::onStickSteps(input.sticks[stick]);
  }
  if (line) kept.line = input.line.cutTo(line->mostBytes);
  if (!clicks && !pointer) return kept;
  // A viewer may send any point, and a game's arithmetic on it must not overflow.
  const Fixed reach = (Fixed{worldLimit} / max(units.cellSize, 1)).floor();
  const auto tame = [reach, isGrid = units != Grid{}](Fixed value) {
    // A cell includes its lower border, which round() would give to its neighbour below zero.
    const bool isOnBorder = isGrid && value.raw() % Fixed::rawOne == -Fixed::rawOne / 2;
    return clamp(Fixed::fromRaw(value.raw() + (isOnBorder ? 1 : 0)), -reach, reach);
  };
  const auto near = [&](Vec2 point) { return Vec2{tame(point.x), tame(point.y)}; };
  if (pointer) kept.pointer = near(input.pointer);
  for (std::size_t i = 0; clicks && i < input.clicks.size(); ++i) {
    const std::optional<Vec2> onScreen = input.clicks.onScreen(i);
    kept.clicks.push(near(input.clicks.at(i)), onScreen ? near(*onScreen) : onScreen);
  }
  return kept;
}

void Controls::validate() const {
  const auto requireShort = [](const std::string& action) {
    if (action.size() <= maxLabelBytes) return;
    requireAtMost(action.size(), maxLabelBytes, fmt::format("bytes in the action {:?}", action));
  };
  if (units.cellSize <= 0) throw Error("the controls' grid needs a cell size above zero");
  requireAtMost(bindings.size(), keyCount, "key bindings");
  requireAtMost(mostLag, maxLagTicks, "ticks of the past to keep");
  for (const Binding& binding : bindings) {
    requireShort(binding.action);
    if (binding.pad && !isOnPad(*binding.pad)) {
      throw Error(fmt::format("Key::{} is no gamepad's button: give it as the key or the alternate",
                              nameOf(*binding.pad)));
    }
  }
  for (const PadStick stick : padSticks) requireShort(sticks[stick]);
  if (!line) return;
  requireShort(line->action);
  if (line->mostBytes == 0 || line->mostBytes > TypedLine::capacity) {
    throw Error(fmt::format("a typed line of {} bytes is out of range: use 1 to {}",
                            line->mostBytes, TypedLine::capacity));
  }
  if (keys().has(line->key)) {
    throw Error(
        fmt::format("Key::{} is bound, and also opens the typed line: give the line another",
                    nameOf(line->key)));
  }
}

}  // namespace tickwire
