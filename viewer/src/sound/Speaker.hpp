#pragma once

#include <deque>

#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>

#include <tickwire/sim/Frame.hpp>
#include <tickwire/sim/Stage.hpp>

namespace tickwire::viewer {

/// Plays the sounds in the frames that are shown. It opens no device for a stage without sounds.
class Speaker {
 public:
  explicit Speaker(const Stage& stage);

  void play(const Frame& frame);
  /// For every speaker, also those yet to be made.
  static void setMuted(bool muted);

 private:
  Box screen_;
  SoundPicker picker_;
  std::deque<sf::SoundBuffer> clips_;
  std::deque<sf::Sound> voices_;
  std::size_t nextVoice_ = 0;
};

}  // namespace tickwire::viewer
