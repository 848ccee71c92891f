#pragma once

#include <memory>

#include "app/Shell.hpp"
#include "app/screens/Jukebox.hpp"
#include "picture/Painter.hpp"

namespace tickwire::viewer {

/// A match as it is seen in the window's scene, and heard.
class StageView {
 public:
  StageView(Shell& shell, const Stage& stage)
      : window_(shell.window()),
        painter_(window_.canvas(), stage),
        soundtrack_(stage),
        speaker_(shell.device().speakerFor(stage.sounds)),
        jukebox_(shell.device(), stage) {
    painter_.setArea(window_.scene());
  }

  void show(const Frame& frame, bool isHeard = true, const Pointing& pointing = {}) {
    painter_.setArea(window_.scene());
    painter_.draw(frame, pointing);
    if (!isHeard) return jukebox_.stop();
    jukebox_.follow(frame);
    for (const Cue cue : soundtrack_.cuesOf(frame)) speaker_->play(cue);
  }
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
};

}  // namespace tickwire::viewer
