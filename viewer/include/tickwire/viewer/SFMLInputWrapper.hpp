#pragma once

#include <optional>
#include <set>

#include <SFML/Window/Event.hpp>

#include <tickwire/sim/Input.hpp>
#include <tickwire/viewer/Letterbox.hpp>

namespace tickwire {

/// Which of a binding's keys are a player's. Two players at one keyboard take a half each; a key
/// with no alternate, and the mouse, are in both halves.
enum class Keyboard { whole, firstHalf, secondHalf };

/// Makes one seat's input from window events, so that even the quickest tap counts.
///
///     SFMLInputWrapper input{stage.controls};
///     for (sf::Event event; window.pollEvent(event);) input.handle(event, renderer.letterbox());
///     match.setInput(seat, input.take());
class SFMLInputWrapper : public AbstractInputWrapper {
 public:
  explicit SFMLInputWrapper(Controls controls, Keyboard part = Keyboard::whole)
      : controls_(std::move(controls)), part_(part) {}

  /// Losing the focus releases every key. A click outside the world is ignored.
  void handle(const sf::Event& event, const Letterbox& letterbox);
  /// Call it after each picture: as the camera moves, a still mouse points at another place.
  void follow(const Letterbox& letterbox);
  /// Points are in the Controls' units, rounded to 1/16 so that recordings stay small.
  Input take() override { return controls_.filter(queue_.take()); }

 private:
  void updateKeys();
  Vec2 toUnits(Vec2 worldPoint) const;

  Controls controls_;
  Keyboard part_;
  std::set<sf::Keyboard::Key> down_;
  Keys buttons_;
  std::optional<sf::Vector2i> mouse_;
  InputQueue queue_;
};

}  // namespace tickwire
