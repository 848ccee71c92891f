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
  /// In the layout that is in use now.
  virtual const Keycaps& keycaps() = 0;

  /// If nothing can be heard here, it is silent.
  virtual std::unique_ptr<Speaker> speakerFor(std::span<const Clip> clips) = 0;
  /// For every speaker, also those yet to be made.
  virtual void setMuted(bool muted) = 0;
};

}  // namespace tickwire::viewer
