#include "screens/NetworkScreen.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "Text.hpp"
#include "screens/Legends.hpp"
#include "window/Widgets.hpp"

namespace tickwire::viewer {
namespace {

using Phase = Client::Phase;

/// Long enough to read why it closed, and to let go of the keys.
constexpr Seconds farewell{3};
/// Inputs and acknowledgements do not wait for the next picture.
constexpr std::chrono::milliseconds pollPeriod{4};

bool isAlone(const Roster& roster) {
  const auto free = std::ranges::count(roster, Occupant::nobody, &RosterEntry::occupant);
  return free > 0 && free + 1 == std::ssize(roster);
}

}  // namespace

std::string NetworkScreen::title() const { return stage_ ? client().gameName() : "Connecting"; }

void NetworkScreen::handle(const sf::Event& event) {
  if (view_) input_.handle(event, view_->letterbox());
}

void NetworkScreen::advance(Seconds elapsed) {
  if (connection_.phase() == Phase::closed) closedFor_ += elapsed;
  connection_.poll(input_);
  if (connection_.client() == nullptr) return;
  adoptStage();
  meter_.add(client().stats(), elapsed);
  for (const Result& result : client().takeResults()) printLine(result.summary);
}

void NetworkScreen::adoptStage() {
  const std::shared_ptr<const Stage> stage = client().stage();
  if (!stage || stage == stage_) return;
  // After a reconnection it is the same, and keys that are down should stay down.
  if (!stage_ || *stage != *stage_) {
    view_.emplace(window_, *stage);
    input_ = SFMLInputWrapper{stage->controls};
  }
  stage_ = stage;
}

void NetworkScreen::idle(Clock::time_point until) {
  while (Clock::now() + pollPeriod < until) {
    std::this_thread::sleep_for(pollPeriod);
    connection_.poll(input_);
  }
  Screen::idle(until);
}

void NetworkScreen::draw() {
  const Frame* frame = view_ ? client().frame() : nullptr;
  if (frame != nullptr) {
    view_->show(*frame);
    input_.follow(view_->letterbox());
  }
  const std::string detail = capitalised(connection_.status());
  if (connection_.phase() == Phase::closed) {
    drawNotice(window_, stage_ ? "Disconnected" : "Could not join", detail);
  } else if (connection_.phase() == Phase::reconnecting) {
    drawNotice(window_, "Reconnecting…",
               "The server has gone silent. If it answers soon, the match goes on.");
  } else if (frame == nullptr) {
    drawNotice(window_, "Connecting…", stage_ ? "Waiting for the first picture" : detail);
  }
}

Status NetworkScreen::status() const {
  if (connection_.phase() == Phase::closed) return {.text = "Not connected", .isWarning = true};
  if (!stage_) return {.text = "Not yet connected"};
  if (connection_.phase() != Phase::joined) {
    return {.text = capitalised(connection_.status()), .isWarning = true};
  }
  const std::optional<Seat> seat = client().seat();
  const std::string names = namesOf(client().roster(), seat);
  if (!seat) return {.text = "Watching room " + client().room(), .aside = names};
  const bool waits = isAlone(client().roster());
  return {.text = (waits ? "Waiting for others in room " : "Room ") + client().room(),
          .isWarning = waits,
          .hints = hintsFor(stage_->controls),
          .aside = waits ? "" : names};
}

Panel NetworkScreen::help() const {
  if (!stage_) return {};
  return controlsPanel(stage_->controls, client().seat() ? 1 : 0)
      .append(playersPanel(client().roster(), client().seat()));
}

bool NetworkScreen::isOver() const {
  return connection_.phase() == Phase::closed && (closedFor_ >= farewell || (hasMenu_ && !stage_));
}

void NetworkScreen::close() {
  if (connection_.phase() == Phase::closed) throw Failure(connection_.status());
  if (connection_.client() != nullptr) client().leave();
}

}  // namespace tickwire::viewer
