#include "app/screens/LocalScreen.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "app/screens/Legends.hpp"

namespace tickwire::viewer {
namespace {

/// After a stall, or if ticks are slow, the match slows down rather than the window.
constexpr Seconds longestCatchUp{0.25};
constexpr std::chrono::milliseconds longestStepping{50};

}  // namespace

LocalScreen::LocalScreen(Shell& shell, Match match, std::uint32_t people)
    : host_(shell.host()),
      match_(std::move(match)),
      view_(shell, match_.stage()),
      people_(shell, match_.game().name, match_.stage().controls, people) {
  for (Seat seat; seat.index < people; ++seat.index) {
    match_.join(seat, people == 1 ? "You" : fmt::format("Player {}", seat.index + 1));
    audience_ = audience_ | audienceOf(seat);
  }
  if (people == 0) audience_ = Audience::spectators;
  match_.fillWithBots();
  keepFrame();
}

void LocalScreen::advance(Seconds elapsed) {
  owed_ += std::min(elapsed, longestCatchUp).count() * match_.stage().tickRate;
  const Instant deadline = host_.now() + longestStepping;
  while (owed_ >= 1) {
    step();
    owed_ = host_.now() < deadline ? owed_ - 1 : std::fmod(owed_, 1);
    // Only the last two ticks are seen.
    if (owed_ < 2) keepFrame();
  }
  view_.follow(frames_.at(match_.tick() - 1, owed_), true, people_.takePointing(audience_));
}

void LocalScreen::step() {
  for (Seat seat; seat.index < people_.size(); ++seat.index) {
    match_.setInput(seat, people_[seat.index].take());
  }
  if (recorder_) {
    recorder_->step();
  } else {
    match_.step();
  }
  for (const Result& result : match_.results()) host_.print(result.summary);
}

void LocalScreen::keepFrame() {
  const Frame& frame = match_.draw();
  frames_.add(hasSecrets(frame.table.columns[Frame::audience]) ? frame.seenBy(audience_) : frame);
}

void LocalScreen::draw() {
  view_.draw();
  people_.draw(view_.viewport());
}

Roster LocalScreen::roster() const {
  Roster roster;
  for (Seat seat; seat.index < match_.stage().seats; ++seat.index) {
    roster.push_back({match_.occupant(seat), std::string{match_.world().name(seat)}});
  }
  return roster;
}

Panel LocalScreen::help() const { return people_.help().append(playersPanel(roster(), {})); }

Status LocalScreen::status() const {
  if (recorder_ && recorder_->trouble()) return {.text = *recorder_->trouble(), .isWarning = true};
  Status status{.text = people_.size() == 0 ? "Watching" : "Local game",
                .hints = people_.hints(),
                .aside = namesOf(roster(), {})};
  if (recorder_) status.text += ", recording";
  return status;
}

void LocalScreen::close() {
  if (!recorder_) return;
  recorder_->finish();
  if (recorder_->trouble()) throw Failure(*recorder_->trouble());
}

}  // namespace tickwire::viewer
