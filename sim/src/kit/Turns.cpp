#include <tickwire/kit/Turns.hpp>

#include <fmt/format.h>

#include <tickwire/kit/Seats.hpp>
#include <tickwire/kit/Theme.hpp>

namespace tickwire::kit {
namespace {

constexpr PerSeat<std::string_view, 2> sideNames{{"Blue", "Orange"}};

void show(World& world, SpriteId status, std::string_view text, Color color) {
  world.setText(status, text);
  world.edit(status)->look.color = color;
}

}  // namespace

bool Turns::advance(World& world) {
  age = std::min(age, tickRate - 1) + 1;
  for (const SeatChange& change : world.events<SeatChange>()) {
    if (displacesBot(change, isBot[change.seat])) phase = Phase::waiting;
    if (phase == Phase::playing) showMover(world);
  }
  if (world.playerCount() < 2) {
    if (phase == Phase::over) phase = Phase::waiting;
    show(world, status, "Waiting for a second player", dim);
    return false;
  }
  if (phase == Phase::playing || (phase == Phase::over && !agreeOnRematch(world))) return false;

  phase = Phase::playing;
  mover = opener;
  age = 0;
  wantsRematch = {};
  showMover(world);
  return true;
}

bool Turns::agreeOnRematch(World& world) {
  // The pause keeps a late click from wiping the final position.
  if (age < tickRate) return false;
  for (const Seat seat : world.seats()) {
    if (!world.input(seat).clicks.empty()) wantsRematch[seat] = true;
  }
  return wantsRematch[Seat{0}] && wantsRematch[Seat{1}];
}

bool Turns::awaits(const World& world, Seat seat) const {
  return phase == Phase::playing && seat == mover && world.playerCount() == 2;
}

void Turns::showMover(World& world) const {
  show(world, status, fmt::format("{} to move", sideNames[mover]), seatColors[mover]);
}

void Turns::pass(World& world) {
  mover = opponentOf(mover);
  age = 0;
  showMover(world);
}

void Turns::finish(World& world, std::optional<Seat> winner) {
  phase = Phase::over;
  opener = opponentOf(opener);
  age = 0;
  const std::string summary = winner ? fmt::format("{} wins", sideNames[*winner]) : "A draw";
  show(world, status, summary + ". Click for a rematch",
       winner ? seatColors[*winner] : Color::white);
  world.emit(Result{winner, summary});
}

Input Turns::botInput(const World& world, Seat seat, const std::function<Vec2()>& choose) const {
  if (phase == Phase::over && age == tickRate && !wantsRematch[seat])
    return Input::clicking({-1, -1});
  return awaits(world, seat) && age >= tickRate / 2 ? Input::clicking(choose()) : Input{};
}

void removePieces(World& world) {
  for (const SpriteId piece : world.all<Piece>()) world.remove(piece);
}

}  // namespace tickwire::kit
