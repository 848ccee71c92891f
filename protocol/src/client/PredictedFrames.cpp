#include "client/PredictedFrames.hpp"

#include <algorithm>

namespace tickwire {
namespace {

/// What remains of a correction after a tick.
constexpr Fixed fade = 0.8;
constexpr Fixed unnoticeable = 0.125;

}  // namespace

void PredictedFrames::rollBack(Tick last, std::optional<Frame> agreed) {
  agreed_ = std::move(agreed);
  if (latest_ && last < latest_->table.tick) recent_.clear();
}

bool PredictedFrames::wants(Tick tick, Tick last) const {
  return last - tick <= 1 || (latest_ && tick == latest_->table.tick);
}

bool PredictedFrames::add(Frame frame, Tick last) {
  const Tick tick = frame.table.tick;
  const bool hasMoved = latest_ && tick == latest_->table.tick && noteCorrections(frame);
  if (last - tick > 1) return hasMoved;
  if (latest_ && tick > latest_->table.tick) fadeCorrections();
  if (!latest_ || tick >= latest_->table.tick || tick == last) latest_ = frame;
  recent_.add(std::move(frame));
  return hasMoved;
}

bool PredictedFrames::noteCorrections(const Frame& revised) {
  bool moved = false;
  corrections_.resize(std::min(revised.rows(), latest_->rows()));
  for (std::size_t row = 0; row < corrections_.size(); ++row) {
    const DrawItem before = latest_->item(row);
    const DrawItem after = revised.item(row);
    Correction& correction = corrections_[row];
    if (!correction.appliesTo(after)) correction = {after.id, after.jumps};
    if (!correction.appliesTo(before)) continue;
    moved = moved || before.position != after.position;
    if (!agreed_ || (row < agreed_->rows() && correction.appliesTo(agreed_->item(row))))
      correction.offset += before.position - after.position;
  }
  return moved;
}

void PredictedFrames::fadeCorrections() {
  for (Correction& correction : corrections_) {
    Vec2& offset = correction.offset;
    offset = max(abs(offset.x), abs(offset.y)) > unnoticeable ? offset * fade : Vec2{};
  }
}

const Frame& PredictedFrames::at(Moment moment) {
  moment = std::min(moment, Moment::of(latest_->table.tick));
  shown_ = recent_.at(moment.tick(), moment.fraction());
  for (std::size_t row = 0; row < std::min(corrections_.size(), shown_.rows()); ++row) {
    DrawItem item = shown_.item(row);
    if (!shown_.isDrawn(row) || !corrections_[row].appliesTo(item)) continue;
    item.position += corrections_[row].offset;
    shown_.put(item);
  }
  return shown_;
}

}  // namespace tickwire
