#pragma once

#include <optional>
#include <vector>

#include <tickwire/protocol/Interpolator.hpp>
#include <tickwire/protocol/Recorder.hpp>
#include <tickwire/protocol/RoomList.hpp>
#include <tickwire/sim/Match.hpp>

#include "app/screens/People.hpp"
#include "app/screens/StageView.hpp"

namespace tickwire::viewer {

/// A match in this process. The people at the keyboard have the first seats, and bots the rest.
class LocalScreen : public Screen {
 public:
  /// `match` has at least as many seats as `people`, who are at most two.
  LocalScreen(Shell& shell, Match match, std::uint32_t people);

  /// Call it before the first tick. If the game crashes, at most a second is lost.
  void recordTo(ReplaySink sink) {
    recorder_.emplace(match_, std::move(sink), RecorderOptions{.live = true});
  }

  int rows() const override { return people_.rows(); }
  std::string title() const override { return match_.game().name; }
  Status status() const override;
  Panel help() const override;
  const Controls* controls() const override {
    return people_.size() == 0 ? nullptr : &match_.stage().controls;
  }
  void handle(const Event& event) override { people_.handle(event, view_.viewport()); }
  bool repeats(KeyCode key) const override { return people_.repeats(key); }
  bool wants(Key key) const override { return people_.wants(key); }
  bool dismiss() override { return people_.dismiss(); }
  void advance(Seconds elapsed) override;
  bool looksTheSame() const override { return view_.looksTheSame(); }
  void draw() override;
  void close() override;

 private:
  void step();
  void keepFrame();
  Roster roster() const;

  Host& host_;
  Match match_;
  StageView view_;
  /// By seat.
  People people_;
  Audience audience_ = Audience::nobody;
  Interpolator frames_;
  /// Ticks that have passed on the clock and not yet in the match.
  double owed_ = 0;
  std::optional<Recorder> recorder_;
};

}  // namespace tickwire::viewer
