#pragma once

#include <filesystem>

#include <SFML/Graphics/RenderTexture.hpp>

#include <tickwire/protocol/Recorder.hpp>
#include <tickwire/viewer/SFMLRenderer.hpp>

#include "replay/Playhead.hpp"

namespace tickwire::viewer {

/// Where pictures of a replay go: FOLDER/STEM-000123.png for tick 123.
struct ExportTarget {
  std::filesystem::path folder{};
  std::string stem{};
  IfExists ifExists = IfExists::refuse;

  std::filesystem::path fileOf(Tick tick) const;
};

/// Writes ticks of a replay as PNG files, one at a time so that a window can stay alive.
///
///     for (Export job{replay, ticks, target, {800, 600}}; !job.isDone();) job.writeNext();
class Export {
 public:
  /// The pictures have the world's shape, and are as large as fits `size`. It needs a Display.
  /// Throws, having written nothing, if one of the files exists and may not be overwritten.
  Export(ReplayReader& replay, TickRange ticks, ExportTarget target, sf::Vector2i size);

  TickRange ticks() const { return ticks_; }
  std::int64_t written() const { return next_ - ticks_.first; }
  bool isDone() const { return next_ > ticks_.last; }
  /// Returns the file. Throws if it cannot be written.
  std::filesystem::path writeNext();

 private:
  ReplayReader& replay_;
  TickRange ticks_;
  Tick next_;
  ExportTarget target_;
  sf::RenderTexture picture_;
  SFMLRenderer renderer_;
};

}  // namespace tickwire::viewer
