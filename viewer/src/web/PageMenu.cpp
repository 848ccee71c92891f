#include "web/PageMenu.hpp"

#include "app/screens/Legends.hpp"
#include "picture/Text.hpp"
#include "web/Script.hpp"

namespace tickwire::web {

using namespace viewer;

void PageMenu::ask(Host& host, const Address& address, const ClientOptions& options) {
  question_.emplace(host, address, options);
}

void PageMenu::resume(const std::optional<std::string>& trouble) {
  tell("menu", trouble ? Value{capitalised(showable(*trouble))} : Value{});
}

void PageMenu::poll() {
  if (!question_) return;
  try {
    const std::optional<RoomList> list = question_->poll();
    if (!list) return;
    const auto valueOf = [&](const RoomSummary& room) {
      return Record{{"name", room.name},
                    {"summary", describe(room, list->seats)},
                    {"hasSeat", room.freeSeats > 0}};
    };
    tell("rooms", Record{{"hasSeats", list->seats > 0},
                         {"count", capitalised(countOf(*list))},
                         {"rooms", listOf(list->rooms, valueOf)}});
  } catch (const Error& error) {
    tell("noRooms", capitalised(showable(error.what())));
  }
  stopAsking();
}

}  // namespace tickwire::web
