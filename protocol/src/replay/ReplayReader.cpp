#include <fmt/format.h>

#include <tickwire/protocol/Replay.hpp>

#include "replay/Cursors.hpp"
#include "replay/Rerun.hpp"

namespace tickwire {

using namespace replay;

std::string_view nameOf(Detail detail) { return detail == Detail::full ? "full" : "inputs"; }

std::string Damage::text() const {
  return fmt::format("{} at offset {}: {}; the last good tick is {}",
                     isCut ? "cut short" : "damaged", offset, cause, lastGoodTick.count);
}

struct ReplayReader::Cursors {
  explicit Cursors(ChunkSource in) : recording(std::move(in)) {}

  bool isFull() const { return recording.header().detail == Detail::full; }

  void requireTick(Tick tick, Tick first) const {
    if (tick >= first && tick <= recording.lastTick()) return;
    throw Error(fmt::format("the recording has no tick {}: choose from {} to {}", tick.count,
                            first.count, recording.lastTick().count));
  }

  /// Brings `match`, wherever it is, to `tick`.
  Match& rerun(const Game& rules, std::optional<Match>& match, Tick tick) {
    requireSameEngine(recording.header());
    try {
      if (!match || tick < match->tick() || tick > match->tick() + 1) {
        const Chunk keyframe = recording.keyframeFor(tick);
        if (!match || tick < match->tick() || keyframe.start > match->tick()) {
          match = matchAtKeyframe(recording, rules, keyframe);
        }
      }
      while (match->tick() < tick) match->step(rerunInputs.at(match->tick() + 1));
    } catch (...) {
      match.reset();
      throw;
    }
    return *match;
  }

  Match& rerun(Tick tick) {
    if (game) return rerun(*game, playing, tick);
    requireSameEngine(recording.header());
    throw Error(fmt::format("the recording holds only inputs: open it with a program that has {}",
                            recording.header().game));
  }

  /// Nothing if the match is not recorded at `tick`, or is better made by this engine.
  std::optional<Table> stateToRestore(Tick tick) {
    const bool canRerun = !changeOfEngine(recording.header());
    if (canRerun && (tick == Tick{} || !recording.isFullAt(tick))) return {};
    if (recording.isFullAt(tick)) return StateCursor{recording}.at(tick);
    const Chunk chunk = recording.keyframeFor(tick);
    Table kept;
    if (chunk.start != tick || !decodeState(recording, chunk, recording.keyframe(chunk), kept))
      return {};
    return kept;
  }

  Recording recording;
  InputCursor inputs{recording};
  StateCursor states{recording};
  FrameCursor frames{recording};

  // For inputs detail.
  InputCursor rerunInputs{recording};
  std::optional<Game> game;
  std::optional<Match> playing;
  Schema schema;
  /// The game's states are not of the recorded ones' shape.
  bool hasOtherFields = false;
  Table state;
  Frame frame;
};

ReplayReader::ReplayReader(std::unique_ptr<std::istream> stream)
    : cursors_(std::make_unique<Cursors>(std::move(stream))) {}

ReplayReader::ReplayReader(std::span<const std::uint8_t> bytes)
    : cursors_(std::make_unique<Cursors>(Bytes{bytes.begin(), bytes.end()})) {}

ReplayReader::ReplayReader(ReplayReader&&) noexcept = default;
ReplayReader& ReplayReader::operator=(ReplayReader&&) noexcept = default;
ReplayReader::~ReplayReader() = default;

const ReplayHeader& ReplayReader::header() const { return cursors_->recording.header(); }
Tick ReplayReader::firstTick() const { return cursors_->recording.firstTick(); }
Tick ReplayReader::lastTick() const { return cursors_->recording.lastTick(); }
const std::optional<Damage>& ReplayReader::damage() const { return cursors_->recording.damage(); }
const ReplayEnding& ReplayReader::ending() const { return cursors_->recording.ending(); }
Recording& ReplayReader::recording() { return cursors_->recording; }

const TickInputs& ReplayReader::inputsOf(Tick tick) {
  cursors_->requireTick(tick, firstTick() + 1);
  return cursors_->inputs.at(tick);
}

bool ReplayReader::needsGame() const { return !cursors_->isFull() && !cursors_->game; }

void ReplayReader::useGame(const Game& game) {
  if (cursors_->isFull()) return;
  cursors_->playing.reset();
  cursors_->schema = cursors_->rerun(game, cursors_->playing, firstTick()).world().schema();
  cursors_->hasOtherFields = cursors_->schema != header().schema;
  cursors_->game = game;
}

std::optional<Tick> ReplayReader::lastFullTick() const {
  return cursors_->recording.lastFullTick();
}

void ReplayReader::keepFullPart() {
  cursors_->recording.keepFullPart();
  if (!cursors_->isFull()) return;
  cursors_->game.reset();
  cursors_->hasOtherFields = false;
}

const Schema& ReplayReader::schema() const {
  return cursors_->game ? cursors_->schema : header().schema;
}

const Table& ReplayReader::stateAt(Tick tick) {
  cursors_->requireTick(tick, firstTick());
  if (cursors_->recording.isFullAt(tick) && !cursors_->hasOtherFields)
    return cursors_->states.at(tick);
  cursors_->rerun(tick).world().save(cursors_->state);
  return cursors_->state;
}

const Frame& ReplayReader::frameAt(Tick tick) {
  cursors_->requireTick(tick, firstTick());
  if (cursors_->recording.isFullAt(tick)) return cursors_->frames.at(tick);
  cursors_->frame = cursors_->rerun(tick).draw();
  return cursors_->frame;
}

Match ReplayReader::matchAt(const Game& game, Tick tick) {
  cursors_->requireTick(tick, firstTick());
  std::optional<Match> match;
  if (const std::optional<Table> state = cursors_->stateToRestore(tick)) {
    match = freshMatch(header(), game);
    restoreByName(*match, header().schema, *state);
  } else {
    cursors_->rerun(game, match, tick);
  }
  match->checkInvariants();
  return *std::move(match);
}

}  // namespace tickwire
