#include "app/screens/Legends.hpp"

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "picture/Text.hpp"

namespace tickwire::viewer {
namespace {

/// A control as it is told, with all of a stick's keys together.
struct Legend {
  std::string action;
  std::array<std::vector<std::string>, Keymap::columnCount> caps{};

  std::string in(Keymap::Column column) const {
    return fmt::to_string(fmt::join(caps[column], " "));
  }
  bool isSplit() const { return !caps[Keymap::main].empty() && !caps[Keymap::alternate].empty(); }
  std::string all(std::string_view between) const {
    std::string keys =
        fmt::format("{}{}{}", in(Keymap::main), isSplit() ? between : "", in(Keymap::alternate));
    if (!keys.empty()) return keys;
    return caps[Keymap::pad].empty() ? "No key" : in(Keymap::pad);
  }
  void add(const Keymap::Row& row, const Keycaps& keycaps) {
    for (std::size_t column = 0; column < caps.size(); ++column) {
      if (row.sources[column]) caps[column].push_back(keycaps.of(*row.sources[column]));
    }
  }
};

std::vector<Legend> legendsOf(const Keymap& keys, const Keycaps& caps) {
  std::vector<Legend> legends;
  std::optional<PadStick> stick;
  for (const Keymap::Row& row : keys.rows()) {
    const auto* tilt = std::get_if<Keymap::Tilt>(&row.effect);
    if (tilt == nullptr) {
      legends.push_back({row.action});
    } else if (std::exchange(stick, tilt->stick) != tilt->stick) {
      legends.push_back({keys.controls().sticks[tilt->stick]});
    }
    legends.back().add(row, caps);
  }
  return legends;
}

std::vector<std::string> hintsOf(const Controls& controls, const std::vector<Legend>& legends) {
  std::vector<std::string> hints;
  if (controls.clicks) hints.emplace_back("Click to play");
  for (const Legend& each : legends) hints.push_back(each.all("/") + ' ' + each.action);
  return hints;
}

std::string describe(const RosterEntry& player, bool isOwn) {
  if (player.occupant == Occupant::nobody) return "Free";
  if (isOwn) return player.name + " (you)";
  return player.occupant == Occupant::away ? player.name + " (away)" : player.name;
}

}  // namespace

std::string capsOf(const Keymap::Row& row, std::string_view between, const Keycaps& caps) {
  Legend legend{row.action};
  legend.add(row, caps);
  return legend.all(between);
}

std::vector<std::string> hintsFor(const Keymap& keys, const Keycaps& caps) {
  return hintsOf(keys.controls(), legendsOf(keys, caps));
}

std::vector<std::string> hintsForTwo(const Keymap& keys, const Keycaps& caps) {
  std::vector<std::string> first;
  std::vector<std::string> second;
  std::vector<Legend> shared;
  for (const Legend& legend : legendsOf(keys, caps)) {
    if (legend.isSplit()) {
      first.push_back(legend.in(Keymap::alternate));
      second.push_back(legend.in(Keymap::main));
    } else {
      shared.push_back(legend);
    }
  }
  std::vector<std::string> hints = hintsOf(keys.controls(), shared);
  if (!first.empty()) {
    hints.insert(hints.begin(), {fmt::format("Player 1: {}", fmt::join(first, " ")),
                                 fmt::format("Player 2: {}", fmt::join(second, " "))});
  }
  return hints;
}

Panel controlsPanel(const Keymap& keys, std::size_t people, const Keycaps& caps) {
  Panel panel{"Controls"};
  if (people == 0) return panel;
  for (const Legend& legend : legendsOf(keys, caps)) {
    panel.lines.push_back({people == 2 && legend.isSplit()
                               ? fmt::format("Player 1: {}   Player 2: {}",
                                             legend.in(Keymap::alternate), legend.in(Keymap::main))
                               : legend.all(" or "),
                           legend.action});
  }
  const Controls& controls = keys.controls();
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
        {fmt::format("Seat {}", seat.index), describe(roster[seat.index], seat == own)});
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
