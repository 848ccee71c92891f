#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <tickwire/sim/Input.hpp>

#include "picture/Event.hpp"

namespace tickwire::viewer {

/// Nothing for a key that no game can have.
std::optional<Key> keyOf(KeyCode code);
std::optional<Key> keyOf(MouseButton button);

/// Which keys and buttons stand for each of a game's controls: the game's choice, until a player
/// changes it.
class Keymap {
 public:
  struct Tilt {
    PadStick stick{};
    Vec2 way{};
  };
  struct OpenLine {};
  enum Column : std::size_t { main, alternate, pad, columnCount };
  using Sources = std::array<std::optional<Key>, columnCount>;

  struct Row {
    /// One word, by which a player's choice is kept.
    std::string id;
    std::string action;
    std::variant<Key, Tilt, OpenLine> effect;
    Sources sources;
  };

  Keymap(Controls controls = {});

  const Controls& controls() const { return controls_; }
  /// The bindings, then four for each stick, then the typed line.
  const std::vector<Row>& rows() const { return rows_; }
  /// Whatever had that key gets the one that it replaces. False if it does not suit the column.
  bool assign(std::size_t row, Column column, std::optional<Key> key);
  void reset() { rows_ = standard_; }

  /// The rows that the player has changed, such as "Up K - PadA", one to a line.
  std::string changes() const;
  /// Takes what changes() gave. It passes over lines that do not fit, as the game may have changed.
  void apply(std::string_view changes);

 private:
  Controls controls_;
  std::vector<Row> standard_;
  std::vector<Row> rows_;
};

}  // namespace tickwire::viewer
