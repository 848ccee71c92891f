#pragma once

#include <optional>
#include <set>

#include <tickwire/sim/Input.hpp>

#include "picture/Event.hpp"
#include "picture/Viewport.hpp"

namespace tickwire::viewer {

/// Which of a binding's two keys are a player's. A key with no alternate, and the mouse, are
/// everyone's.
enum class OwnKeys { both, alternate, main };

/// Makes one seat's input from events, so that even the quickest tap counts.
class InputMapper : public AbstractInputWrapper {
 public:
  explicit InputMapper(Controls controls = {}, OwnKeys own = OwnKeys::both)
      : controls_(std::move(controls)), own_(own) {}

  /// Losing the focus releases every key. A click outside the world is ignored.
  void handle(const Event& event, const Viewport& viewport);
  /// Call it after each picture: as the camera moves, a still mouse points at another place.
  void follow(const Viewport& viewport);
  /// Points are in the Controls' units, rounded to 1/16 so that recordings stay small.
  Input take() override { return controls_.filter(queue_.take()); }

 private:
  void click(const MouseDown& mouse, const Viewport& viewport);
  void aim(Vec2f direction, const Viewport& viewport);
  void updateKeys();
  Vec2 toUnits(Vec2 worldPoint) const;

  Controls controls_;
  OwnKeys own_;
  std::set<KeyCode> down_;
  Keys buttons_;
  std::optional<Vec2i> mouse_;
  InputQueue queue_;
};

}  // namespace tickwire::viewer
