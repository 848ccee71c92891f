#pragma once

#include "app/Device.hpp"
#include "picture/Event.hpp"
#include "web/Script.hpp"
#include "web/WebSurface.hpp"

namespace tickwire::web {

/// The page, as screens see it. Their words become its text, which reflows and can be read aloud.
class WebDevice : public viewer::Device, viewer::Captions {
 public:
  WebSurface& surface() override { return surface_; }
  Captions* ownCaptions() override { return this; }
  void present(const std::string& title) override;
  void setFullScreen(viewer::FullScreen wish) override;
  /// The browser pastes into the page's fields by itself.
  std::string clipboard() override { return {}; }
  void setClipboard(const std::string& /*text*/) override {}
  bool askForLine() override;
  const viewer::Keycaps& keycaps() override { return keycaps_; }
  /// A browser tells what is printed on a key only as it is pressed.
  void setKeycap(viewer::KeyCode code, char32_t letter);

  std::unique_ptr<viewer::Speaker> speakerFor(std::span<const Clip> clips) override;
  std::unique_ptr<viewer::Melody> playMusic(const MusicTrack& track, double seconds) override;
  void setMuted(bool muted) override { tell("muted", muted); }

 private:
  void status(const viewer::Status& status, std::span<const std::string> keys) override;
  void notice(std::string_view headline, std::string_view detail) override;
  int panel(const viewer::Panel& panel, const viewer::PanelStyle& style) override;

  WebSurface surface_;
  viewer::Keycaps keycaps_;
  Bulletin bulletin_;
  /// Of the picture that is being made.
  Value notice_;
  Value::List panels_;
  std::uint32_t clips_ = 0;
};

}  // namespace tickwire::web
