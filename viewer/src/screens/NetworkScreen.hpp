#pragma once

#include <memory>
#include <optional>

#include <tickwire/protocol/UdpClient.hpp>
#include <tickwire/viewer/SFMLInputWrapper.hpp>
#include <tickwire/viewer/SFMLRenderer.hpp>

#include "sound/Speaker.hpp"
#include "window/Widgets.hpp"

namespace tickwire::viewer {

/// A match on a server. All that it draws, and the controls, come from there.
class NetworkScreen : public Screen {
 public:
  static constexpr int rows = 1;

  NetworkScreen(Window& window, UdpClient client) : window_(window), client_(std::move(client)) {}

  std::string title() const override;
  void handle(const sf::Event& event) override;
  void advance(Seconds elapsed) override;
  void draw() override;
  void idle(Clock::time_point until) override;
  bool isOver() const override;
  /// Throws Failure if the connection was refused or lost.
  void close() override;

 private:
  void adoptStage();
  Status status() const;

  Window& window_;
  UdpClient client_;
  std::shared_ptr<const Stage> stage_;
  std::optional<SFMLRenderer> renderer_;
  std::optional<Speaker> speaker_;
  SFMLInputWrapper input_{Controls{}};
  Seconds closedFor_{};
};

}  // namespace tickwire::viewer
