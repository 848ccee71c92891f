#pragma once

#include <memory>
#include <span>
#include <string>

#include "app/Shell.hpp"

// Each makes a menu to push on `shell`. What it is given by reference must outlive it.
namespace tickwire::viewer {

/// An address or a link as it was typed, and how to join it.
struct ServerChoice {
  std::string address{};
  ClientOptions client{};
  /// Of an earlier run. The menu offers it while there is no other.
  std::string lastAddress{};
};

/// What Enter does on the page that asks for a server.
enum class ServerGoal { join, listRooms };

/// The page for a server starts with `server`.
std::unique_ptr<Screen> mainMenu(Shell& shell, std::span<const Game> games,
                                 ServerChoice server = {});
/// It keeps in `server` what was typed, for the next time.
std::unique_ptr<Screen> serverMenu(Shell& shell, ServerChoice& server, ServerGoal goal);
std::unique_ptr<Screen> roomsMenu(Shell& shell, const ServerChoice& server);
std::unique_ptr<Screen> localMenu(Shell& shell, std::span<const Game> games);
std::unique_ptr<Screen> replayMenu(Shell& shell);
/// No menu, but where they lead. With `invites`, it opens a private room and copies its link.
std::unique_ptr<Screen> matchOn(Shell& shell, const ServerChoice& server, bool invites = false);

/// The address or link in a line that was passed on whole, such as "scripts/play --join
/// 'host#key'".
std::string addressIn(const std::string& line);

}  // namespace tickwire::viewer
