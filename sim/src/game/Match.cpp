#include <tickwire/sim/Match.hpp>

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "Text.hpp"

namespace tickwire {

std::string botName(Seat seat) { return fmt::format("Bot {}", seat.index + 1); }

GameEngine Match::setUp(Seed seed, Overflows overflows) const {
  const Game& game = *game_;
  if (game.leastSeats > game.mostSeats) {
    throw Error(fmt::format("{} has leastSeats {} above mostSeats {}", game.name, game.leastSeats,
                            game.mostSeats));
  }
  GameEngine engine{seed,
                    {.seats = game.mostSeats,
                     .controls = game.controls,
                     .textures = game.textures,
                     .sounds = game.sounds,
                     .typefaces = game.typefaces,
                     .music = game.music},
                    {game.options, settings_}};
  engine.world().files_ = {game_, &game.files};
  engine.setStep(game.step);
  engine.setBot(game.bot);
  // As in a new Match, it is the first tick that fails for an overflow here.
  engine.setOverflows(overflows == Overflows::fail ? Overflows::note : overflows);
  engine.watcher_.run({}, "the setup", [&] {
    if (game.setup) detail::namingFields(engine.world().parts(), [&] { game.setup(engine); });
    engine.finishSetup();
  });
  if (overflows == Overflows::fail) engine.setOverflows(overflows);
  return engine;
}

const Game& findGame(std::span<const Game> games, std::string_view name) {
  std::vector<std::string_view> known;
  for (const Game& game : games) {
    if (equalIgnoringCase(game.name, name)) return game;
    known.emplace_back(game.name);
  }
  throw Error(fmt::format("unknown game {:?}: choose from {}", name, fmt::join(known, ", ")));
}

Match::Match(Game game, Seed seed, const Settings& settings)
    : game_(std::make_shared<const Game>(std::move(game))),
      seed_(seed),
      settings_(Options{game_->options, settings}.settings()),
      engine_(setUp(seed, Overflows::note)) {
  forgetWaiting();
}

void Match::reset(Seed seed) {
  engine_ = setUp(seed, engine_.overflows());
  seed_ = seed;
  forgetWaiting();
}

void Match::forgetWaiting() {
  waiting_.seatChanges.clear();
  waiting_.inputs.assign(stage().seats, {});
}

void Match::join(Seat seat, std::string name, Occupant occupant) {
  setInput(seat, {});
  waiting_.seatChanges.push_back({seat, occupant, std::move(name)});
}

void Match::fillWithBots(std::optional<std::size_t> players) {
  std::vector<Seat> empty = world().seats();
  std::erase_if(empty, [&](Seat seat) { return occupant(seat) != Occupant::nobody; });
  std::size_t playing = stage().seats - empty.size();
  for (const Seat seat : empty) {
    if (playing++ >= players.value_or(game_->leastSeats)) return;
    join(seat, botName(seat), Occupant::bot);
  }
}

Occupant Match::occupant(Seat seat) const {
  Occupant latest = world().occupant(seat);
  for (const SeatChange& change : waiting_.seatChanges) {
    if (change.seat == seat) latest = change.occupant;
  }
  return latest;
}

void Match::setInput(Seat seat, const Input& input) {
  if (occupant(seat) == Occupant::nobody && input != Input{}) {
    throw Error(
        fmt::format("seat {} is empty, so its input would be lost: join it first", seat.index));
  }
  waiting_.inputs[seat.index] = input;
}

const TickInputs& Match::takeInputs() {
  taken_.inputs.resize(stage().seats);
  for (Seat seat; seat.index < stage().seats; ++seat.index) {
    Input& waiting = waiting_.inputs[seat.index];
    Input input;
    if (const Occupant who = occupant(seat); who == Occupant::person) {
      input = waiting;
    } else if (who != Occupant::nobody && game_->bot &&
               world().occupant(seat) != Occupant::nobody) {
      // A bot is first asked once the world knows of its seat.
      engine_.watcher_.run(tick() + 1, "the bot", [&] {
        detail::namingFields(world().parts(), [&] { input = game_->bot(world(), seat); });
      });
    }
    taken_.inputs[seat.index] = stage().controls.filter(input);
    waiting = waiting.continued();
  }
  taken_.seatChanges = std::exchange(waiting_.seatChanges, {});
  return taken_;
}

const TickInputs& Match::step() {
  engine_.step(takeInputs());
  return taken_;
}

void Match::restore(const Table& state) {
  engine_.world().restore(state);
  forgetWaiting();
}

void Match::pose(const Table& state, std::span<const Input> inputs) {
  restore(state);
  std::vector<Input>& own = engine_.world().inputs_;
  std::copy_n(inputs.begin(), std::min(inputs.size(), own.size()), own.begin());
}

bool Match::dropOwnDrawing() {
  return std::erase_if(engine_.drawingPasses_, [](const Pass<DrawingVisitor>& pass) {
           return pass.type != detail::typeKey<SimpleDrawingVisitor>() &&
                  pass.type != detail::typeKey<GridDrawingVisitor>();
         }) != 0;
}

void Match::checkInvariants() const {
  if (!game_->invariants) return;
  engine_.watcher_.run(tick(), "the invariants", [&] {
    detail::namingFields(world().parts(), [&] { game_->invariants(world()); });
  });
}

}  // namespace tickwire
