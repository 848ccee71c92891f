#pragma once

#include <memory>

#include "app/Shell.hpp"
#include "app/screens/Jukebox.hpp"
#include "picture/Painter.hpp"

namespace tickwire::viewer {

/// A match as it is seen in the window's scene, and heard.
class StageView {
 public:
  StageView(Shell& shell, const Stage& stage);

  /// Plays the frame's sounds, and keeps it for `draw`.
  void follow(const Frame& frame, bool isHeard = true, const Pointing& pointing = {});
  /// Whether `draw` would repeat its last picture.
  bool looksTheSame() const { return isDrawn_ && painter_.holdsAt(frame_.table.tick); }
  void draw();

  Viewport viewport() const { return painter_.viewport(); }
  Soundtrack& soundtrack() { return soundtrack_; }
  Jukebox& jukebox() { return jukebox_; }
  Painter& painter() { return painter_; }

 private:
  Window& window_;
  Painter painter_;
  Soundtrack soundtrack_;
  std::unique_ptr<Speaker> speaker_;
  Jukebox jukebox_;
  Frame frame_;
  Pointing pointing_;
  bool isDrawn_ = false;
};

}  // namespace tickwire::viewer
