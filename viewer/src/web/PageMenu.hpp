#pragma once

#include "app/Host.hpp"
#include "app/Screen.hpp"
#include "app/screens/RoomQuestion.hpp"

namespace tickwire::web {

/// The lowest screen. It stands for the page's menu, which is not drawn, and fetches its rooms.
class PageMenu : public viewer::Screen {
 public:
  /// The script is told "rooms", or else "noRooms" with the reason.
  void ask(viewer::Host& host, const Address& address, const ClientOptions& options);
  void stopAsking() { question_.reset(); }

  std::string title() const override { return {}; }
  viewer::Status status() const override { return {}; }
  viewer::Panel help() const override { return {}; }
  void resume(const std::optional<std::string>& trouble) override;
  void handle(const viewer::Event& /*event*/) override {}
  void advance(viewer::Seconds /*elapsed*/) override {}
  void draw() override {}
  bool isStill() const override { return true; }
  void poll() override;

 private:
  std::optional<viewer::RoomQuestion> question_;
};

}  // namespace tickwire::web
