#pragma once

#include "commands/Commands.hpp"

// Each shows a menu until its user goes back, and executes the commands that they choose there.
namespace tickwire::viewer {

/// What Enter does on the page that asks for a server.
enum class ServerGoal { join, listRooms };

/// It keeps in `server` what was typed, for the next time.
void chooseServer(JoinServer& server, ServerGoal goal, Shell& shell, std::span<const Game> games);
void chooseRoom(const JoinServer& server, Shell& shell, std::span<const Game> games);
void chooseLocalGame(Shell& shell, std::span<const Game> games);
void chooseReplay(Shell& shell, std::span<const Game> games);

/// The address in a line that was passed on whole, such as "scripts/play --join 'host#key'".
std::string addressIn(const std::string& line);
/// The path in what was typed or pasted: it may be quoted, start with ~, or be a file:// address.
std::filesystem::path pathIn(std::string text);

}  // namespace tickwire::viewer
