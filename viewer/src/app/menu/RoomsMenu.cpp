#include <fmt/format.h>

#include "app/menu/InvitingScreen.hpp"
#include "app/menu/Menu.hpp"
#include "app/menu/Menus.hpp"
#include "app/screens/Legends.hpp"
#include "app/screens/RoomQuestion.hpp"

namespace tickwire::viewer {
namespace {

class RoomsMenu : public Menu {
 public:
  RoomsMenu(Shell& shell, const ServerChoice& server)
      : Menu(shell), address_(Invitation::parse(server.address).address), options_(server.client) {
    ask();
  }

  bool isStill() const override { return !question_; }

  /// Until there has been a list, an error belongs to the page before, where it can be mended.
  void advance(Seconds /*elapsed*/) override {
    if (!question_) return;
    try {
      awaitAnswer();
    } catch (const Error& error) {
      if (!list_) throw;
      question_.reset();
      warn(error.what());
    }
    if (!question_) recompose();
  }

 private:
  void ask() { question_.emplace(host(), address_, options_); }

  void awaitAnswer() {
    std::optional<RoomList> answer = question_->poll();
    if (!answer) return;
    list_ = std::move(answer);
    question_.reset();
  }

  void enter(const std::string& room, bool spectate) {
    ClientOptions options = options_;
    options.room = room;
    options.spectate = spectate;
    // It is polled, and so sent, only once the match is over, when the list is out of date.
    ask();
    open(std::make_unique<InvitingScreen>(shell(), address_, options, false));
  }

  void openRoom() {
    if (newRoom_.text().empty())
      throw Error("type a name for the room, and tell it to your friends");
    enter(newRoom_.text(), false);
  }

  Row rowOf(const RoomSummary& room) {
    Row row{"Room " + room.name, describe(room, list_->seats)};
    const auto button = [&](const char* label, bool spectate) {
      row.buttons.push_back({label, [this, name = room.name, spectate] { enter(name, spectate); }});
    };
    if (room.freeSeats > 0) button("Join", false);
    button("Watch", true);
    return row;
  }

  Page compose() override {
    const std::string place = toString(Address{address_.host, address_.port});
    if (!list_) return {"Rooms", "Asking " + place + "…", {{"Cancel", "", [this] { leave(); }}}};

    Page page{"Rooms", fmt::format("{} at {}: {}", list_->game, place, countOf(*list_))};
    const bool hasSeats = list_->seats > 0;
    page.rows = {
        {hasSeats ? "Quick match" : "Watch",
         hasSeats ? "Take a free seat in any room, or open one" : "Any room, or a new one",
         [this] { enter({}, false); }},
        {.label = "New room", .field = &newRoom_, .buttons = {{"Open", [this] { openRoom(); }}}},
        {question_ ? "Asking…" : "Refresh the list", "", [this] { ask(); }}};
    for (const RoomSummary& room : list_->rooms) page.rows.push_back(rowOf(room));
    return page;
  }

  Address address_;
  ClientOptions options_;
  std::optional<RoomQuestion> question_;
  std::optional<RoomList> list_;
  TextField newRoom_{"A name to tell your friends"};
};

}  // namespace

std::unique_ptr<Screen> roomsMenu(Shell& shell, const ServerChoice& server) {
  return std::make_unique<RoomsMenu>(shell, server);
}

}  // namespace tickwire::viewer
