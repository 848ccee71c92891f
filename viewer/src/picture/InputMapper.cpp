#include "picture/InputMapper.hpp"

#include <algorithm>
#include <cmath>

namespace tickwire::viewer {
namespace {

Fixed toSixteenths(Fixed value) {
  constexpr std::int64_t step = Fixed::rawOne / 16;
  return Fixed::saturate((value.raw() + step / 2) & ~(step - 1));
}

/// A stick at rest may be tilted by this much.
constexpr float deadZone = 0.2F;
/// A stick that stands for the D-pad presses it from here on.
constexpr float pressingTilt = 0.45F;

Keys keysOf(const Keymap::Sources& sources, OwnKeys own) {
  const auto& [main, alternate, pad] = sources;
  const bool isSplit = main && alternate;
  Keys keys;
  if (main && (!isSplit || own != OwnKeys::alternate)) keys.set(*main);
  if (alternate && (!isSplit || own != OwnKeys::main)) keys.set(*alternate);
  if (pad) keys.set(*pad);
  return keys;
}

/// From nothing at the dead zone's edge to all of it a little before the rim, which not every stick
/// reaches.
Vec2f withoutDrift(Vec2f way) {
  const float reach = std::hypot(way.x, way.y);
  if (!std::isfinite(reach) || reach <= deadZone) return {};
  return way * ((reach - deadZone) / (0.95F - deadZone) / reach);
}

Fixed toTilt(float share) {
  return Fixed::saturate(std::llround(std::clamp(share, -1.F, 1.F) * Fixed::rawOne));
}

}  // namespace

void InputMapper::handle(const Event& event, const Viewport& viewport) {
  if (const auto* move = std::get_if<MouseMoved>(&event)) {
    mouse_ = move->pixel;
    return follow(viewport);
  }
  if (const auto* thumb = std::get_if<Aimed>(&event)) return aim(thumb->direction, viewport);
  if (const auto* button = std::get_if<Pushed>(&event)) pushed_.set(button->key, button->isDown);
  if (const auto* thumb = std::get_if<Tilted>(&event)) thumbs_[thumb->stick] = thumb->way;
  if (const auto* pad = std::get_if<PadState>(&event)) takePad(*pad, viewport);
  if (const auto* said = std::get_if<Said>(&event)) queue_.say(said->line);
  if (const auto* key = std::get_if<KeyDown>(&event)) down_.insert(key->code);
  if (const auto* key = std::get_if<KeyUp>(&event)) down_.erase(key->code);
  if (const auto* mouse = std::get_if<MouseDown>(&event)) click(*mouse, viewport);
  if (const auto* mouse = std::get_if<MouseUp>(&event)) {
    if (const auto button = keyOf(mouse->button)) buttons_.set(*button, false);
  }
  if (isAny<FocusLost>(event)) {
    down_.clear();
    buttons_ = pushed_ = {};
    pads_ = {};
    thumbs_ = {};
  }
  updateKeys();
}

void InputMapper::click(const MouseDown& mouse, const Viewport& viewport) {
  const std::optional<Key> button = keyOf(mouse.button);
  if (!button || !viewport.pixels().contains(mouse.pixel)) return;
  mouse_ = mouse.pixel;
  follow(viewport);
  buttons_.set(*button);
  if (button != Key::MouseLeft) return;
  const auto placeIn = [&](const Viewport& each) { return toUnits(each.toWorld(mouse.pixel)); };
  const std::optional<Viewport> screen = viewport.withoutCamera();
  queue_.click(placeIn(viewport), screen ? std::optional{placeIn(*screen)} : std::nullopt);
}

// So far off that the direction is nearly the same from anywhere on the screen.
void InputMapper::aim(Vec2f direction, const Viewport& viewport) {
  constexpr float reach = worldLimit / 2.F * Fixed::rawOne;
  const auto along = [](float share) { return Fixed::saturate(std::llround(share * reach)); };
  const Vec2 middle = viewport.toWorld(viewport.pixels().middle());
  mouse_.reset();
  queue_.point(toUnits(middle + Vec2{along(direction.x), along(direction.y)}));
}

void InputMapper::follow(const Viewport& viewport) {
  if (mouse_) queue_.point(toUnits(viewport.toWorld(*mouse_)));
}

// A stick that the game does not read stands for the D-pad or, on the right, for the mouse.
void InputMapper::takePad(const PadState& state, const Viewport& viewport) {
  const bool isOwn = own_ == OwnKeys::both || state.pad == (own_ == OwnKeys::main ? 1U : 0U);
  if (!isOwn || state.pad >= pads_.size()) return;
  PadState& pad = pads_[state.pad] = state;
  for (const PadStick stick : padSticks) pad.sticks[stick] = withoutDrift(state.sticks[stick]);
  const Controls& controls = keys_.controls();
  if (!controls.reads(PadStick::left)) {
    const auto [x, y] = pad.sticks.left;
    for (const auto& [key, tilt] :
         {std::pair{Key::PadUp, -y}, {Key::PadDown, y}, {Key::PadLeft, -x}, {Key::PadRight, x}}) {
      if (tilt > pressingTilt) pad.buttons.set(key);
    }
  }
  const Vec2f right = pad.sticks.right;
  if (!controls.reads(PadStick::right) && right != Vec2f{}) {
    aim(right * (1 / std::hypot(right.x, right.y)), viewport);
  }
}

Keys InputMapper::sourcesDown() const {
  Keys down = buttons_;
  for (const KeyCode code : down_) {
    if (const auto key = keyOf(code)) down.set(*key);
  }
  for (const PadState& pad : pads_) down = down | pad.buttons;
  return down;
}

// Several keys can stand for one of the game's, which stays down until the last of them is up.
void InputMapper::updateKeys() {
  const Keys down = sourcesDown();
  Keys held = pushed_;
  PerStick<Vec2f> ways = thumbs_;
  for (const Keymap::Row& row : keys_.rows()) {
    if (!(keysOf(row.sources, own_) & down).any()) continue;
    if (const auto* key = std::get_if<Key>(&row.effect)) held.set(*key);
    if (const auto* tilt = std::get_if<Keymap::Tilt>(&row.effect)) {
      ways[tilt->stick] = ways[tilt->stick] + Vec2f{tilt->way.x.toFloat(), tilt->way.y.toFloat()};
    }
  }
  for (const Binding& binding : keys_.controls().bindings) {
    if (held.has(binding.key)) {
      queue_.press(binding.key);
    } else {
      queue_.release(binding.key);
    }
  }
  for (const PadStick stick : padSticks) {
    for (const PadState& pad : pads_) ways[stick] = ways[stick] + pad.sticks[stick];
    queue_.tilt(stick, {toTilt(ways[stick].x), toTilt(ways[stick].y)});
  }
}

Vec2 InputMapper::toUnits(Vec2 worldPoint) const {
  const Vec2 point = keys_.controls().units.toGrid(worldPoint);
  return {toSixteenths(point.x), toSixteenths(point.y)};
}

}  // namespace tickwire::viewer
