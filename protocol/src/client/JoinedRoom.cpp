#include "client/JoinedRoom.hpp"

#include <algorithm>
#include <utility>

#include "channel/OwnSender.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;

/// Input is read once a drawn frame, and repeated as often. Frames count as within this range.
constexpr Duration shortestFrame = fromSeconds(1.0 / 60);
constexpr Duration longestFrame = 100ms;
constexpr Duration longestInterpolationDelay = 500ms;
/// How far inputs may run ahead of the newest snapshot, besides the round trip.
constexpr Duration longestBlindRun = 700ms;

/// How many more tries make it unlikely that all are lost.
double retriesFor(double loss) { return std::min(12 * loss, 3.0); }

/// How long before a tick's snapshot arrives its input must leave.
Duration leadFor(const Congestion& path, Duration frame) {
  const RoundTrip& roundTrip = path.roundTrip();
  // A slow frame counts twice: it also makes snapshots seem to arrive later than they do.
  return roundTrip.smoothed() + roundTrip.deviation() + (frame - shortestFrame) +
         fromSeconds((1.25 + retriesFor(path.loss())) * toSeconds(frame));
}

}  // namespace

JoinedRoom::JoinedRoom(wire::Welcome welcome, std::shared_ptr<const Stage> stage,
                       std::span<const Game> games, Decoding decoding)
    : welcome_(std::move(welcome)),
      stage_(std::move(stage)),
      decoding_(decoding),
      inputs_(*stage_),
      linePace_(stage_->tickRate),
      isFed_(welcome_.sendsInputs),
      inputClock_(stage_->tickRate),
      drawClock_(stage_->tickRate),
      frameInterval_(shortestFrame) {
  if (welcome_.seat && welcome_.seat->index >= stage_->seats) throw Error("a seat does not exist");
  if (!welcome_.sendsInputs && !welcome_.sendsOwn) return;
  const auto game = std::ranges::find(games, welcome_.rules, wire::Rules::of);
  if (game == games.end() || !welcome_.seat) throw Error("prediction was not asked for");
  if (!welcome_.sendsInputs) {
    if (decoding != Decoding::frames) return;
    ownPredictor_ = std::make_unique<OwnPredictor>(*game, welcome_.settings, stage_, *welcome_.seat,
                                                   interpolator_);
    return;
  }
  if (!game->predictable) throw Error("this build of the game is not predictable");
  if (decoding == Decoding::none) return;
  predictor_ = std::make_unique<Predictor>(Match{*game, welcome_.seed, welcome_.settings},
                                           *welcome_.seat, decoding == Decoding::frames);
}

void JoinedRoom::receive(const wire::Message& message, ClientStats& stats) {
  if (std::exchange(isFed_, false)) stopPredicting();
  if (decoding_ != Decoding::none) {
    const std::span<const Slice> slices = receiver_.receive(message.snapshot);
    if (decoding_ == Decoding::frames) noteSlices(slices, message.snapshot.bytes());
    if (ownPredictor_) ownPredictor_->receive(message);
  }
  noteArrival(message.snapshot.tick - 1, message.snapshot.tick, stats);
}

void JoinedRoom::receive(const feed::Header& header, ByteReader changes, ClientStats& stats) {
  if (!welcome_.sendsInputs) throw Error("inputs were not asked for");
  // The first frame may overtake them.
  if (!isFed_) return;
  if (!hasState_) throw Error("inputs came before a state");
  if (predictor_) predictor_->confirmed().receive(header, changes);
  if (header.through > newestTick_) lateInputs_ = header.lateInputs;
  noteArrival(header.from, header.through, stats);
}

void JoinedRoom::receive(wire::State state) {
  if (!welcome_.sendsInputs) throw Error("a state was not asked for");
  hasState_ = true;
  if (predictor_) predictor_->confirmed().receive(std::move(state));
}

void JoinedRoom::noteArrival(Tick from, Tick through, ClientStats& stats) {
  const auto window = static_cast<std::int64_t>(arrived_.size());
  if (through > newestTick_) {
    arrived_ <<=
        static_cast<std::size_t>(std::min(through - newestTick_.value_or(through), window));
    newestTick_ = stats.lastTick = through;
  }
  const Tick newest = newestTick_.value();
  for (Tick tick = through; tick > std::max(from, newest - window); tick = tick - 1) {
    const auto age = static_cast<std::size_t>(newest - tick);
    if (!arrived_[age]) ++stats.snapshots;
    arrived_.set(age);
  }
}

void JoinedRoom::judgeInputs(InputCounts& counts) {
  const Tick tick = newestTick_.value();
  isFed_ ? inputs_.judge(tick, lateInputs_, counts) : inputs_.judge(tick, counts);
}

void JoinedRoom::stopPredicting() {
  // It stays on the screen until a frame has been decoded.
  if (hasFrame()) lastPrediction_ = frame();
  predictor_.reset();
}

void JoinedRoom::noteSlices(std::span<const Slice> slices, std::size_t bytes) {
  for (const Slice& slice : slices) {
    interpolator_.add(slice);
    lastPrediction_.reset();

    const Tick tick = slice.table->tick;
    sliceTicks_.resize(std::max(sliceTicks_.size(), slice.index + 1), tick);
    const std::int64_t gap = tick - sliceTicks_[slice.index];
    if (gap <= 0) continue;
    sliceTicks_[slice.index] = tick;
    // Only in a full datagram does a gap mean a slow link rather than a quiet scene.
    const auto sample = static_cast<double>(bytes > Snapshot::fullBudget / 2 ? gap : 1);
    sliceGap_ += (sample - sliceGap_) / (8 * static_cast<double>(sliceTicks_.size()));
  }
}

Duration JoinedRoom::interpolationDelay(double loss) const {
  const double stride = ownPredictor_ ? OwnSender::frameStride(stage_->tickRate) : 1;
  const double ticks = std::max(sliceGap_, stride) * 1.25 + retriesFor(loss) * stride;
  return std::min(fromSeconds(ticks / stage_->tickRate) + 2 * drawClock_.jitter(),
                  std::max(longestInterpolationDelay, fromSeconds(1.25 / stage_->tickRate)));
}

void JoinedRoom::advance(Instant now, InputQueue& pending, Channel& channel, ClientStats& stats) {
  const Duration gap = now - std::exchange(lastAdvance_, now).value_or(now);
  frameInterval_ += (std::clamp(gap, shortestFrame, longestFrame) - frameInterval_) / 16;
  stats.predicted = predictor_      ? Predicted::wholeGame
                    : ownPredictor_ ? Predicted::ownSprites
                                    : Predicted::nothing;
  if (!newestTick_) return;
  if (std::exchange(observedTick_, newestTick_) != newestTick_) {
    inputClock_.observe(*newestTick_, now);
    drawClock_.observe(*newestTick_, now);
  }

  const auto watch = [&](Moment moment) { shown_ = std::max(moment, shown_.value_or(moment)); };
  const auto behind = [&] {
    stats.interpolationDelay = interpolationDelay(channel.incomingLoss());
    return drawClock_.follow(-stats.interpolationDelay, now);
  };
  if (!welcome_.seat) return watch(behind());

  // Snapshots overtake each other, so their clock follows the quickest. The feed is too sparse to.
  const Duration headStart = isFed_ ? inputClock_.jitter() / 2 : Duration{};
  const Duration lead = leadFor(channel.path(), frameInterval_) + headStart;
  const double reach = toSeconds(std::min<Duration>(lead, 2s) + longestBlindRun);
  // A tick's input is made as the tick before it passes.
  const Moment due{std::min(inputClock_.follow(lead, now).ticks - 1,
                            Moment::of(*newestTick_).ticks + 1 + reach * stage_->tickRate)};
  if (!predictor_) watch(ownPredictor_ ? ownPredictor_->watch(due, behind()) : behind());
  const Moment moment = makeInputs(due, pending);
  inputs_.flush(channel, isFed_ ? Channel::Acking::lazy : Channel::Acking::prompt, now);
  stats.inputTick = inputs_.lastTick();
  if (ownPredictor_) ownPredictor_->runTo(inputs_.lastTick(), moment, shown_->tick(), stats);
  if (predictor_) {
    predictor_->runTo(inputs_.lastTick(), stats);
    shown_ = moment;
    if (const auto tick = predictor_->confirmed().takeDisagreement())
      channel.sendReliably(wire::writeNotice(wire::Disagreement{*tick}));
  }
}

/// Returns the moment that a predicted frame should show.
Moment JoinedRoom::makeInputs(Moment moment, InputQueue& pending) {
  Tick last = moment.tick() + 1;
  // A key that changed takes the next tick early rather than wait a frame for it, and so does a
  // pointer that sets off.
  if (last == inputs_.lastTick() && (predictor_ || ownPredictor_)) {
    const Input next = stage_->controls.filter(InputQueue{pending}.take());
    const Input& made = inputs_.lastInput();
    if (next.held != made.held || next.pressed.any() || next.sticks != made.sticks ||
        !next.clicks.empty() || (isPointerStill_ && next.pointer != made.pointer))
      ++last;
  }
  // After a pause, what is pending belongs to the present and not to the ticks that were missed.
  const bool isFirst = inputs_.lastTick() == Tick{};
  const std::int64_t longestCatchUp = isFirst ? 1 : 1 + stage_->tickRate * 3 * frameInterval_ / 2s;
  for (Tick tick = std::max(inputs_.lastTick() + 1, last + 1 - longestCatchUp); tick <= last;
       ++tick) {
    Input input = linePace_.take(pending, tick);
    input.lag = ownPredictor_ ? ownPredictor_->lag() : 0;
    input = stage_->controls.filter(input);
    isPointerStill_ = input.pointer == inputs_.lastInput().pointer;
    inputs_.add(tick, input);
    if (predictor_) predictor_->addInput(tick, input);
    if (ownPredictor_) ownPredictor_->addInput(tick, input);
  }
  // Far enough into the newest tick to show what its input did.
  return std::max(moment, Moment{Moment::of(inputs_.lastTick()).ticks - 0.875});
}

const Frame& JoinedRoom::frame() {
  if (lastPrediction_) return *lastPrediction_;
  if (predictor_) return predictor_->frameAt(*shown_);
  const Frame& others = interpolator_.at(shown_->tick(), shown_->fraction());
  return ownPredictor_ ? ownPredictor_->merge(others) : others;
}

}  // namespace tickwire
