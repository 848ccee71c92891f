#include "rooms/RoomRecorder.hpp"

#include <utility>

#include <fmt/format.h>

namespace tickwire {

RoomRecorder::RoomRecorder(Match& match, Journal& journal, RecorderOptions options, Log log)
    : match_(match), journal_(journal), log_(std::move(log)) {
  start(std::move(options));
}

RoomRecorder::~RoomRecorder() {
  if (recorder_) recorder_->finish();
}

void RoomRecorder::start(RecorderOptions options) {
  options.live = true;
  options.isCongested = [this] { return journal_.isCongested(); };
  const auto sink = [this](ByteSpan chunks) {
    hasJournalThrown_ = true;
    journal_.append(chunks);
    hasJournalThrown_ = false;
  };
  try {
    recorder_.emplace(match_, sink, options);
  } catch (const std::exception& error) {
    log_(Severity::warning, fmt::format("is not recorded: {}", error.what()));
    return journal_.forget();
  }
  detail_ = recorder_->detail();
  if (!options.appendsAfter && detail_ == Detail::inputs) {
    log_(Severity::info, "has a large state, so only its inputs and keyframes are recorded");
  }
  reportChanges();
}

void RoomRecorder::mend() {
  if (!recorder_ && journal_.startAgain()) start({});
}

Journal::Mark RoomRecorder::secure() {
  if (recorder_) recorder_->flush();
  reportChanges();
  return recorder_ ? journal_.mark() : Journal::Mark::never;
}

Journal::Mark RoomRecorder::pause() {
  if (recorder_) recorder_->pause();
  const Journal::Mark mark = secure();
  recorder_.reset();
  return mark;
}

void RoomRecorder::reportChanges() {
  if (!recorder_) return;
  if (recorder_->trouble()) {
    log_(Severity::warning, "is no longer recorded: " + *recorder_->trouble());
    recorder_.reset();
    // A state that no recording can hold will stay so, and the room would resume long before it.
    if (!hasJournalThrown_) journal_.forget();
  } else if (detail_ != recorder_->detail()) {
    detail_ = recorder_->detail();
    log_(Severity::warning,
         fmt::format(
             "keeps only its inputs and keyframes from now on: {}",
             journal_.isCongested() ? "the disk is slow" : "full detail takes over 1 GB a day"));
  }
}

}  // namespace tickwire
