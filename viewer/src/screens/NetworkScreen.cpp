#include "screens/NetworkScreen.hpp"

#include <fmt/core.h>

namespace tickwire::viewer {
namespace {

using Phase = Client::Phase;

/// Long enough to read why it closed. The same line is printed as the program ends.
constexpr Seconds farewell{3};
/// Inputs and acknowledgements do not wait for the next picture.
constexpr std::chrono::milliseconds pollPeriod{4};

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] -= 'a' - 'A';
  return text;
}

}  // namespace

std::string NetworkScreen::title() const { return stage_ ? client_->gameName() : "Connecting"; }

void NetworkScreen::handle(const sf::Event& event) {
  if (renderer_) input_.handle(event, renderer_->letterbox());
}

void NetworkScreen::advance(Seconds elapsed) {
  if (client_->phase() == Phase::closed) closedFor_ += elapsed;
  client_.poll(input_);
  adoptStage();
  for (const Result& result : client_->takeResults()) printLine(result.summary);
}

void NetworkScreen::adoptStage() {
  const std::shared_ptr<const Stage> stage = client_->stage();
  if (!stage || stage == stage_) return;
  // After a reconnection it is the same, and keys that are down should stay down.
  if (!stage_ || *stage != *stage_) {
    renderer_.emplace(window_.target(), *stage);
    speaker_.emplace(*stage);
    input_ = SFMLInputWrapper{stage->controls};
  }
  stage_ = stage;
}

void NetworkScreen::idle(Clock::time_point until) {
  while (Clock::now() + pollPeriod < until) {
    std::this_thread::sleep_for(pollPeriod);
    client_.poll(input_);
  }
  Screen::idle(until);
}

void NetworkScreen::draw() {
  const Frame* frame = renderer_ ? client_->frame() : nullptr;
  if (renderer_) renderer_->setArea(window_.scene());
  if (frame != nullptr) {
    renderer_->draw(*frame);
    speaker_->play(*frame);
    input_.follow(renderer_->letterbox());
  }
  if (client_->phase() == Phase::closed) {
    drawNotice(window_, stage_ ? "Disconnected" : "Could not join", capitalised(client_->status()));
  } else if (client_->phase() == Phase::reconnecting) {
    drawNotice(window_, "Reconnecting…", "The server has gone silent");
  } else if (frame == nullptr) {
    drawNotice(window_, "Connecting…", {});
  }
  drawStatus(window_, status());
}

Status NetworkScreen::status() const {
  if (client_->phase() == Phase::closed) return {.text = "Not connected", .isWarning = true};
  if (client_->phase() != Phase::joined || !stage_) {
    return {.text = capitalised(client_->status()), .isWarning = stage_ != nullptr};
  }
  const std::optional<Seat> seat = client_->seat();
  if (!seat) return {.text = fmt::format("Watching room {}", client_->room())};
  return {.text = fmt::format("Player {} in room {}", seat->index + 1, client_->room()),
          .hints = hintsFor(stage_->controls)};
}

bool NetworkScreen::isOver() const { return closedFor_ >= farewell; }

void NetworkScreen::close() {
  if (client_->phase() == Phase::closed) throw Failure(client_->status());
  client_->leave();
}

}  // namespace tickwire::viewer
