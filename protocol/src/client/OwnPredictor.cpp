#include "client/OwnPredictor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <tickwire/sim/Match.hpp>
#include <tickwire/sim/detail/Owners.hpp>
#include <tickwire/sim/detail/SeatTable.hpp>

#include "snapshot/Ranks.hpp"

namespace tickwire {
namespace {

using detail::SeatTable;

/// Bounds the work of one rollback. Past it, the own sprites wait for the server.
constexpr int longestLeadSeconds = 1;
constexpr int mostKeptInputs = 4 * longestLeadSeconds * Stage::maxTickRate;

/// Of a seat's own, in one frame. More could not be told apart by ear.
constexpr int mostSoundsAtOnce = 256;

bool isIn(const Frame& frame, SpriteId id) {
  return id.index < frame.rows() && frame.isDrawn(id.index) && frame.item(id.index).id == id;
}

bool isConfirmed(SpriteId id) { return id.generation < SeatTable::firstPredictedGeneration; }

}  // namespace

OwnPredictor::OwnPredictor(const Game& game, const Settings& settings,
                           std::shared_ptr<const Stage> stage, Seat seat, Interpolator& frames)
    : replica_(Match{game, {}, settings}.engine(), std::move(stage), seat),
      seat_(seat),
      frames_(frames),
      sounds_(replica_.world().stage().tickRate) {
  const Stage& own = replica_.world().stage();
  if (own.controls.mostLag != 0) frames.remember(longestLeadSeconds * own.tickRate);
}

void OwnPredictor::receive(const wire::Message& message) {
  if (message.own.empty()) return;
  receiver_.receive({message.snapshot.tick, message.own});
  if (!receiver_.isWhole() || receiver_.tick() <= confirmed_) return;
  confirmed_ = receiver_.tick();
  arrived_ = receiver_.table();
}

Moment OwnPredictor::watch(Moment present, Moment natural) {
  const double rate = replica_.world().stage().tickRate;
  const double gap = std::clamp(present.ticks - natural.ticks, 0.0, 4 * rate);
  // Each change is an input to send, so it takes more than noise.
  if (gap > lag_ + 0.5 || gap < lag_ - 1.5) lag_ = static_cast<std::uint32_t>(std::ceil(gap));
  const double step = std::max(present.ticks - std::exchange(present_, present).ticks, 0.0) / 8;
  const double error = lag_ - behind_;
  behind_ += std::abs(error) > rate / 5 ? error : std::clamp(error, -step, step);
  return {present.ticks - behind_};
}

void OwnPredictor::addInput(Tick tick, const Input& input) {
  inputs_.emplace_back(tick, input);
  if (std::ssize(inputs_) > mostKeptInputs) inputs_.pop_front();
}

void OwnPredictor::rollBack(Table table) {
  if (table.parts.empty() || table.globals.empty())
    throw Error("this seat has too many sprites to predict; the server's log has the limit");
  const auto age = static_cast<std::uint32_t>(table.tick.count) -
                   static_cast<std::uint32_t>(table.globals.back());
  table.globals.pop_back();
  replica_.restore(table);

  // An input that was late is still to come, and the server will take it with the next tick.
  queuedThrough_ = table.tick - age;
  while (inputs_.size() > 1 && inputs_[1].first <= queuedThrough_) inputs_.pop_front();
  due_ = {};
  if (!inputs_.empty() && inputs_.front().first <= queuedThrough_)
    due_.add(inputs_.front().second.continued());

  replaced_.clear();
  const detail::Owners owners{replica_.world()};
  for (const SpriteId id : replica_.world().all()) {
    if (id.index >= SeatTable::mostUnseen && owners.of(id.index) == seat_)
      replaced_.push_back(SeatTable::shownIdOf(id));
  }
  for (Departure& each : departures_) {
    if (!each.tick && !std::ranges::binary_search(replaced_, each.id)) each.tick = table.tick;
  }
}

Input OwnPredictor::takeInput(Tick tick) {
  auto next = std::ranges::upper_bound(inputs_, queuedThrough_, {}, &std::pair<Tick, Input>::first);
  for (; next != inputs_.end() && next->first <= tick; ++next) due_.add(next->second);
  queuedThrough_ = std::max(queuedThrough_, tick);
  return due_.take();
}

void OwnPredictor::runTo(Tick tick, Moment moment, Tick watched, ClientStats& stats) {
  if (!confirmed_) return;
  moment_ = moment;
  const World& world = replica_.world();
  const int longestLead = longestLeadSeconds * world.stage().tickRate;
  const Tick last = std::clamp(tick, *confirmed_, *confirmed_ + longestLead);
  const auto drawIfNeeded = [&] {
    if (own_.wants(world.tick(), last) && own_.add(replica_.draw(), last)) ++stats.corrections;
  };
  if (arrived_) {
    ++stats.rollbacks;
    stats.ticksRolledBack +=
        static_cast<std::uint64_t>(std::max(world.tick(), *confirmed_) - *confirmed_);
    own_.rollBack(last);
    rollBack(*std::exchange(arrived_, {}));
    drawIfNeeded();
  }
  const auto seen = [this](SpriteId id, Tick then) { return frames_.placeOf(id, then); };
  while (world.tick() < last) {
    replica_.step(takeInput(world.tick() + 1), seen);
    hearSounds(watched);
    drawIfNeeded();
  }
}

void OwnPredictor::hearSounds(Tick watched) {
  const auto now = static_cast<std::uint32_t>(replica_.world().tick().count);
  for (const detail::KeptSound& echo : replica_.world().echoes().slots()) {
    if (echo.origin.serial != 0 && echo.tick == now && intersect(echo.audience, audienceOf(seat_)))
      sounds_.hear(echo.origin.serial, detail::itemOf(echo, 0), watched);
  }
}

const Frame& OwnPredictor::merge(const Frame& others) {
  if (own_.empty()) return others;
  merged_ = others;
  hideCopies(others);
  seeOff(others);

  const Frame& own = own_.at(moment_);
  const Frame& latest = own_.latest();
  for (std::size_t row = own.nextSeen(0); row < own.rows(); row = own.nextSeen(row + 1)) {
    // A guess from before the table may be in the newest tick under the server's id.
    const DrawItem item = own.item(row);
    if (isConfirmed(item.id) || own.table.tick >= confirmed_) addOwn(item, own, others);
  }
  // What the newest input has spawned shows at once, and not only when its tick is over.
  for (std::size_t row = latest.nextSeen(0); row < latest.rows(); row = latest.nextSeen(row + 1)) {
    if (!isIn(own, latest.item(row).id)) addOwn(latest.item(row), latest, others);
  }
  sounds_.addTo(merged_);
  return merged_;
}

void OwnPredictor::hideCopies(const Frame& others) {
  int heard = 0;
  for (std::size_t row = others.nextSeen(0); row < others.rows(); row = others.nextSeen(row + 1)) {
    DrawItem item = others.item(row);
    item.id.index = static_cast<std::uint32_t>(row);
    const bool isOwnSound = item.look.shape == Shape::sound && item.layer != 0;
    if (isOwnSound && ++heard <= mostSoundsAtOnce)
      sounds_.hear(static_cast<std::uint32_t>(item.layer), item, others.table.tick);
    if (isOwnSound || item.audience == audienceOf(seat_) ||
        std::ranges::binary_search(replaced_, item.id))
      merged_.put({.id = item.id, .audience = Audience::nobody});
  }
}

/// The frames are older than the table, so a sprite that the seat has lost would leap back. It
/// waits for them where it was, and then glides to its place if it still has one, as a camera does.
void OwnPredictor::seeOff(const Frame& others) {
  const int glide = replica_.world().stage().tickRate / 4 + 1;
  std::erase_if(departures_, [&](const Departure& each) {
    if (!each.tick || !isIn(merged_, each.id)) return true;
    DrawItem item = merged_.item(each.id.index);
    const std::int64_t passed = std::max<std::int64_t>(others.table.tick - *each.tick, 0);
    if (passed >= glide || item.jumps != each.jumps) return true;
    if (passed == 0) item.angle = each.angle;
    item.position = lerp(each.position, item.position, Fixed{static_cast<int>(passed)} / glide);
    merged_.put(item);
    return false;
  });
}

/// It takes the row and the rank of the server's copy, if the frame has one yet.
void OwnPredictor::addOwn(DrawItem item, const Frame& own, const Frame& others) {
  if (item.look.shape == Shape::sound || !intersect(item.audience, audienceOf(seat_))) return;
  const SpriteId shown = SeatTable::shownIdOf(item.id);
  if (isConfirmed(item.id) && isIn(others, shown)) {
    item.id = shown;
    item.layer = others.item(shown.index).layer;
    departures_.push_back({shown, item.position, item.angle, item.jumps});
  } else if (merged_.rows() < maxSprites) {
    item.id.index = static_cast<std::uint32_t>(merged_.rows());
    item.layer = snapshot::topOfLayer(item.layer);
  } else {
    return;
  }
  item.audience = Audience::everyone;
  if (item.look.text != TextId::none) {
    const TextId handle{item.id.index + 1};
    merged_.table.texts.set(handle, own.text(std::exchange(item.look.text, handle)));
  }
  merged_.put(item);
}

}  // namespace tickwire
