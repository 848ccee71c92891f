#include "app/menu/Menu.hpp"
#include "app/menu/Menus.hpp"

namespace tickwire::viewer {
namespace {

class MainMenu : public Menu {
 public:
  MainMenu(Shell& shell, ServerChoice server, std::span<const Game> games)
      : Menu(shell), server_(std::move(server)), games_(games) {}

 private:
  Page compose() override {
    Page page{"Tickwire", "Play, watch and replay"};
    page.rows = {{"Join a server", "By its address or a link, or invite a friend to a private room",
                  [this] { open(serverMenu(shell(), server_, ServerGoal::join)); }},
                 {"See a server's rooms", "Join a match, watch one, or open a room for friends",
                  [this] { open(serverMenu(shell(), server_, ServerGoal::listRooms)); }}};
    if (!games_.empty()) {
      page.rows.push_back({"Play locally", "Against bots, or two at one keyboard",
                           [this] { open(localMenu(shell(), games_)); }});
    }
    page.rows.push_back({"Open a replay", "Watch a recorded match, and step through it",
                         [this] { open(replayMenu(shell())); }});
    page.rows.push_back({"Quit", "", [this] { shell().quit(); }});
    return page;
  }

  ServerChoice server_;
  std::span<const Game> games_;
};

}  // namespace

std::unique_ptr<Screen> mainMenu(Shell& shell, std::span<const Game> games, ServerChoice server) {
  return std::make_unique<MainMenu>(shell, std::move(server), games);
}

}  // namespace tickwire::viewer
