#pragma once

#include <optional>
#include <set>

#include <tickwire/sim/Input.hpp>

#include "picture/Keymap.hpp"
#include "picture/Viewport.hpp"

namespace tickwire::viewer {

/// Which of a binding's two keys are a player's. A key with no alternate, and the mouse, are
/// everyone's. With `alternate` goes the first gamepad, and with `main` the second.
enum class OwnKeys { both, alternate, main };

/// Makes one seat's input from events, so that even the quickest tap counts.
class InputMapper : public AbstractInputWrapper {
 public:
  explicit InputMapper(Keymap keys = {}, OwnKeys own = OwnKeys::both)
      : keys_(std::move(keys)), own_(own) {}

  /// For the same controls.
  void rebind(const Keymap& keys) { keys_ = keys; }

  /// Losing the focus releases every key. A click outside the world is ignored.
  void handle(const Event& event, const Viewport& viewport);
  /// Call it after each picture: as the camera moves, a still mouse points at another place.
  void follow(const Viewport& viewport);
  /// Points are in the Controls' units, rounded to 1/16 so that recordings stay small.
  Input take() override { return keys_.controls().filter(queue_.take()); }

 private:
  void click(const MouseDown& mouse, const Viewport& viewport);
  void aim(Vec2f direction, const Viewport& viewport);
  void updateKeys();
  void takePad(const PadState& state, const Viewport& viewport);
  /// Of the keyboard, the mouse and this player's gamepads.
  Keys sourcesDown() const;
  Vec2 toUnits(Vec2 worldPoint) const;

  Keymap keys_;
  OwnKeys own_;
  std::set<KeyCode> down_;
  Keys buttons_;
  std::array<PadState, PadState::mostPads> pads_;
  /// What thumbs hold on a screen: the game's own keys and sticks, whatever stands for them.
  Keys pushed_;
  PerStick<Vec2f> thumbs_;
  std::optional<Vec2i> mouse_;
  InputQueue queue_;
};

}  // namespace tickwire::viewer
