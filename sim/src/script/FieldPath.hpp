#pragma once

#include <functional>
#include <string_view>

#include "script/Moment.hpp"

namespace tickwire::script {

/// A number, or for the kind `text` a text.
struct FieldValue {
  Word number = 0;
  std::string text{};
};

/// A value of the state, found by name.
struct FieldPath {
  FieldKind kind{};
  /// Nothing if the sprite, its component or the value is not there. `whyNot`, unless null, then
  /// says so.
  std::function<std::optional<FieldValue>(Moment&, std::string* whyNot)> read;
  /// The number in its brackets. A state needs more sprites than that to have it.
  std::uint64_t place = 0;
};

/// Reads "Pong.pause", "sprite[3].angle", "Ball.position.x", "Paddle[1].seat.index", or a sprite's
/// field by way of a SpriteId in the state: "Pong.ball.position.x". Throws if there is none.
FieldPath findField(std::string_view path, const Schema& schema);

/// The part of the state that lists a group. Every sprite is in the group "sprite".
std::size_t findGroup(std::string_view name, const Schema& schema);

}  // namespace tickwire::script
