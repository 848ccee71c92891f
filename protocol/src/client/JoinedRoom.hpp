#pragma once

#include <tickwire/protocol/Client.hpp>

#include "channel/LinePace.hpp"
#include "client/InputSender.hpp"
#include "client/OwnPredictor.hpp"
#include "client/Predictor.hpp"

namespace tickwire {

/// A client's stay in a room, over one channel: snapshots in, inputs out, and the picture.
class JoinedRoom {
 public:
  /// `games` are those offered for prediction. Throws if the welcome does not fit the stage or
  /// them.
  JoinedRoom(wire::Welcome welcome, std::shared_ptr<const Stage> stage, std::span<const Game> games,
             Decoding decoding);

  const wire::Welcome& welcome() const { return welcome_; }
  const std::shared_ptr<const Stage>& stage() const { return stage_; }

  void receive(const wire::Message& message, ClientStats& stats);
  /// `changes` is at what follows the header.
  void receive(const feed::Header& header, ByteReader changes, ClientStats& stats);
  void receive(wire::State state);
  InputSender& inputs() { return inputs_; }
  /// Call it when the server's newest packet held the newest tick.
  void judgeInputs(InputCounts& counts);
  /// As ConfirmedMatch::takeRepair.
  std::optional<std::string> takeRepair() {
    return predictor_ ? predictor_->confirmed().takeRepair() : std::nullopt;
  }
  bool awaitsState() const { return isFed_ && !hasState_; }
  /// Moves on to `now`: takes an input from `pending` for each tick that is due, and predicts.
  void advance(Instant now, InputQueue& pending, Channel& channel, ClientStats& stats);

  bool hasFrame() const {
    return decoding_ == Decoding::frames && shown_ &&
           (predictor_ ? predictor_->isReady() : lastPrediction_ || !interpolator_.empty());
  }
  const Frame& frame();
  const World* world() const {
    return predictor_ && predictor_->isReady() ? &predictor_->world() : nullptr;
  }

 private:
  void stopPredicting();
  void noteArrival(Tick from, Tick through, ClientStats& stats);
  void noteSlices(std::span<const Slice> slices, std::size_t bytes);
  Duration interpolationDelay(double loss) const;
  Moment makeInputs(Moment moment, InputQueue& pending);

  wire::Welcome welcome_;
  std::shared_ptr<const Stage> stage_;
  Decoding decoding_;
  SnapshotReceiver receiver_{SnapshotKind::frames};
  InputSender inputs_;
  LinePace linePace_;
  std::unique_ptr<Predictor> predictor_;
  Interpolator interpolator_;
  std::unique_ptr<OwnPredictor> ownPredictor_;
  /// The newest input left the pointer where it was.
  bool isPointerStill_ = true;
  /// It is sent inputs, and not frames.
  bool isFed_;
  bool hasState_ = false;
  std::uint8_t lateInputs_ = 0;
  std::optional<Frame> lastPrediction_;

  std::optional<Tick> newestTick_;
  std::optional<Tick> observedTick_;
  /// Bit N tells whether a snapshot arrived for N ticks before the newest.
  std::bitset<256> arrived_;
  /// Each slice's newest tick, and the mean number of ticks between two of one slice.
  std::vector<Tick> sliceTicks_;
  double sliceGap_ = 1;

  ServerClock inputClock_;
  ServerClock drawClock_;
  Duration frameInterval_;
  std::optional<Instant> lastAdvance_;
  std::optional<Moment> shown_;
};

}  // namespace tickwire
