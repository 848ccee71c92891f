#include "app/menu/Menu.hpp"
#include "app/menu/Menus.hpp"

namespace tickwire::viewer {
namespace {

class ServerMenu : public Menu {
 public:
  ServerMenu(Shell& shell, ServerChoice& server, ServerGoal goal)
      : Menu(shell), server_(server), goal_(goal), remembered_(server.lastAddress) {
    address_.offer(server.address.empty() ? server.lastAddress : server.address);
    name_.offer(server.client.name);
    password_.setText(server.client.password);
  }

 private:
  Page compose() override {
    // A password that went to one server must not follow its user to another.
    if (!server_.address.empty() && address_.text() != server_.address) {
      server_.address.clear();
      server_.client.password.clear();
      password_.setText({});
    }
    Row first{"Join", "Take a free seat in any room", [this] { open(matchOn(shell(), read())); }};
    if (address_.text().find_first_of("/?") != std::string::npos) first.detail = "Follow the link";
    if (!server_.client.room.empty()) first.detail = "Room " + server_.client.room;
    Row second{"See the rooms", "Who is playing there now",
               [this] { open(roomsMenu(shell(), read())); }};
    if (goal_ == ServerGoal::listRooms) std::swap(first, second);
    return {goal_ == ServerGoal::join ? "Join a server" : "Which server?",
            !remembered_.empty() && server_.address == remembered_
                ? "To trust a new key of this server, type its address with no # part"
                : "Type host or host:port, or paste the link or line that you were sent",
            {{.label = "Address", .action = first.action, .field = &address_},
             {.label = "Your name", .action = first.action, .field = &name_},
             {.label = "Password", .action = first.action, .field = &password_},
             first,
             second,
             {"Invite a friend", "Open a private room, and copy its link",
              [this] { open(matchOn(shell(), read(), true)); }}}};
  }

  const ServerChoice& read() {
    address_.setText(addressIn(address_.text()));
    Invitation::parse(address_.text());  // Throws, before the password counts as used.
    server_.address = address_.text();
    server_.lastAddress.clear();
    server_.client.name = name_.text();
    server_.client.password = password_.text();
    return server_;
  }

  ServerChoice& server_;
  ServerGoal goal_;
  /// It has the fingerprint of an earlier run.
  std::string remembered_;
  TextField address_{"localhost"};
  TextField name_{"What others see you as"};
  TextField password_{"Only if the server has one", true};
};

}  // namespace

std::string addressIn(const std::string& line) {
  constexpr std::string_view around = " '\"`";
  if (line.find_first_not_of(around) == std::string::npos) return "localhost";
  const std::size_t mark = std::min(line.find('#'), line.find("://"));
  if (mark == std::string::npos) return line;
  const std::size_t start = line.find_last_of(around, mark) + 1;
  return line.substr(start, line.find_first_of(around, mark) - start);
}

std::unique_ptr<Screen> serverMenu(Shell& shell, ServerChoice& server, ServerGoal goal) {
  return std::make_unique<ServerMenu>(shell, server, goal);
}

}  // namespace tickwire::viewer
