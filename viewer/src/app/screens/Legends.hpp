#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tickwire/protocol/RoomList.hpp>

#include "app/Words.hpp"
#include "picture/Keycaps.hpp"
#include "picture/Keymap.hpp"

// A match's controls and players in words: briefly for the status line, and in full for help.
namespace tickwire::viewer {

/// The keys on the keyboard, or failing those the gamepad's button.
std::string capsOf(const Keymap::Row& row, std::string_view between, const Keycaps& caps);
/// Such as "↑/W Move up", for each control.
std::vector<std::string> hintsFor(const Keymap& keys, const Keycaps& caps);
/// For two at one keyboard: whose keys are whose, then those that they share.
std::vector<std::string> hintsForTwo(const Keymap& keys, const Keycaps& caps);
/// For no, one or two people at the keyboard.
Panel controlsPanel(const Keymap& keys, std::size_t people, const Keycaps& caps);

/// Such as "Ada (you), Bot 2".
std::string namesOf(const Roster& roster, std::optional<Seat> own);
Panel playersPanel(const Roster& roster, std::optional<Seat> own);

/// Such as "1 playing, 1 seat free", in a game of so many seats.
std::string describe(const RoomSummary& room, std::size_t seats);
/// Such as "2 rooms".
std::string countOf(const RoomList& list);

}  // namespace tickwire::viewer
