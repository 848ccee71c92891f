#include "menu/Menu.hpp"
#include "menu/Menus.hpp"

namespace tickwire::viewer {
namespace {

class MainMenu : public Menu {
 public:
  MainMenu(Shell& shell, JoinServer server, std::span<const Game> games)
      : Menu(shell), server_(std::move(server)), games_(games) {}

 private:
  Page compose() override {
    Page page{"Tickwire", "Play, watch and replay"};
    page.rows = {{"Join a server", "By its address, or the line that its host sent you",
                  [this] { chooseServer(server_, ServerGoal::join, shell(), games_); }},
                 {"See a server's rooms", "Join a match, watch one, or open a room for friends",
                  [this] { chooseServer(server_, ServerGoal::listRooms, shell(), games_); }}};
    if (!games_.empty()) {
      page.rows.push_back({"Play locally", "Against bots, or two at one keyboard",
                           [this] { chooseLocalGame(shell(), games_); }});
    }
    page.rows.push_back({"Open a replay", "Watch a recorded match, and step through it",
                         [this] { chooseReplay(shell(), games_); }});
    page.rows.push_back({"Quit", "", [this] { shell().quit(); }});
    return page;
  }

  JoinServer server_;
  std::span<const Game> games_;
};

}  // namespace

void execute(const OpenMenu& command, Shell& shell, std::span<const Game> games) {
  shell.window();
  MainMenu{shell, command.server, games}.run();
}

}  // namespace tickwire::viewer
