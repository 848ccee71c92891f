#include "app/screens/NetworkScreen.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "app/screens/Legends.hpp"
#include "picture/Text.hpp"

namespace tickwire::viewer {
namespace {

using Phase = Client::Phase;

/// Long enough to read why it closed, and to let go of the keys.
constexpr Seconds farewell{3};

}  // namespace

std::string NetworkScreen::title() const { return stage_ ? client().gameName() : "Connecting"; }

bool NetworkScreen::isWaiting() const {
  if (!stage_) return false;
  const Roster& roster = client().roster();
  const auto free = std::ranges::count(roster, Occupant::nobody, &RosterEntry::occupant);
  return free > 0 && free + 1 == std::ssize(roster);
}

void NetworkScreen::handle(const Event& event) {
  if (player_) player_->handle(event, view_->viewport());
}

void NetworkScreen::advance(Seconds elapsed) {
  if (connection_->phase() == Phase::closed) closedFor_ += elapsed;
  poll();
  if (connection_->client() == nullptr) return;
  adoptStage();
  followFrame();
  meter_.add(client().stats(), elapsed);
  for (const Result& result : client().takeResults()) shell_.host().print(result.summary);
  if (const auto& trouble = client().predictionTrouble(); trouble && !hasComplained_) {
    shell_.host().complain(*trouble);
    hasComplained_ = true;
  }
}

void NetworkScreen::adoptStage() {
  const std::shared_ptr<const Stage> stage = client().stage();
  if (!stage || stage == stage_) return;
  // After a reconnection it is the same, and keys that are down should stay down.
  if (!stage_ || *stage != *stage_) {
    view_.emplace(shell_, *stage);
    player_.reset();
  }
  if (!client().seat()) {
    player_.reset();
  } else if (!player_) {
    player_.emplace(shell_, client().gameName(), stage->controls, 1);
  }
  stage_ = stage;
}

void NetworkScreen::followFrame() {
  const Frame* frame = view_ ? client().frame() : nullptr;
  hasFrame_ = frame != nullptr;
  if (!hasFrame_) return;
  const std::optional<Seat> seat = client().seat();
  view_->jukebox().stock(client().music());
  view_->follow(*frame, connection_->phase() != Phase::closed,
                player_ && seat ? player_->takePointing(audienceOf(*seat)) : Pointing{});
}

void NetworkScreen::draw() {
  wasLive_ = isLive();
  if (hasFrame_) view_->draw();
  if (player_) player_->draw(view_->viewport());
  const std::string detail = capitalised(connection_->status());
  if (connection_->phase() == Phase::closed) {
    shell_.captions().notice(stage_ ? "Disconnected" : "Could not join", detail);
  } else if (connection_->phase() == Phase::reconnecting) {
    shell_.captions().notice("Reconnecting…",
                             "The server has gone silent. If it answers soon, the match goes on.");
  } else if (!hasFrame_) {
    shell_.captions().notice("Connecting…", stage_ ? "Waiting for the first picture" : detail);
  }
}

Status NetworkScreen::status() const {
  if (connection_->phase() == Phase::closed) return {.text = "Not connected", .isWarning = true};
  if (!stage_) return {.text = "Not yet connected"};
  if (connection_->phase() != Phase::joined) {
    return {.text = capitalised(connection_->status()), .isWarning = true};
  }
  const std::optional<Seat> seat = client().seat();
  const std::string names = namesOf(client().roster(), seat);
  if (!seat) return {.text = capitalised(connection_->status()), .aside = names};
  const bool waits = isWaiting();
  return {.text = (waits ? "Waiting for others in room " : "Room ") + client().room(),
          .isWarning = waits,
          .hints = player_ ? player_->hints() : std::vector<std::string>{},
          .aside = client().predictionTrouble().value_or(waits ? "" : names)};
}

Panel NetworkScreen::help() const {
  if (!stage_) return {};
  return (player_ ? player_->help() : Panel{})
      .append(playersPanel(client().roster(), client().seat()));
}

bool NetworkScreen::isOver() const {
  return connection_->phase() == Phase::closed && (closedFor_ >= farewell || (hasMenu_ && !stage_));
}

void NetworkScreen::close() {
  if (connection_->phase() == Phase::closed) throw Failure(connection_->status());
  if (connection_->client() != nullptr) client().leave();
}

}  // namespace tickwire::viewer
