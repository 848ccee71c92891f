#include "app/screens/StageView.hpp"

namespace tickwire::viewer {

StageView::StageView(Shell& shell, const Stage& stage)
    : window_(shell.window()),
      painter_(window_.canvas(), stage),
      soundtrack_(stage),
      speaker_(shell.device().speakerFor(stage.sounds)),
      jukebox_(shell.device(), stage) {
  painter_.setArea(window_.scene());
}

void StageView::follow(const Frame& frame, bool isHeard, const Pointing& pointing) {
  frame_.table.tick = frame.table.tick;
  if (frame != frame_ || pointing != pointing_) {
    frame_ = frame;
    pointing_ = pointing;
    isDrawn_ = false;
  }
  if (!isHeard) return jukebox_.stop();
  jukebox_.follow(frame);
  for (const Cue cue : soundtrack_.cuesOf(frame)) speaker_->play(cue);
}

void StageView::draw() {
  painter_.setArea(window_.scene());
  painter_.draw(frame_, pointing_);
  isDrawn_ = true;
}

}  // namespace tickwire::viewer
