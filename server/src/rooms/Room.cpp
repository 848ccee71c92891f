#include "rooms/Room.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <tickwire/protocol/NetworkRenderer.hpp>

#include "channel/Text.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;

/// Between ticks, paced streams are served no more often than this.
constexpr Duration shortestNap = 2ms;
/// Slow games too must send their acknowledgements in time.
constexpr Duration longestNap = 20ms;
constexpr std::size_t longestLogText = 300;

std::string_view verbFor(Occupant occupant) {
  switch (occupant) {
    case Occupant::person:
    case Occupant::bot:
      return "takes";
    case Occupant::away:
      return "is away from";
    case Occupant::nobody:
      break;
  }
  return "leaves";
}

}  // namespace

Room::Room(Setup setup, const ServerOptions& options, ServerStats& stats, Instant now)
    : name_(std::move(setup.name)),
      isNamed_(setup.isNamed),
      options_(options),
      stats_(stats),
      match_(std::move(setup.match)),
      stage_(std::move(setup.stage)),
      seating_(match_, options.bots),
      schedule_(match_.stage().tickRate, setup.number, now),
      nextDeadline_(schedule_.due()),
      offersStates_(match_.game().predictable),
      inputCodec_(match_.stage().controls) {
  match_.engine().addVisitor(NetworkRenderer{frames_});
  log(Severity::info, fmt::format("opens with seed {}", static_cast<std::uint64_t>(match_.seed())));
  if (options.record) startRecording();
}

Room::~Room() {
  if (recorder_) recorder_->finish();
  reportRecordingTrouble();
  if (hasFailed_) return;
  log(Severity::info, fmt::format("closes at tick {} with hash {}", match_.tick().count,
                                  toString(match_.world().hash())));
}

void Room::startRecording() {
  try {
    recorder_.emplace(match_, options_.record(name_), RecorderOptions{.live = true});
  } catch (const std::exception& error) {
    return log(Severity::warning, fmt::format("is not recorded: {}", error.what()));
  }
  if (recorder_->detail() == Detail::inputs) {
    log(Severity::info, "has a large state, so only its inputs and keyframes are recorded");
  }
}

void Room::reportRecordingTrouble() {
  if (!recorder_ || !recorder_->trouble()) return;
  log(Severity::warning, "is no longer recorded: " + *recorder_->trouble());
  recorder_.reset();
}

void Room::admit(const std::shared_ptr<Viewer>& viewer, const wire::Join& join,
                 const SeatToken& token, Instant now) {
  std::optional<Seat> seat = seating_.seatOf(token);
  if (!seat && !join.spectate) seat = seating_.freeSeat();
  if (seat) seating_.give(*seat, token, join.name, viewer, now);

  wire::Welcome welcome{.room = name_, .seat = seat, .rules = wire::Rules::of(match_.game())};
  welcome.sendsStates =
      seat && offersStates_ && std::ranges::count(join.predicts, welcome.rules) > 0;
  // The seed would tell a viewer a game's secrets.
  if (welcome.sendsStates) {
    welcome.seed = match_.seed();
    welcome.settings = match_.settings();
  }
  viewer->enter({match_, stage_, welcome, welcome.sendsStates ? states_ : frames_});
  viewers_.push_back(viewer);
}

void Room::advance(Instant now) {
  try {
    if (now >= schedule_.due()) tick(now);
  } catch (const std::exception& error) {
    hasFailed_ = true;
    log(Severity::warning, fmt::format("failed: {}", error.what()));
    return close("the game failed, so its room is closed; the server's log has the cause", now);
  }

  nextDeadline_ = std::min(schedule_.due(), now + longestNap);
  for (const auto& viewer : viewers_) {
    viewer->advance(now);
    if (viewer->channel().streamBacklog() == 0) continue;
    nextDeadline_ =
        std::min(nextDeadline_, std::max(viewer->channel().nextDeadline(), now + shortestNap));
  }
  std::erase_if(viewers_, [](const auto& viewer) { return viewer->isOver(); });
}

void Room::tick(Instant now) {
  ++stats_.ticks;
  if (!schedule_.next(now)) ++stats_.overruns;
  seating_.prepareTick(now);
  const TickInputs& inputs = match_.takeInputs();
  announce(inputs);
  step(inputs);
  if (states_.hasSenders()) publishState();

  for (const Result& result : match_.results()) {
    log(Severity::info, fmt::format("result at tick {}: {}", match_.tick().count, result.summary));
    const auto notice = wire::writeNotice(result);
    for (const auto& viewer : viewers_) viewer->tell(notice);
  }

  ByteWriter held;
  const auto holds = [](const Input& input) { return input.continued() != Input{}; };
  if (states_.hasSenders() && std::ranges::any_of(inputs.inputs, holds)) {
    for (const Input& input : inputs.inputs) inputCodec_.write(held, input.continued());
  }
  for (const auto& viewer : viewers_) viewer->sendSnapshots(held.bytes(), schedule_.due(), now);
}

void Room::step(const TickInputs& inputs) {
  const Frame* frame = nullptr;
  try {
    match_.step(inputs);
    if (frames_.hasSenders()) frame = &match_.draw();
  } catch (const std::exception& error) {
    if (recorder_) recorder_->fail({inputs, error.what()});
    throw;
  }
  if (recorder_) recorder_->record(inputs, frame);
  reportRecordingTrouble();
}

void Room::publishState() {
  thread_local Table state;
  match_.world().save(state);
  try {
    states_.publish(state);
  } catch (const Error& error) {
    // Those who predicted reconnect by themselves, and then get frames.
    log(Severity::warning, fmt::format("sends frames from now on: {}", error.what()));
    offersStates_ = false;
    for (const auto& viewer : viewers_) {
      if (viewer->getsStates()) viewer->drop();
    }
  }
}

void Room::announce(const TickInputs& inputs) {
  for (const auto& [seat, occupant, name] : inputs.seatChanges) {
    const std::string_view who = name.empty() ? match_.world().name(seat) : name;
    log(Severity::info, fmt::format("{:?} {} seat {}", who, verbFor(occupant), seat.index));
  }
}

void Room::close(const std::string& reason, Instant now) {
  for (const auto& viewer : std::exchange(viewers_, {})) viewer->refuse(reason, now);
}

void Room::log(Severity severity, std::string_view text) const {
  options_.log(severity, fmt::format("room {:?}: {}", name_, printable(text, longestLogText)));
}

}  // namespace tickwire
