#include "sfml/SfmlSpeaker.hpp"

#include <cstdio>
#include <utility>

#include <fcntl.h>
#include <unistd.h>
#include <SFML/Audio/SoundStream.hpp>

#include "sfml/MusicProcess.hpp"
#include "sfml/Versions.hpp"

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

class SfmlMelody final : public Melody, sf::SoundStream {
 public:
  SfmlMelody(const MusicTrack& track, double seconds) : decoder_(track, seconds) {}
  SfmlMelody(const SfmlMelody&) = delete;
  SfmlMelody& operator=(const SfmlMelody&) = delete;
  ~SfmlMelody() override {
    decoder_.end();
    const Hush hush;
    stop();
  }

  void voice(Voicing voicing) override {
    if (std::exchange(voicing_, voicing) != voicing) applyVoicing();
    const std::optional<MusicProcess::Format> format = decoder_.takeFormat();
    if (!format) return;
    // SFML holds three of these, which at the highest pitch last 150 ms.
    samples_.resize(std::size_t{format->rate} / 5 * format->channels);
    const Hush hush;
    // Without a device, SFML 2 would start a thread that only complains.
    if (sf::SoundBuffer probe; !load(probe, Clip{"", format->rate, {0}})) return;
#if SFML_VERSION_MAJOR >= 3
    using Channel = sf::SoundChannel;
    initialize(format->channels, format->rate,
               format->channels == 1 ? std::vector{Channel::Mono}
                                     : std::vector{Channel::FrontLeft, Channel::FrontRight});
#else
    initialize(format->channels, format->rate);
#endif
    isPlaying_ = true;
    applyVoicing();
    play();
  }

 private:
  void applyVoicing() {
    if (!isPlaying_) return;
    setVolume(100 * voicing_.volume);
    setPitch(voicing_.pitch);
  }
  bool onGetData(Chunk& chunk) override {
    if (!decoder_.read(samples_)) return false;
    chunk = {samples_.data(), samples_.size()};
    return true;
  }
  /// It is never wound: a new one starts where the music should be.
  void onSeek(sf::Time /*place*/) override {}

  MusicProcess decoder_;
  std::vector<std::int16_t> samples_;
  Voicing voicing_;
  bool isPlaying_ = false;
};

}  // namespace

std::unique_ptr<Melody> streamMusic(const MusicTrack& track, double seconds) {
  const Hush hush;
  return std::make_unique<SfmlMelody>(track, seconds);
}

SfmlSpeaker::SfmlSpeaker(std::span<const Clip> clips) {
  if (clips.empty()) return;
  const Hush hush;
  for (const Clip& clip : clips) {
    if (!load(clips_.emplace_back(), clip)) return;
  }
  while (voices_.size() < voiceCount) voices_.emplace_back(clips_.front());
}

void SfmlSpeaker::play(Cue cue) {
  if (voices_.empty()) return;
  sf::Sound& voice = voices_[nextVoice_++ % voiceCount];
  voice.setBuffer(clips_.at(cue.clip));
  voice.setPosition({cue.side, 0, -0.8F});
  voice.setVolume(100 * cue.voicing.volume);
  voice.setPitch(cue.voicing.pitch);
  voice.play();
}

}  // namespace tickwire::viewer
