#pragma once

#include <optional>

#include <tickwire/protocol/Interpolator.hpp>

#include "app/Widgets.hpp"
#include "app/replay/Export.hpp"
#include "app/replay/Timeline.hpp"
#include "app/screens/StageView.hpp"

namespace tickwire::viewer {

/// Plays a recording, showing all of it, or what one seat saw.
class ReplayScreen : public Screen {
 public:
  static constexpr int bars = 2;

  ReplayScreen(Shell& shell, OpenReplay replay);

  /// Throws unless the replay has that tick.
  void pauseAt(Tick tick);
  Playhead& playhead() { return playhead_; }
  const Vantage& vantage() const { return vantage_; }
  void watchFrom(Vantage vantage);

  int rows() const override { return bars; }
  std::string title() const override { return name_; }
  Status status() const override;
  Panel help() const override;
  void handle(const Event& event) override;
  bool repeats(KeyCode key) const override;
  bool dismiss() override;
  void advance(Seconds elapsed) override;
  void draw() override;
  bool isStill() const override { return !playhead_.isPlaying() && !export_; }

 private:
  enum class Showing { nothing, game, sprite };

  void press(const KeyDown& key);
  void show(Showing panel);
  void inspect(Vec2i pixel);
  void mark(Tick first, Tick last) {
    if (makeAlbum_) marked_ = {first, last};
  }
  void startExport();
  void continueExport();
  void report(const Error& error);

  const Frame& frame();
  void outlineSprite(const Frame& shown);
  Panel panel();

  Window& window_;
  Captions& captions_;
  Host& host_;
  Device& device_;
  std::string name_;
  ReplayReader replay_;
  Vantage vantage_;
  StageView view_;
  Playhead playhead_;
  Timeline timeline_;
  Interpolator frames_;
  /// frames_ holds this tick and the next.
  std::optional<Tick> gliding_;
  bool isHeard_ = false;

  Showing showing_ = Showing::nothing;
  SpriteId sprite_;
  PanelStyle panelStyle_;

  AlbumMaker makeAlbum_;
  std::optional<TickRange> marked_;
  std::optional<Export> export_;
  /// Replaces the status until the next key or click.
  std::optional<Status> news_;
};

}  // namespace tickwire::viewer
