#pragma once

#include <tickwire/viewer/SFMLRenderer.hpp>

#include "sound/Speaker.hpp"
#include "window/Window.hpp"

namespace tickwire::viewer {

/// A match as it is seen in the window's scene, and heard.
class StageView {
 public:
  StageView(Window& window, const Stage& stage)
      : window_(window), renderer_(window.target(), stage), speaker_(stage) {
    renderer_.setArea(window_.scene());
  }

  void show(const Frame& frame, bool isHeard = true) {
    renderer_.setArea(window_.scene());
    renderer_.draw(frame);
    if (isHeard) speaker_.play(frame);
  }
  Letterbox letterbox() const { return renderer_.letterbox(); }
  SFMLRenderer& renderer() { return renderer_; }

 private:
  Window& window_;
  SFMLRenderer renderer_;
  Speaker speaker_;
};

}  // namespace tickwire::viewer
