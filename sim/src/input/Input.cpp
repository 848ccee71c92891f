#include <tickwire/sim/Input.hpp>

#include <fmt/format.h>

#include <tickwire/sim/Error.hpp>

#include "Text.hpp"

namespace tickwire {
namespace {

// clang-format off
constexpr std::array<std::string_view, keyCount> keyNames{
    "Up", "Down", "Left", "Right", "Space", "Enter", "Tab", "Backspace", "Shift", "Control",
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "Num0", "Num1", "Num2", "Num3", "Num4", "Num5", "Num6", "Num7", "Num8", "Num9",
    "MouseLeft", "MouseRight", "MouseMiddle"};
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

void Clicks::push(Vec2 point) {
  if (size_ == capacity) throw Error(fmt::format("a tick holds at most {} clicks", capacity));
  points_[size_++] = point;
}

Input Input::clicking(Vec2 point) {
  Input input{.pointer = point};
  input.clicks.push(point);
  return input;
}

void InputQueue::press(Key key) {
  if (!held_.has(key)) queuePresses(Keys::of({key}));
  held_.set(key);
}

void InputQueue::click(Vec2 point) {
  pointer_ = point;
  if (clicks_.size() < backlog) clicks_.push_back(point);
}

void InputQueue::add(const Input& input) {
  queuePresses(input.pressed);
  for (const Vec2 point : input.clicks) click(point);
  held_ = input.held;
  pointer_ = input.pointer;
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
  Input input{.held = held_, .pointer = pointer_};
  if (!presses_.empty()) {
    input.pressed = presses_.front();
    presses_.erase(presses_.begin());
  }
  while (!clicks_.empty() && input.clicks.size() < Clicks::capacity) {
    input.clicks.push(clicks_.front());
    clicks_.erase(clicks_.begin());
  }
  return input;
}

Keys Controls::keys() const {
  Keys declared;
  for (const Binding& binding : bindings) declared.set(binding.key);
  return declared;
}

Input Controls::filter(const Input& input) const {
  const Keys declared = keys();
  Input kept{.held = input.held & declared, .pressed = input.pressed & declared};
  if (!clicks && !pointer) return kept;
  // A viewer may send any point, and a game's arithmetic on it must not overflow.
  const Fixed reach = (Fixed{worldLimit} / max(units.cellSize, 1)).floor();
  const auto tame = [reach](Fixed value) { return clamp(value, -reach, reach); };
  const auto near = [&](Vec2 point) { return Vec2{tame(point.x), tame(point.y)}; };
  if (pointer) kept.pointer = near(input.pointer);
  if (clicks) {
    for (const Vec2 click : input.clicks) kept.clicks.push(near(click));
  }
  return kept;
}

}  // namespace tickwire
