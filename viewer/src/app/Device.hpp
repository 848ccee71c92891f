#pragma once

#include <memory>
#include <span>
#include <string>

#include "app/Captions.hpp"
#include "picture/Keycaps.hpp"
#include "picture/Soundtrack.hpp"
#include "picture/Surface.hpp"

namespace tickwire::viewer {

enum class FullScreen { off, on, toggle };

/// Plays one stage's sounds.
class Speaker {
 public:
  virtual ~Speaker() = default;
  virtual void play(Cue cue) = 0;
};

/// A track that loops for as long as this lasts.
class Melody {
 public:
  virtual ~Melody() = default;
  /// Called for each picture. It is silent until the first call.
  virtual void voice(Voicing voicing) = 0;
};

/// What screens are seen and heard on.
class Device {
 public:
  virtual ~Device() = default;

  virtual Surface& surface() = 0;
  /// A page sets words, and a timeline, around its picture. With none, they are drawn in bars.
  virtual Captions* ownCaptions() { return nullptr; }
  /// Shows what has been drawn.
  virtual void present(const std::string& title) = 0;
  virtual void setFullScreen(FullScreen wish) = 0;
  /// In UTF-8.
  virtual std::string clipboard() = 0;
  virtual void setClipboard(const std::string& text) = 0;
  /// Opens a field of the device's own, which ends in a Said. False if it has none.
  virtual bool askForLine() { return false; }
  /// In the layout that is in use now.
  virtual const Keycaps& keycaps() = 0;

  /// If nothing can be heard here, it is silent.
  virtual std::unique_ptr<Speaker> speakerFor(std::span<const Clip> clips) = 0;
  /// Starts where the track would be after so many seconds, and does not wait for it to load. A
  /// track that is not readable is silent.
  virtual std::unique_ptr<Melody> playMusic(const MusicTrack& track, double seconds) = 0;
  /// For every speaker and melody, also those yet to be made.
  virtual void setMuted(bool muted) = 0;
};

}  // namespace tickwire::viewer
