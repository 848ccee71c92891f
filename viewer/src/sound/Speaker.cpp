#include "sound/Speaker.hpp"

#include <algorithm>
#include <cstdio>

#include <fcntl.h>
#include <unistd.h>
#include <SFML/Audio/Listener.hpp>

namespace tickwire::viewer {
namespace {

constexpr std::size_t voiceCount = 16;

/// Discards stderr while it lives. Looking for a device, the sound libraries fill pages there.
class Hush {
 public:
  Hush() : original_(dup(STDERR_FILENO)) {
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
  }
  Hush(const Hush&) = delete;
  Hush& operator=(const Hush&) = delete;
  ~Hush() {
    std::fflush(stderr);
    dup2(original_, STDERR_FILENO);
    close(original_);
  }

 private:
  int original_;
};

}  // namespace

Speaker::Speaker(const Stage& stage) : screen_{{}, stage.size} {
  if (stage.sounds.empty()) return;
  const Hush hush;
  for (const Clip& clip : stage.sounds) {
    if (clips_.emplace_back().loadFromSamples(clip.samples().data(), clip.samples().size(), 1,
                                              clip.rate()))
      continue;
    // There is no device.
    clips_.clear();
    return;
  }
  voices_.resize(voiceCount);
}

void Speaker::setMuted(bool muted) { sf::Listener::setGlobalVolume(muted ? 0 : 100); }

void Speaker::play(const Frame& frame) {
  if (clips_.empty()) return;
  for (const Echo& echo : picker_.fresh(frame)) {
    const std::size_t clip = static_cast<std::size_t>(echo.sound) - 1;
    if (clip >= clips_.size()) continue;
    const Box view = frame.camera().value_or(screen_);
    const Fixed side = echo.place ? (echo.place->x - view.center().x) / view.size().x : 0;
    sf::Sound& voice = voices_[nextVoice_++ % voiceCount];
    voice.setBuffer(clips_[clip]);
    voice.setPosition(clamp(side, -0.5, 0.5).toFloat(), 0, -0.8F);
    voice.play();
  }
}

}  // namespace tickwire::viewer
