#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include <tickwire/sim/GameEngine.hpp>

namespace tickwire {

/// What a fault's report calls this part of a tick.
inline constexpr std::string_view controlPart = "the control code";

/// Runs the input components: finds each sprite's Input and hands it to the control code.
class GameEngine::InputVisitor : public Visitor {
 public:
  InputVisitor(std::vector<Control> controls, Bot bot)
      : controls_(std::move(controls)), bot_(std::move(bot)) {}

  void visitBatch(World& world, const Batch& batch) const override;

 private:
  Input decide(const World& world, SpriteId id) const;
  /// What the controls spawn and sound then belongs to the seat.
  void controlFor(World& world, SpriteId id, Seat seat) const;
  void control(World& world, SpriteId id, const Input& input) const;

  std::vector<Control> controls_;
  Bot bot_;
};

}  // namespace tickwire
