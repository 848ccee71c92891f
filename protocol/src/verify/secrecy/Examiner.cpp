#include "verify/secrecy/Examiner.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include <tickwire/sim/Secrets.hpp>

#include "verify/secrecy/Veils.hpp"

namespace tickwire::secrecy {
namespace {

/// One viewer is tried in so many ticks, and is sent the last few, so that deltas are tried too.
constexpr std::int64_t trialPeriod = 32;
constexpr std::int64_t trialTicks = 3;

Moment momentOf(const World& world) {
  Moment moment{world.save(), {}};
  for (const Seat seat : world.seats()) moment.inputs.push_back(world.input(seat));
  return moment;
}

[[noreturn]] void throwLeak(Audience viewer, std::string_view cause) {
  const int seat = std::countr_zero(static_cast<std::uint32_t>(viewer));
  throw SecretLeak(fmt::format(
      "a leak to {}: {}",
      viewer == Audience::spectators ? "spectators" : fmt::format("seat {}", seat), cause));
}

bool takesAway(const Change& change) {
  return change.kind == Change::Kind::fewerSprites || change.kind == Change::Kind::fewerSounds;
}

}  // namespace

Examiner::Examiner(const Match& match, SecrecyWitness& witness, Wiretap wiretap)
    : witness_(witness),
      wiretap_(std::move(wiretap)),
      maker_(match.world()),
      stock_(match.game(), match.seed(), match.settings()) {
  stock_.engine().setOverflows(Overflows::ignore);
  whole_ = stock_;
  if (!stock_.dropOwnDrawing()) whole_.reset();
  for (const Seat seat : match.world().seats()) viewers_.push_back(audienceOf(seat));
}

void Examiner::follow(const World& world) {
  hasHadSecret_ = hasHadSecret_ || (whole_ && findSecret(world));
  const std::int64_t wait = -world.tick().count % trialPeriod;
  if (wait != 0 && wait + trialPeriod >= trialTicks) return;
  moments_.push_back(momentOf(world));
  if (wait != 0) return;
  // Runs start at different viewers, as many are too short to reach all.
  const auto turn = static_cast<std::uint64_t>(world.tick().count / trialPeriod) +
                    static_cast<std::uint64_t>(stock_.seed());
  examine(viewers_[turn % viewers_.size()]);
  moments_.clear();
}

void Examiner::finish(const World& world) {
  moments_ = {momentOf(world)};
  for (const Audience viewer : viewers_) examine(viewer);
  moments_.clear();
}

void Examiner::examine(Audience viewer) {
  examineSenders(viewer);
  if (hasHadSecret_) witness_.withTwins([&] { examineDrawing(viewer); });
}

Changes Examiner::changesOf(Audience viewer,
                            const std::function<bool(const Change&)>& isWanted) const {
  Changes changes;
  for (const Change& change : maker_.changes()) {
    const bool isOwn = change.kind == Change::Kind::input && audienceOf(change.seat) == viewer;
    if (!isOwn && isWanted(change)) changes.push_back(&change);
  }
  return changes;
}

void Examiner::examineSenders(Audience viewer) {
  std::vector<Veil> veils;
  for (const Moment& moment : moments_) {
    stock_.pose(moment.state, moment.inputs);
    veils.push_back(veilOfUnsent(stock_.engine(), stock_.draw(), viewer));
  }
  // Until something is hidden, ids go out as they are. So a twin has to hide what the world does.
  const bool hidesSprites = std::ranges::any_of(
      veils.front().sprites, [](Exposure exposure) { return exposure >= Exposure::distant; });
  const Changes changes = changesOf(viewer, [&](const Change& change) {
    return !takesAway(change) && (hidesSprites || change.kind != Change::Kind::gaps);
  });
  if (const auto what =
          Trial{court_, stock_, moments_, std::move(veils), false}.findLeak(changes)) {
    throwLeak(viewer,
              fmt::format("what is sent depends on {}, which is hidden from that viewer; no "
                          "drawing of the game's is to blame, so report this to Tickwire",
                          *what));
  }
}

void Examiner::examineDrawing(Audience viewer) {
  const Moment& last = moments_.back();
  std::vector<Veil> veils;
  try {
    whole_->pose(last.state, last.inputs);
    veils.push_back(veilOfSecrets(whole_->world(), whole_->draw(), viewer));
  } catch (const std::exception&) {
    // It needs the tick's events, which no twin has.
    return;
  }
  Trial trial{court_, *whole_, {&last, 1}, std::move(veils), true};
  // Apart, as more and fewer would cancel out.
  for (const bool isLess : {false, true}) {
    const auto what = trial.findLeak(changesOf(viewer, [&](const Change& change) {
      return change.kind <= Change::Kind::input && takesAway(change) == isLess;
    }));
    if (!what) continue;
    throwLeak(viewer,
              fmt::format("the game's drawing shows {}, which is hidden from that viewer: keep to "
                          "the audience or, to let all know, have the step copy it to the game's "
                          "struct and draw it from there",
                          *what));
  }
}

}  // namespace tickwire::secrecy
