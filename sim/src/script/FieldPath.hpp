#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include <tickwire/sim/Table.hpp>

namespace tickwire::script {

/// A word of the state, found by name.
struct FieldPath {
  FieldKind kind{};
  /// Throws if the sprite or its component is not there at that tick.
  std::function<Word(const Table&)> read;
};

/// Reads "Pong.pause", "sprite[3].angle", "Ball.position.x", "Paddle[1].seat.index", or a sprite's
/// field by way of a SpriteId in the state: "Pong.ball.position.x". Throws if there is none.
FieldPath findField(std::string_view path, const Schema& schema);

/// The column that says who is in a group. Every sprite is in the group "sprite".
std::size_t findGroup(std::string_view name, const Schema& schema);
std::vector<std::size_t> rowsOf(std::size_t group, const Table& table);

}  // namespace tickwire::script
