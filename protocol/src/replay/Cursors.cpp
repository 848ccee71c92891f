#include "replay/Cursors.hpp"

#include "replay/PackedFrame.hpp"
#include "replay/RecordedInputs.hpp"

namespace tickwire::replay {
namespace {

bool hasShape(const Recording& recording, TableCursor::Of what, const Table& table) {
  if (what == TableCursor::Of::frames) return isStoredFrame(table);
  if (recording.formatOne()) return recording.formatOne()->isState(table);
  const auto& [globals, parts] = recording.header().schema;
  return table.globals.size() == globals.words && table.columns.width() == 0 &&
         std::ranges::equal(table.parts, parts, {}, &Columns::width,
                            [](const FieldLayout& part) { return 1 + part.words; });
}

/// Decodes one table, and refuses it unless it has the shape that its readers count on.
ByteView decode(const Recording& recording, TableCursor::Of what, const Chunk& chunk,
                ByteView bytes, Tick tick, Baselines baselines, Table& table) {
  return Recording::reading(chunk, [&] {
    const ByteView rest = recording.formatOne() ? FormatOne::decode(bytes, tick, baselines, table)
                                                : decodeTable(bytes, tick, baselines, table);
    if (!hasShape(recording, what, table)) {
      throw Error("a table does not have the fields that the header names");
    }
    return rest;
  });
}

}  // namespace

void decodeInputs(const Recording& recording, const Chunk& chunk, const Ticks& ticks,
                  std::vector<TickInputs>& inputs) {
  inputs.resize(static_cast<std::size_t>(chunk.last - chunk.start));
  Recording::reading(chunk,
                     [&] { decodeInputs(ticks.inputs, recording.header().stage.seats, inputs); });
}

bool decodeState(const Recording& recording, const Chunk& chunk, const Keyframe& keyframe,
                 Table& state) {
  if (keyframe.state.empty() && chunk.start == Tick{}) return false;
  decode(recording, TableCursor::Of::states, chunk, keyframe.state, chunk.start, {}, state);
  if (recording.formatOne()) state = recording.formatOne()->converted(state);
  return true;
}

const TickInputs& InputCursor::at(Tick tick) {
  if (tick <= chunk_.start || tick > chunk_.last) {
    const Chunk chunk = recording_.ticksFor(tick);
    chunk_ = {};
    decodeInputs(recording_, chunk, recording_.ticks(chunk), inputs_);
    chunk_ = chunk;
  }
  return inputs_[static_cast<std::size_t>(tick - chunk_.start - 1)];
}

const Table& TableCursor::at(Tick tick) {
  const auto now = [&] { return trail_.latest().tick; };
  try {
    if (!chunk_ || tick < now() || tick > now() + 1) {
      const Chunk keyframe = recording_.fullKeyframeFor(tick);
      if (!chunk_ || tick < now() || keyframe.start > now()) enter(keyframe);
    }
    while (now() < tick) {
      while (now() == chunk_->last) enter(recording_.after(*chunk_).value());
      unread_ = decode(recording_, what_, *chunk_, unread_, now() + 1, trail_.baselines(), next_);
      std::swap(trail_.advance(), next_);
    }
  } catch (...) {
    chunk_.reset();
    throw;
  }
  return trail_.latest();
}

void TableCursor::enter(const Chunk& chunk) {
  chunk_ = chunk;
  if (chunk.kind == ChunkKind::keyframe) {
    const Keyframe keyframe = recording_.keyframe(chunk);
    decode(recording_, what_, chunk, what_ == Of::states ? keyframe.state : keyframe.frame,
           chunk.start, {}, trail_.latest());
    trail_.restart();
  } else {
    Ticks ticks = recording_.ticks(chunk);
    bytes_ = std::move(what_ == Of::states ? ticks.states : ticks.frames);
    unread_ = bytes_;
  }
}

const Table& StateCursor::at(Tick tick) {
  const Table& stored = stored_.at(tick);
  if (!recording_.formatOne()) return stored;
  converted_ = recording_.formatOne()->converted(stored);
  return converted_;
}

const Frame& FrameCursor::at(Tick tick) {
  unpackFrame(stored_.at(tick), frame_);
  return frame_;
}

}  // namespace tickwire::replay
