#pragma once

#include <memory>
#include <optional>

#include <tickwire/viewer/SFMLInputWrapper.hpp>

#include "screens/Connection.hpp"
#include "screens/NetworkMeter.hpp"
#include "screens/StageView.hpp"
#include "window/Screen.hpp"

namespace tickwire::viewer {

/// A match on a server. All that it draws, and the controls, come from there.
class NetworkScreen : public Screen {
 public:
  /// A menu can tell of a refusal itself, so with one behind it the screen does not linger on that.
  NetworkScreen(Window& window, Connection connection, bool hasMenu)
      : window_(window), connection_(std::move(connection)), hasMenu_(hasMenu) {}

  std::string title() const override;
  Status status() const override;
  Panel help() const override;
  Panel figures() const override { return meter_.panel(); }
  void handle(const sf::Event& event) override;
  void advance(Seconds elapsed) override;
  void draw() override;
  void idle(Clock::time_point until) override;
  bool isOver() const override;
  /// Throws Failure if the connection was refused or lost.
  void close() override;

 private:
  /// Only once there is a stage.
  Client& client() const { return *connection_.client(); }
  void adoptStage();

  Window& window_;
  Connection connection_;
  bool hasMenu_;
  std::shared_ptr<const Stage> stage_;
  std::optional<StageView> view_;
  SFMLInputWrapper input_{Controls{}};
  NetworkMeter meter_;
  Seconds closedFor_{};
};

}  // namespace tickwire::viewer
