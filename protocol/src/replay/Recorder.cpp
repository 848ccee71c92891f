#include <tickwire/protocol/Recorder.hpp>

#include <algorithm>

#include <fmt/format.h>

#include "replay/Contents.hpp"
#include "replay/PackedFrame.hpp"
#include "replay/RecordedInputs.hpp"
#include "replay/TableTrail.hpp"

namespace tickwire {

using namespace replay;

namespace {

constexpr std::int64_t ticksPerChunk = 300;
constexpr std::size_t bytesPerChunk = std::size_t{1} << 20;
// A seek decodes, or re-runs, the ticks since a keyframe.
constexpr std::int64_t mostTicksPerKeyframe = 1800;
constexpr std::int64_t leastTicksPerKeyframe = 60;
constexpr std::size_t decodedBytesPerKeyframe = std::size_t{256} << 20;
constexpr std::int64_t spareBytes = std::int64_t{4} << 20;

/// What is left of the second is for the way to the disk.
std::int64_t ticksPerLiveChunk(const Stage& stage) { return std::max(stage.tickRate * 4 / 5, 1); }

}  // namespace

ReplaySink replayBytes(std::vector<std::uint8_t>& bytes) {
  return [&bytes](std::span<const std::uint8_t> more) {
    bytes.insert(bytes.end(), more.begin(), more.end());
  };
}

/// Gathers ticks into chunks. It throws if the sink does.
class Recorder::Writer {
 public:
  Writer(const Match& match, ReplaySink sink, const RecorderOptions& options)
      : match_(match),
        sink_(std::move(sink)),
        isCongested_(options.isCongested),
        chunkTicks_(options.live ? ticksPerLiveChunk(match.stage()) : ticksPerChunk),
        isFrugal_(options.live || !options.detail),
        first_(match.tick()),
        start_(first_),
        last_(start_),
        ending_(options.appendsAfter.value_or(ReplayEnding{})) {
    match.world().save(states_.latest());
    detail_ = options.detail.value_or(isSmall() ? Detail::full : Detail::inputs);
  }

  Detail detail() const { return detail_; }
  Tick last() const { return last_; }

  /// `frame` is null at inputs detail, here and below.
  void open(const Frame* frame, bool isNew) {
    if (frame != nullptr) frames_.latest() = storedFormOf(*frame);
    if (isNew) {
      appendPreamble(out_);
      append(ChunkKind::header, toBytes(ReplayHeader{match_.game().name, match_.game().rulesVersion,
                                                     match_.seed(), match_.settings(), detail_,
                                                     match_.world().schema(), match_.stage()}));
    }
    appendKeyframe();
    startTicks();
    send();
    written_ = 0;
  }

  void add(const TickInputs& applied, const Frame* frame, const Table* state) {
    ++last_;
    inputs_->add(applied);
    for (const Result& result : match_.results()) {
      ticks_.results.push_back({last_, result});
      ending_.result = result.summary;
    }
    if (frame != nullptr) {
      if (state == nullptr) match_.world().save(saved_);
      encodeNext(state != nullptr ? *state : saved_, states_, ticks_.states);
      encodeNext(storedFormOf(*frame), frames_, ticks_.frames);
      decodedBytes_ += states_.latest().bytes() + frames_.latest().bytes();
    }
    if (ticks_.hashesEveryTick) hashState();

    const std::int64_t sinceKeyframe = last_ - keyframe_;
    const bool keyframeIsDue =
        (sinceKeyframe >= mostTicksPerKeyframe &&
         (detail_ == Detail::full || canAfford(keyframeBytes_))) ||
        (sinceKeyframe >= leastTicksPerKeyframe && decodedBytes_ >= decodedBytesPerKeyframe);
    const std::size_t bytes = inputs_->size() + ticks_.states.size() + ticks_.frames.size();
    if (keyframeIsDue || last_ - start_ >= chunkTicks_ || bytes >= bytesPerChunk)
      flush(keyframeIsDue);
  }

  void flush(bool withKeyframe) {
    if (last_ == start_) return;
    appendTicks(true);
    if (detail_ == Detail::full && (!canAfford(0) || (isCongested_ && isCongested_())))
      shedDetail();
    if (withKeyframe) appendKeyframe();
    startTicks();
    send();
  }

  void close(const std::optional<FailedTick>& failure, bool isPause = false) {
    // A match that has gone on, or is half way through a tick, no longer shows the last state.
    if (last_ > start_) appendTicks(match_.tick() == last_);
    // Hashes mean nothing once the state changes shape. The last state can still be compared.
    const bool wantsLastState =
        detail_ == Detail::inputs && (isSmall() || isPause) && keyframe_ != last_;
    if (wantsLastState && states_.latest().tick == last_) appendKeyframe();
    ending_.failure = failure;
    append(ChunkKind::ending, toBytes(ending_, match_.stage().seats));
    send();
  }

 private:
  bool isSmall() { return states_.latest().bytes() <= smallStateBytes; }

  bool canAfford(std::int64_t bytes) const {
    const std::int64_t earned = (last_ - first_) * usualBytesPerSecond / match_.stage().tickRate;
    return !isFrugal_ || written_ + bytes <= spareBytes + earned;
  }

  static void encodeNext(const Table& table, TableTrail& trail, Bytes& out) {
    encodeTable(table, trail.baselines(), out);
    trail.add(table);
  }

  const Table& storedFormOf(const Frame& frame) {
    if (!isWorthPacking(frame, frames_.latest())) return frame.table;
    packFrame(frame, packed_);
    return packed_;
  }

  void shedDetail() {
    detail_ = Detail::inputs;
    frames_ = {};
    packed_ = {};
    decodedBytes_ = 0;
    append(ChunkKind::lessDetail, {});
  }

  void hashState() {
    if (states_.latest().tick != last_) match_.world().save(states_.latest());
    ticks_.hash = hashOf(states_.latest(), ticks_.hash.value_or(Hash{}));
  }

  void startTicks() {
    ticks_ = {.hashesEveryTick = detail_ == Detail::full || isSmall()};
    inputs_.emplace(match_.stage().seats);
  }

  void appendTicks(bool matchIsAtLast) {
    if (!ticks_.hashesEveryTick && matchIsAtLast) hashState();
    ticks_.inputs = inputs_->finish();
    append(ChunkKind::ticks, toBytes(ticks_));
    start_ = last_;
  }

  void appendKeyframe() {
    Keyframe keyframe{.hash = hashOf(states_.latest()), .result = ending_.result};
    const bool isFull = detail_ == Detail::full;
    if (isFull || isSmall() || last_ != Tick{}) encodeTable(states_.latest(), {}, keyframe.state);
    if (isFull) encodeTable(frames_.latest(), {}, keyframe.frame);
    keyframeBytes_ = std::ssize(keyframe.state);
    append(ChunkKind::keyframe, toBytes(keyframe));
    states_.restart();
    frames_.restart();
    keyframe_ = last_;
    decodedBytes_ = 0;
  }

  void append(ChunkKind kind, const Bytes& plain) {
    written_ -= std::ssize(out_);
    appendChunk(out_, kind, start_, last_, plain);
    written_ += std::ssize(out_);
  }
  void send() { sink_(std::exchange(out_, {})); }

  const Match& match_;
  ReplaySink sink_;
  std::function<bool()> isCongested_;
  std::int64_t chunkTicks_;
  Detail detail_;
  bool isFrugal_;
  Tick first_;
  /// Since the first keyframe.
  std::int64_t written_ = 0;
  std::int64_t keyframeBytes_ = 0;
  /// The open chunk leads from `start_` to `last_`.
  Tick start_;
  Tick last_;
  Tick keyframe_;
  std::size_t decodedBytes_ = 0;
  /// Unless the caller gives each state.
  Table saved_;
  Table packed_;
  TableTrail states_;
  TableTrail frames_;
  std::optional<InputEncoder> inputs_;
  Ticks ticks_;
  ReplayEnding ending_;
  Bytes out_;
};

template <class Write>
void Recorder::attempt(Write write) {
  if (!writer_) return;
  try {
    write();
  } catch (const std::exception& error) {
    trouble_ = fmt::format("recording stopped at tick {}: {}", writer_->last().count, error.what());
    writer_.reset();
  }
}

Recorder::Recorder(Match& match, ReplaySink sink, const RecorderOptions& options)
    : match_(match), writer_(std::make_unique<Writer>(match, std::move(sink), options)) {
  detail_ = writer_->detail();
  const Frame* frame = detail_ == Detail::full ? &match.draw() : nullptr;
  attempt([&] { writer_->open(frame, !options.appendsAfter); });
}

Recorder::~Recorder() { finish(); }

Detail Recorder::detail() const { return detail_; }

const std::optional<std::string>& Recorder::trouble() const { return trouble_; }

void Recorder::record(const TickInputs& applied, const Frame* frame, const Table* state) {
  if (!writer_) return;
  if (match_.tick() != writer_->last() + 1) {
    throw Error(
        fmt::format("the recording is at tick {} and the match at {}: record each tick once",
                    writer_->last().count, match_.tick().count));
  }
  if (detail_ == Detail::inputs) {
    frame = nullptr;
  } else if (frame == nullptr) {
    frame = &match_.draw();
  }
  attempt([&] {
    writer_->add(applied, frame, state);
    detail_ = writer_->detail();
  });
}

template <class Take>
void Recorder::stepWith(Take take) {
  playTick(this, take, [&](const TickInputs& inputs) {
    match_.step(inputs);
    return TickProducts{};
  });
}

void Recorder::step(const TickInputs& inputs) {
  stepWith([&]() -> auto& { return inputs; });
}

void Recorder::step() {
  stepWith([&]() -> auto& { return match_.takeInputs(); });
}

void Recorder::flush() {
  attempt([&] {
    writer_->flush(false);
    detail_ = writer_->detail();
  });
}

void Recorder::fail(const FailedTick& failure) {
  attempt([&] { writer_->close(failure); });
  writer_.reset();
}

void Recorder::finish() {
  attempt([&] { writer_->close({}); });
  writer_.reset();
}

void Recorder::pause() {
  attempt([&] { writer_->close({}, true); });
  writer_.reset();
}

}  // namespace tickwire
