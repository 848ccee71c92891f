#pragma once

#include <optional>

#include <tickwire/protocol/Interpolator.hpp>

#include "replay/Export.hpp"
#include "replay/Timeline.hpp"
#include "sound/Speaker.hpp"
#include "window/Widgets.hpp"

namespace tickwire::viewer {

/// Plays a recording, showing all of it: also what only one seat could see.
class ReplayScreen : public Screen {
 public:
  static constexpr int rows = 2;

  /// `replay` must not need a game.
  ReplayScreen(Window& window, ReplayReader& replay, ExportTarget target);

  void pauseAt(Tick tick) { playhead_.step(tick - playhead_.tick()); }

  std::string title() const override { return target_.stem; }
  void handle(const sf::Event& event) override;
  void advance(Seconds elapsed) override;
  void draw() override;

 private:
  enum class Showing { nothing, help, game, sprite };

  void press(const sf::Event::KeyEvent& key);
  void show(Showing panel);
  void inspect(sf::Vector2i pixel);
  void mark(Tick first, Tick last) { marked_ = {first, last}; }
  void dismiss();
  void startExport();
  void continueExport();
  void report(const Error& error);

  const Frame& frame();
  void outlineSprite(const Frame& shown);
  Panel panel();
  Status status() const;

  Window& window_;
  ReplayReader& replay_;
  SFMLRenderer renderer_;
  Speaker speaker_;
  Playhead playhead_;
  Timeline timeline_;
  Interpolator frames_;
  /// frames_ holds this tick and the next.
  std::optional<Tick> gliding_;
  std::optional<sf::Keyboard::Key> held_;

  Showing showing_ = Showing::nothing;
  SpriteId sprite_;
  Align panelSide_ = Align::right;
  int firstLine_ = 0;

  ExportTarget target_;
  std::optional<TickRange> marked_;
  std::optional<Export> export_;
  /// Replaces the status until the next key or click.
  std::optional<Status> news_;
};

}  // namespace tickwire::viewer
