#include "check/Auditor.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "check/Place.hpp"
#include "check/Slips.hpp"
#include "prediction/PredictionAudit.hpp"

namespace tickwire {
namespace {

constexpr std::string_view outsideCause = "look for a static, a clock or an order of pointers";
constexpr std::string_view unsavedCause =
    "look for a field missing from TICKWIRE_FIELDS, or state in a visitor or a lambda";

/// The most that the states of a stretch take, unless it is one tick.
constexpr std::size_t stretchBytes = std::size_t{16} << 20;
constexpr std::int64_t stirPeriod = 8;
constexpr std::size_t mostReruns = 24;

/// What throws here did not in the running engine.
bool inFreshEngine(const std::function<bool()>& agrees) {
  try {
    return agrees();
  } catch (const std::exception& error) {
    throw Nondeterminism(fmt::format("only a fresh engine fails, with {:?}; {}",
                                     std::string_view{error.what()}, unsavedCause));
  }
}

std::string contrast(const Place& place, const Table& own, const Table& twin) {
  return fmt::format("{} is {}, but {} in a fresh engine", place.name, place.read(own),
                     place.read(twin));
}

/// Pixels, samples and tiles.
std::size_t weightOf(std::span<const Texture> textures, std::span<const Clip> sounds,
                     std::span<const TileMap> maps = {}) {
  std::size_t weight = 0;
  for (const Texture& each : textures) weight += std::size_t{each.width()} * each.height();
  for (const Clip& each : sounds) weight += each.samples().size();
  for (const TileMap& each : maps) weight += each.tiles().size();
  return weight;
}

/// One, unless the setup makes assets, which can take as long as thousands of ticks. They are
/// weighed and not timed, so that a run finds the same on any machine.
std::size_t rerunsForEachSetup(const Match& match) {
  constexpr std::size_t weightOfTick = 256;
  constexpr std::size_t most = 1024;
  const Stage& stage = match.stage();
  const std::size_t made = weightOf(stage.textures, stage.sounds, stage.tileMaps) -
                           weightOf(match.game().textures, match.game().sounds);
  return std::clamp<std::size_t>(made / weightOfTick, 1, most);
}

}  // namespace

Auditor::Auditor(Match& match, Witness* witness)
    : match_(match), witness_(witness), twin_(match), rerunsEach_(rerunsForEachSetup(match)) {
  // So the vectorised code is held to the results of the watched.
  twin_.engine().setOverflows(Overflows::ignore);
  if (witness_ != nullptr) witness_->beforeAudit(match);
}

void Auditor::step(const TickInputs& inputs) {
  if (std::exchange(isStretchOver_, false)) {
    last_ = 0;
    if (stretch_.empty()) stretch_.emplace_back();
    match_.world().save(stretch_[0].state);
  }
  if (match_.tick() == Tick{}) compareSetups();
  stepAndFindSlips(match_, inputs);
  match_.checkInvariants();
  frame_ = &match_.draw();

  if (++last_ == stretch_.size()) stretch_.emplace_back();
  stretch_[last_].inputs = inputs;
  match_.world().save(stretch_[last_].state);
  const bool stirsHeap = match_.tick().count % stirPeriod == 0;
  compareRerun(stirsHeap);
  // A twin that lasts must not go through just what the match does, or its visitors would come to
  // hold the same state.
  if (stirsHeap && rerunsLeft_ > 0) compareRerun(false);
  if (const std::uint32_t seats = match_.stage().seats; seats != 0) {
    predict({static_cast<std::uint32_t>(match_.tick().count % seats)});
  }
  if (last_ * (stretch_[last_].state.bytes() + sizeof(Step)) >= stretchBytes) lookAgain();
  if (witness_ != nullptr) witness_->afterTick(match_.world());
}

void Auditor::finish() {
  if (last_ == 0) return;
  // An order of addresses is a matter of chance, and a shrunk failure has only this tick to show
  // it.
  const std::size_t reruns = std::min(mostReruns, stretchBytes / stretch_[last_].state.bytes());
  rerunsLeft_ = 0;
  for (std::size_t done = 0; done < reruns; ++done) {
    if (witness_ != nullptr) witness_->stillWorking();
    compareRerun(true);
  }
  for (const Seat seat : match_.world().seats()) predict(seat);
  if (!isStretchOver_) lookAgain();
  if (witness_ != nullptr) witness_->afterLastTick(match_.world());
}

void Auditor::compareSetups() {
  stirHeap();
  resetAndFindSlips(twin_, match_.seed());
  rerunsLeft_ = rerunsEach_;
  const Schema schema = match_.world().schema();
  if (twin_.world().schema() != schema) {
    throw Nondeterminism(fmt::format("two setups declare other fields; {}", outsideCause));
  }
  twin_.world().save(twinState_);
  const Table& opening = stretch_[0].state;
  if (twinState_ == opening) return;
  const Place place = firstDifference(opening, twinState_, schema);
  throw Nondeterminism(
      fmt::format("after the setup, {}; {}", contrast(place, opening, twinState_), outsideCause));
}

void Auditor::refresh() {
  if (rerunsLeft_ == 0) {
    twin_.reset(match_.seed());
    rerunsLeft_ = rerunsEach_;
  }
  --rerunsLeft_;
}

void Auditor::compareRerun(bool stirsHeap) {
  const bool agrees = inFreshEngine([&] {
    rerun(stirsHeap);
    if (twinState_ != stretch_[last_].state) return false;
    twin_.checkInvariants();
    return true;
  });
  if (!agrees) explain();
  if (const Frame& twinFrame = twin_.draw(); twinFrame != *frame_) {
    const Place place = firstDifference(*frame_, twinFrame);
    throw Nondeterminism(fmt::format("in the frame, {}; draw from the saved state alone",
                                     contrast(place, frame_->table, twinFrame.table)));
  }
}

void Auditor::rerun(bool stirsHeap, const StepObserver& observer) {
  if (stirsHeap) stirHeap();
  refresh();
  twin_.restore(stretch_[last_ - 1].state);
  if (stirsHeap) stirHeap();
  twin_.step(stretch_[last_].inputs, observer);
  twin_.world().save(twinState_);
}

void Auditor::explain() {
  const Table first = twinState_;
  const Table& own = stretch_[last_].state;
  const Place place = firstDifference(own, first, match_.world().schema());
  std::vector<std::string_view> writers;
  std::string value = place.read(stretch_[last_ - 1].state);
  const bool freshOnesAgree = inFreshEngine([&] {
    rerunsLeft_ = 0;
    rerun(false, [&](std::string_view part, const World& world) {
      const std::string now = place.read(world.save());
      if (std::exchange(value, now) != now) writers.push_back(part);
    });
    return twinState_ == first;
  });
  // If they do, the likeliest cause is something that only the running engine has kept. A twin
  // that lasts may have kept something too.
  const std::string causes = freshOnesAgree || rerunsEach_ > 1
                                 ? fmt::format("{}; or else {}", unsavedCause, outsideCause)
                                 : std::string{outsideCause};
  const std::string by =
      writers.empty() ? "" : fmt::format(" (written by {})", fmt::join(writers, ", "));
  throw Nondeterminism(fmt::format("{}{}; {}", contrast(place, own, first), by, causes));
}

/// It comes after the tick itself, so that a fault of the game's is not taken for one of
/// prediction.
void Auditor::predict(Seat seat) {
  if (!match_.engine().predictionPlan().isOn) return;
  twin_.restore(stretch_[last_ - 1].state);
  if (twin_.world().occupant(seat) == Occupant::nobody) return;
  if (!prediction_) prediction_ = std::make_shared<PredictionAudit>(match_);
  prediction_->check(twin_, stretch_[last_].inputs, seat);
}

void Auditor::lookAgain() {
  isStretchOver_ = true;
  if (witness_ != nullptr) witness_->beforeSecondLook();
  refresh();
  twin_.restore(stretch_[0].state);
  for (const auto& [inputs, state] : std::span{stretch_}.subspan(1, last_)) {
    if (witness_ != nullptr) witness_->stillWorking();
    const bool agrees = inFreshEngine([&, &given = inputs, &own = state] {
      twin_.step(given);
      twin_.world().save(twinState_);
      return twinState_ == own;
    });
    if (agrees) continue;
    const Place place = firstDifference(state, twinState_, match_.world().schema());
    throw Nondeterminism(fmt::format("played again, tick {} differs: {}; {}", state.tick.count,
                                     contrast(place, state, twinState_), outsideCause));
  }
}

/// Frees small blocks in a random order, which is the order in which allocators hand them out next.
void Auditor::stirHeap() {
  constexpr std::size_t sizes = 32;
  constexpr std::size_t sizeStep = 16;
  std::array<std::vector<std::byte>, 4> blocks;
  for (std::size_t size = sizeStep; size <= sizes * sizeStep; size += sizeStep) {
    for (auto& block : blocks) block.reserve(size - sizeStep / 2);
    for (std::size_t left = blocks.size(); left > 0; --left) {
      blocks[random_.below(left)].swap(blocks[left - 1]);
      blocks[left - 1] = std::vector<std::byte>{};
    }
  }
}

}  // namespace tickwire
