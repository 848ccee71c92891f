#pragma once

#include <functional>
#include <memory>
#include <string>

#include <tickwire/protocol/Replay.hpp>

#include "app/replay/Playhead.hpp"
#include "app/replay/Vantage.hpp"

namespace tickwire::viewer {

/// Where pictures of a replay go.
class Album {
 public:
  virtual ~Album() = default;

  /// Where its user will find it.
  virtual std::string place() const = 0;
  /// Returns the picture's name. Throws if it cannot be kept.
  virtual std::string add(Tick tick, const Frame& frame) = 0;
};

/// For pictures of those ticks, in the world's shape and as large as fits `size`. Throws, having
/// written nothing, if one of them exists and may not be overwritten.
using AlbumMaker = std::function<std::unique_ptr<Album>(const Stage&, TickRange, Vec2i size)>;

/// Puts ticks of a replay in an album, one at a time so that a window can stay alive.
///
///     for (Export job{replay, ticks, makeAlbum, {800, 600}}; !job.isDone();) job.writeNext();
class Export {
 public:
  Export(ReplayReader& replay, TickRange ticks, const AlbumMaker& makeAlbum, Vec2i size,
         Vantage vantage = {})
      : replay_(replay),
        vantage_(std::move(vantage)),
        ticks_(ticks),
        next_(ticks.first),
        album_(makeAlbum(replay.header().stage, ticks, size)) {}

  TickRange ticks() const { return ticks_; }
  std::string place() const { return album_->place(); }
  std::int64_t written() const { return next_ - ticks_.first; }
  bool isDone() const { return next_ > ticks_.last; }
  /// As Album::add.
  std::string writeNext() {
    std::string name = album_->add(next_, vantage_.frameAt(replay_, next_));
    ++next_;
    return name;
  }

 private:
  ReplayReader& replay_;
  Vantage vantage_;
  TickRange ticks_;
  Tick next_;
  std::unique_ptr<Album> album_;
};

}  // namespace tickwire::viewer
