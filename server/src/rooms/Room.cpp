#include "rooms/Room.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <tickwire/protocol/NetworkRenderer.hpp>
#include <tickwire/sim/Secrets.hpp>

#include "channel/Text.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;

/// Between ticks, paced streams are served no more often than this.
constexpr Duration shortestNap = 2ms;
/// Slow games too must send their acknowledgements and keep-alives.
constexpr Duration longestNap = 100ms;
constexpr std::size_t longestLogText = 300;
constexpr std::int64_t probationSeconds = 10;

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

/// Valid until the next call on this thread. One for all rooms stays in the cache.
const Table& scratchStateOf(const Match& match) {
  thread_local Table state;
  match.world().save(state);
  return state;
}

}  // namespace

Room::Room(Setup setup, const ServerOptions& options, ServerStats& stats, Instant now)
    : name_(std::move(setup.note.name)),
      isNamed_(setup.note.isNamed),
      secretTag_(setup.note.secretTag),
      id_(setup.note.match),
      options_(options),
      stats_(stats),
      match_(std::move(setup.start.match)),
      stage_(std::move(setup.stage)),
      seating_(match_, options.bots),
      schedule_(match_.stage().tickRate, setup.number, now),
      nextDeadline_(schedule_.due()),
      hasBegun_(setup.resumes),
      results_(std::move(setup.note.results), match_.tick()),
      journal_(setup.journal) {
  match_.engine().addVisitor(NetworkRenderer{frames_});
  if (setup.resumes) {
    seating_.hold(setup.note.seats, results_.next(), now);
    pausedUntil_ = now + Seating::gracePeriod;
    probationEnd_ = match_.tick() + probationSeconds * match_.stage().tickRate;
    const std::string& change = setup.start.change;
    log(Severity::info, fmt::format("resumes at tick {}{}", match_.tick().count,
                                    change.empty() ? "" : " in a new recording, as " + change));
  } else {
    seating_.standInForAll();
    log(Severity::info, "opens");
  }
  if (match_.game().predictable && !setup.note.hasEndedFeed) inputLog_.emplace(match_);
  guardSecrets();
  if (journal_ == nullptr) return;
  RecorderOptions& recording = setup.start.recording;
  if (const auto latest = results_.latest(); recording.appendsAfter && !latest.empty()) {
    recording.appendsAfter->result = latest.back().numbered.result.summary;
  }
  // First, as the old note may have results of ticks that were lost, and are now played anew.
  writeNote();
  recorder_.emplace(match_, *journal_, std::move(recording),
                    [this](Severity severity, const std::string& text) { log(severity, text); });
}

std::size_t Room::spectators() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(sessions_, [](const auto& session) { return !session->isPlayer(); }));
}

bool Room::isStreaming() const {
  return std::ranges::any_of(
      sessions_, [](const auto& session) { return session->channel().streamBacklog() > 0; });
}

bool Room::isOver() const {
  if (results_.isWaiting()) return false;
  return hasThrown_ || (sessions_.empty() && seating_.people() == 0 && !isPaused());
}

void Room::admit(const std::shared_ptr<Session>& session, const wire::Join& join,
                 const SeatToken& token, Instant now) {
  std::optional<Seat> seat = join.spectate ? std::nullopt : seating_.seatOf(token);
  if (!seat && !join.spectate) {
    seat = seating_.freeSeat();
    if (seat) seating_.reserve(*seat, token, join.name, results_.next(), now);
    if (!seat) hopefuls_.push_back({session, token, join.name});
  }
  if (seat) seating_.give(*seat, session, now);

  wire::Welcome welcome{
      .room = name_, .seat = seat, .rules = wire::Rules::of(match_.game()), .match = id_};
  if (options_.isLinkPublic || session->channel().peer().isLoopback()) welcome.link = options_.link;
  const std::uint64_t unheard = seat ? seating_.firstUnheardResult(*seat) : results_.next();
  welcome.firstResult = join.match == id_ ? std::min(join.firstResult, results_.next()) : unheard;
  if (seat) welcome.lastLine = seating_.lastLineOf(*seat);
  const bool hasGame = seat && std::ranges::count(join.predicts, welcome.rules) > 0;
  welcome.sendsInputs = hasGame && inputLog_;
  welcome.sendsOwn = hasGame && !inputLog_ && match_.engine().predictionPlan().isOn;
  // The seed would tell a viewer a game's secrets.
  if (welcome.sendsInputs) welcome.seed = match_.seed();
  if (welcome.sendsInputs || welcome.sendsOwn) welcome.settings = match_.settings();
  session->enter({match_, stage_, welcome, frames_, welcome.sendsInputs ? &*inputLog_ : nullptr});
  session->tell(wire::writeNotice(seating_.roster()));
  results_.tell(*session);
  sessions_.push_back(session);
  if (seat && pausedUntil_) pausedUntil_ = std::min(*pausedUntil_, now + patienceForOthers);
}

void Room::advance(Instant now) {
  try {
    if (now >= schedule_.due()) standsStill(now) ? showStill(now) : tick(now);
  } catch (const std::exception& error) {
    hasThrown_ = true;
    log(Severity::warning, fmt::format("failed: {}", error.what()));
  }
  reportOverflow();
  if (results_.needsMark())
    results_.await(recorder_ ? recorder_->secure() : Journal::Mark::never, now);
  if (results_.isWaiting()) releaseResults(now);
  tendRecording();
  if (hasFailed()) return close(failureNotice, now);
  if (notedSeats_ != seating_.version()) writeNote();
  tendSessions(now);
}

/// A new room waits until someone can see it, and a resumed one for its players.
bool Room::standsStill(Instant now) {
  const auto isWatched = [&] { return std::ranges::any_of(sessions_, &Session::canSee); };
  hasBegun_ = hasBegun_ || sessions_.empty() || isWatched();
  if (pausedUntil_ && (now >= *pausedUntil_ || (isWatched() && seating_.isEveryoneHere()))) {
    pausedUntil_.reset();
  }
  return !hasBegun_ || pausedUntil_ || hasThrown_;
}

void Room::reportOverflow() {
  const std::optional<Overflow>& first = match_.engine().firstOverflow();
  if (!first || std::exchange(hasReportedOverflow_, true)) return;
  log(Severity::warning, fmt::format("goes on after its first overflow, at tick {}: {}",
                                     first->tick.count, first->message));
}

void Room::releaseResults(Instant now) {
  results_.release(journal_, now,
                   [this](Severity severity, const std::string& text) { log(severity, text); });
  for (const auto& session : sessions_) results_.tell(*session);
}

void Room::tendRecording() {
  if (!recorder_) return;
  recorder_->reportChanges();
  // A new recording lacks the ticks of earlier results, so those must first be in the log.
  if (!hasThrown_ && !results_.isWaiting()) recorder_->mend();
}

void Room::offerSeat(Instant now) {
  std::erase_if(hopefuls_, [&](const Hopeful& each) { return each.session->isOver(); });
  const std::optional<Seat> seat = hopefuls_.empty() ? std::nullopt : seating_.freeSeat();
  if (!seat) return;
  const auto first = std::ranges::find_if(hopefuls_, [&](const Hopeful& each) {
    return each.session->channel().silence(now) < Seating::awayAfter;
  });
  if (first == hopefuls_.end()) return;
  const SeatToken token = first->token;
  if (!seating_.seatOf(token))
    seating_.reserve(*seat, token, first->name, first->session->nextResult, now);
  // One that has reconnected is in line more than once.
  std::erase_if(hopefuls_, [&](const Hopeful& each) {
    if (each.token != token) return false;
    each.session->dismiss(wire::SeatOffer{}, now);
    std::erase(sessions_, each.session);
    departed_.push_back(each.session);
    return true;
  });
}

void Room::tendSessions(Instant now) {
  nextDeadline_ = std::min(schedule_.due(), now + longestNap);
  for (const auto& session : sessions_) {
    if (!hasThrown_) tendFeed(*session, now);
    session->advance(now);
    if (session->isOver()) departed_.push_back(session);
    if (session->channel().streamBacklog() == 0) continue;
    nextDeadline_ =
        std::min(nextDeadline_, std::max(session->channel().nextDeadline(), now + shortestNap));
  }
  std::erase_if(sessions_, [](const auto& session) { return session->isOver(); });
}

/// Players get no picture yet, as they would run ahead of it and send inputs for ticks to come.
void Room::showStill(Instant now) {
  schedule_.next(now);
  if (!isPaused() || hasThrown_ || spectators() == 0) return;
  match_.draw();
  for (const auto& session : sessions_) {
    if (!session->isPlayer()) session->sendTick(schedule_.due(), now);
  }
}

void Room::tick(Instant now) {
  const Duration lateness = now - schedule_.due();
  stats_.ticks.add();
  stats_.tickLateness.add(lateness);
  if (2 * lateness * match_.stage().tickRate > 1s) stats_.ticksLate.add();
  if (!schedule_.next(now)) stats_.overruns.add();

  seating_.prepareTick(now);
  const TickInputs& inputs = step();
  if (!inputs.seatChanges.empty()) tellAll(seating_.roster());
  offerSeat(now);
  for (const auto& session : sessions_) session->sendTick(schedule_.due(), now);
}

/// Returns what it applied.
const TickInputs& Room::step() {
  static const TickInputs noInputs;
  TickProducts made;
  const TickInputs& applied = playTick(
      recorder_ ? recorder_->recorder() : nullptr,
      [&]() -> auto& {
        return inProgress_.run(noInputs, [&]() -> auto& { return match_.takeInputs(); });
      },
      [&](const TickInputs& inputs) { return made = play(inputs); });
  if (inputLog_) feedInputs(applied, made.state);
  if (match_.engine().predictionPlan().isOn && OwnSender::isDue(match_.world()))
    publishOwn(made.state);
  return applied;
}

/// `state` is null if this tick's has not been saved.
void Room::publishOwn(const Table* state) {
  for (const auto& session : sessions_) {
    if (!session->predictsOwn()) continue;
    if (state == nullptr) state = &scratchStateOf(match_);
    if (const auto trouble = session->publishOwn(match_.world(), *state))
      log(Severity::warning, fmt::format("a player's prediction ends: {}", *trouble));
  }
}

TickProducts Room::play(const TickInputs& inputs) {
  announce(inputs);
  const bool keepsStates = recorder_ && recorder_->keepsStates();
  const Frame* frame = inProgress_.run(inputs, [&] {
    // Else the feed would take the sprites that the first tick removes for hidden ones.
    if (match_.tick() == Tick{} && frames_.hasSenders()) match_.draw();
    match_.step(inputs);
    guardSecrets();
    return keepsStates || frames_.hasSenders() ? &match_.draw() : nullptr;
  });
  if (std::vector<Result> results = match_.results(); !results.empty()) {
    for (Result& result : results) results_.add(std::move(result), match_.tick());
    // Before the tick is recorded, or a room could resume after a result that it knows nothing of.
    writeNote();
  }
  return {frame, keepsStates ? &scratchStateOf(match_) : nullptr};
}

void Room::recordFatalTick(Fault::Kind kind, const std::string& cause) {
  inProgress_.ifRunning([&](const TickInputs& inputs) {
    if (Recorder* recorder = recorder_ ? recorder_->recorder() : nullptr)
      recorder->fail({inputs, cause, true, kind});
  });
}

/// `state` is null if this tick's has not been saved.
void Room::feedInputs(const TickInputs& applied, const Table* state) {
  InputLog& inputs = inputLog_.value();
  inputs.add(applied);
  if (!inputs.isAtBeat()) return;
  std::optional<Tick> needless;
  for (const auto& session : sessions_) {
    if (const FeedSender* feed = session->feed())
      needless = std::min(needless.value_or(inputs.newest()), feed->needsAfter());
  }
  inputs.forget(needless.value_or(inputs.newest()));
  if (!needless) return;
  try {
    inputs.hash(state != nullptr ? *state : scratchStateOf(match_));
  } catch (const Error& error) {
    endFeed(error.what());
  }
}

void Room::tendFeed(Session& session, Instant now) {
  FeedSender* feed = session.feed();
  if (feed == nullptr) return;
  if (const auto tick = session.takeDisagreement()) {
    log(Severity::warning,
        fmt::format("the game of the player in seat {} differs from the server's by tick {}",
                    feed->seat().index, tick->count));
  }
  try {
    feed->sendState(session.channel(), now);
  } catch (const Error& error) {
    return endFeed(error.what());
  }
  if (!feed->isHopeless()) return;
  log(Severity::info, fmt::format("the player in seat {} gets frames, as its link is too slow for "
                                  "the inputs",
                                  feed->seat().index));
  session.changeToFrames(frames_);
}

/// Whatever the game claims, neither a state with a secret goes out, nor the inputs that made it.
void Room::guardSecrets() {
  if (const auto secret = inputLog_ ? findSecret(match_.world()) : std::nullopt) {
    endFeed(fmt::format("at tick {}, {} is a secret: set predictable = false", match_.tick().count,
                        *secret));
  }
}

void Room::endFeed(std::string_view cause) {
  log(Severity::warning, fmt::format("sends frames from now on: {}", cause));
  for (const auto& session : sessions_) session->changeToFrames(frames_);
  inputLog_.reset();
  notedSeats_ = 0;
}

void Room::announce(const TickInputs& inputs) {
  for (const auto& [seat, occupant, name] : inputs.seatChanges) {
    const std::string_view who = name.empty() ? match_.world().name(seat) : name;
    log(Severity::info, fmt::format("{:?} {} seat {}", who, verbFor(occupant), seat.index));
  }
}

void Room::tellAll(const wire::Notice& notice) {
  const auto bytes = wire::writeNotice(notice);
  for (const auto& session : sessions_) session->tell(bytes);
}

void Room::writeNote() {
  notedSeats_ = seating_.version();
  if (journal_ == nullptr) return;
  journal_->note({match_.game().name, name_, isNamed_, id_, seating_.heldSeats(), results_.latest(),
                  secretTag_, match_.game().predictable && !inputLog_});
}

void Room::close(const std::string& reason, Instant now) {
  releaseResults(Instant::max());
  hopefuls_.clear();
  for (auto& session : std::exchange(sessions_, {})) {
    session->refuse(reason, now);
    departed_.push_back(std::move(session));
  }
}

void Room::pause() {
  if (!recorder_ || hasThrown_) return;
  if (!journal_->isRecording()) releaseResults(Instant::max());
  tendRecording();
  writeNote();
  // One that is paused already keeps its mark, as the disk may only be slow.
  if (recorder_->recorder() != nullptr) pauseMark_ = recorder_->pause();
}

bool Room::reportPause() const {
  if (isSaved()) {
    log(Severity::info, "pauses " + standing());
    return true;
  }
  const bool resumes = journal_->canResume();
  log(Severity::warning,
      fmt::format("cannot pause, as the disk does not take it; {}",
                  resumes ? "it will resume from what was written before" : "its match is lost"));
  return resumes;
}

/// Only now may the log have the seed, which tells all of a game's chance.
void Room::logEnd() const {
  log(Severity::info,
      fmt::format("closes {}; its seed was {}", hasThrown_ ? "as it failed" : standing(),
                  static_cast<std::uint64_t>(match_.seed())));
}

std::string Room::standing() const {
  return fmt::format("at tick {} with hash {}", match_.tick().count,
                     toString(match_.world().hash()));
}

void Room::log(Severity severity, std::string_view text) const {
  options_.log(severity, fmt::format("room {:?}: {}", name_, printable(text, longestLogText)));
}

}  // namespace tickwire
