#pragma once

#include <optional>
#include <vector>

#include <tickwire/protocol/Interpolator.hpp>
#include <tickwire/protocol/Recorder.hpp>
#include <tickwire/sim/Match.hpp>
#include <tickwire/viewer/SFMLInputWrapper.hpp>
#include <tickwire/viewer/SFMLRenderer.hpp>

#include "sound/Speaker.hpp"
#include "window/Widgets.hpp"

namespace tickwire::viewer {

/// A match in this process. The people at the keyboard have the first seats, and bots the rest.
class LocalScreen : public Screen {
 public:
  static constexpr int rows = 1;

  /// `match` has at least as many seats as `people`, who are at most two.
  LocalScreen(Window& window, Match match, std::uint32_t people);

  /// Call it before the first tick. If the game crashes, at most a second is lost.
  void recordTo(ReplaySink sink) {
    recorder_.emplace(match_, std::move(sink), RecorderOptions{.live = true});
  }

  std::string title() const override { return match_.game().name; }
  void handle(const sf::Event& event) override;
  void advance(Seconds elapsed) override;
  void draw() override;
  void close() override;

 private:
  void step();
  void keepFrame();
  Status status() const;

  Window& window_;
  Match match_;
  SFMLRenderer renderer_;
  Speaker speaker_;
  /// By seat.
  std::vector<SFMLInputWrapper> people_;
  Audience audience_ = Audience::nobody;
  Interpolator frames_;
  /// Ticks that have passed on the clock and not yet in the match.
  double owed_ = 0;
  std::optional<Recorder> recorder_;
};

}  // namespace tickwire::viewer
