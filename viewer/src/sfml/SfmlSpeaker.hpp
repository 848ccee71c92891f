#pragma once

#include <deque>

#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>

#include "app/Device.hpp"

namespace tickwire::viewer {

/// It opens no device if there are no clips.
class SfmlSpeaker final : public Speaker {
 public:
  explicit SfmlSpeaker(std::span<const Clip> clips);

  void play(Cue cue) override;

 private:
  std::deque<sf::SoundBuffer> clips_;
  /// Empty if there is no device.
  std::deque<sf::Sound> voices_;
  std::size_t nextVoice_ = 0;
};

/// As Device::playMusic.
std::unique_ptr<Melody> streamMusic(const MusicTrack& track, double seconds);

}  // namespace tickwire::viewer
