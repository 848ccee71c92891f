#include "app/screens/Legends.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "picture/Text.hpp"

namespace tickwire::viewer {
namespace {

std::string symbolsOf(const Binding& binding, std::string_view between, const Keycaps& caps) {
  if (!binding.alternate) return caps.of(binding.key);
  return fmt::format("{}{}{}", caps.of(binding.key), between, caps.of(*binding.alternate));
}

std::string describe(const RosterEntry& player, bool isOwn) {
  if (player.occupant == Occupant::nobody) return "Free";
  if (isOwn) return player.name + " (you)";
  return player.occupant == Occupant::away ? player.name + " (away)" : player.name;
}

}  // namespace

std::vector<std::string> hintsFor(const Controls& controls, const Keycaps& caps) {
  std::vector<std::string> hints;
  if (controls.clicks) hints.emplace_back("Click to play");
  for (const Binding& binding : controls.bindings) {
    hints.push_back(fmt::format("{} {}", symbolsOf(binding, "/", caps), binding.action));
  }
  return hints;
}

std::vector<std::string> hintsForTwo(Controls controls, const Keycaps& caps) {
  std::vector<std::string> first;
  std::vector<std::string> second;
  for (const Binding& binding : controls.bindings) {
    if (!binding.alternate) continue;
    first.push_back(caps.of(*binding.alternate));
    second.push_back(caps.of(binding.key));
  }
  std::erase_if(controls.bindings,
                [](const Binding& binding) { return binding.alternate.has_value(); });
  std::vector<std::string> hints = hintsFor(controls, caps);
  if (!first.empty()) {
    hints.insert(hints.begin(), {fmt::format("Player 1: {}", fmt::join(first, " ")),
                                 fmt::format("Player 2: {}", fmt::join(second, " "))});
  }
  return hints;
}

Panel controlsPanel(const Controls& controls, std::size_t people, const Keycaps& caps) {
  Panel panel{"Controls"};
  if (people == 0) return panel;
  for (const Binding& binding : controls.bindings) {
    const bool isSplit = people == 2 && binding.alternate;
    panel.lines.push_back({isSplit ? fmt::format("Player 1: {}   Player 2: {}",
                                                 caps.of(*binding.alternate), caps.of(binding.key))
                                   : symbolsOf(binding, " or ", caps),
                           binding.action});
  }
  if (controls.pointer) panel.lines.push_back({"Mouse", "Point"});
  if (controls.clicks) panel.lines.push_back({"Click", "Play"});
  return panel;
}

std::string namesOf(const Roster& roster, std::optional<Seat> own) {
  std::vector<std::string> names;
  for (Seat seat; seat.index < roster.size(); ++seat.index) {
    if (roster[seat.index].occupant == Occupant::nobody) continue;
    names.push_back(describe(roster[seat.index], seat == own));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

Panel playersPanel(const Roster& roster, std::optional<Seat> own) {
  Panel panel{"Players"};
  for (Seat seat; seat.index < roster.size(); ++seat.index) {
    panel.lines.push_back(
        {fmt::format("Seat {}", seat.index + 1), describe(roster[seat.index], seat == own)});
  }
  return panel;
}

std::string describe(const RoomSummary& room, std::size_t seats) {
  std::string watching = fmt::format("{} watching", room.spectators);
  if (seats == 0) return watching;
  return fmt::format("{} playing, {}{}", room.people,
                     room.freeSeats == 0 ? "full" : counted(room.freeSeats, "seat") + " free",
                     room.spectators == 0 ? "" : ", " + watching);
}

std::string countOf(const RoomList& list) {
  std::string count = list.total == 0 ? "no room is open" : counted(list.total, "room");
  if (list.rooms.size() < list.total) count += fmt::format(", {} shown", list.rooms.size());
  return count;
}

}  // namespace tickwire::viewer
