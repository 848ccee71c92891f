#pragma once

#include <memory>
#include <optional>

#include "app/screens/NetworkMeter.hpp"
#include "app/screens/People.hpp"
#include "app/screens/StageView.hpp"

namespace tickwire::viewer {

/// A match on a server. All that it draws, and the controls, come from there.
class NetworkScreen : public Screen {
 public:
  NetworkScreen(Shell& shell, const Address& address, const ClientOptions& options)
      : shell_(shell),
        connection_(shell.host().connect(address, options)),
        hasMenu_(shell.isRunning()) {}

  int rows() const override { return player_ ? player_->rows() : 1; }
  std::string title() const override;
  Status status() const override;
  Panel help() const override;
  Panel figures() const override { return meter_.panel(); }
  const Controls* controls() const override {
    return stage_ && client().seat() ? &stage_->controls : nullptr;
  }
  void handle(const Event& event) override;
  bool repeats(KeyCode key) const override { return !player_ || player_->repeats(key); }
  bool wants(Key key) const override { return player_ && player_->wants(key); }
  bool dismiss() override { return player_ && player_->dismiss(); }
  void advance(Seconds elapsed) override;
  bool looksTheSame() const override { return wasLive_ && isLive() && view_->looksTheSame(); }
  void draw() override;
  /// Inputs and acknowledgements do not wait for the next picture.
  bool needsPolling() const override { return true; }
  void poll() override { connection_->poll(player_ ? (*player_)[0] : idle_); }
  bool isOver() const override;
  /// Throws Failure if the connection was refused or lost.
  void close() override;

  /// Null until it has joined.
  const Client* joined() const { return stage_ ? &client() : nullptr; }
  /// Whether it has joined, and every other seat is empty.
  bool isWaiting() const;

 private:
  /// Only once there is a stage.
  Client& client() const { return *connection_->client(); }
  void adoptStage();
  void followFrame();
  /// Whether the match shows, with no notice over it.
  bool isLive() const { return hasFrame_ && connection_->phase() == Client::Phase::joined; }

  Shell& shell_;
  std::unique_ptr<Connection> connection_;
  /// A menu can tell of a refusal itself, so with one behind it the screen does not linger on that.
  bool hasMenu_;
  std::shared_ptr<const Stage> stage_;
  std::optional<StageView> view_;
  /// None while it has no seat.
  std::optional<People> player_;
  InputMapper idle_;
  NetworkMeter meter_;
  Seconds closedFor_{};
  bool hasFrame_ = false;
  /// In the last picture.
  bool wasLive_ = false;
  bool hasComplained_ = false;
};

}  // namespace tickwire::viewer
