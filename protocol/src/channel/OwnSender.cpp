#include "channel/OwnSender.hpp"

namespace tickwire {

OwnSender::OwnSender(const GameEngine& engine, SnapshotFeed frames, Seat seat)
    : frames_(std::move(frames)),
      seat_(seat),
      thinning_(frames_.thinOut(audienceOf(seat), frameStride(engine.world().stage().tickRate))),
      table_(engine) {}

bool OwnSender::isDue(const World& world) {
  const int rate = world.stage().tickRate;
  const int stride = frameStride(rate);
  return world.tick().count % std::max(rate / 15 / stride * stride, 1) == 0;
}

std::optional<std::string> OwnSender::publish(const World& world, const Table& state,
                                              Tick appliedInput) {
  published_ = world.tick();
  std::optional<std::string> trouble;
  try {
    if (!hasEnded_) {
      frames_.listAliases(audienceOf(seat_), aliases_);
      Table& table = table_.make(world, state, seat_, aliases_);
      table.globals.push_back(static_cast<Word>(appliedInput.count));
      tables_.publish(table);
    }
  } catch (const Error& error) {
    hasEnded_ = true;
    trouble = error.what();
  }
  if (hasEnded_) tables_.publish({.tick = world.tick(), .globals = {0}});
  return trouble;
}

void OwnSender::write(std::uint64_t packet, std::size_t budget, Bytes& out) {
  sender_.write(packet, budget, written_);
  std::swap(out, written_.slices);
}

}  // namespace tickwire
