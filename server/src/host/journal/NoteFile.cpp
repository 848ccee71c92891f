#include "host/journal/NoteFile.hpp"

#include <filesystem>
#include <istream>

#include <nlohmann/json.hpp>

#include <tickwire/sim/Error.hpp>

namespace tickwire {

using Json = nlohmann::json;

NoteFile NoteFile::read(std::istream& in) {
  const Json stored = Json::parse(in);
  NoteFile note{
      .serial = stored.value("serial", std::uint64_t{1}),
      .recording = std::filesystem::path{stored.at("recording").get<std::string>()}.filename(),
      .fingerprint = stored.value("fingerprint", ""),
      .room = {.game = stored.at("game"),
               .name = stored.at("room"),
               .isNamed = stored.at("named"),
               .match = stored.value("match", wire::MatchId::none),
               .hasEndedFeed = stored.value("frames_only", false)}};
  if (stored.contains("private") &&
      !fromHex(stored["private"].get<std::string>(), note.room.secretTag.emplace().bytes)) {
    throw Error("a private room's tag is malformed");
  }
  for (const Json& seat : stored.at("seats")) {
    HeldSeat held{.seat = Seat{seat.at("seat").get<std::uint32_t>()}, .name = seat.at("name")};
    if (!fromHex(seat.at("token").get<std::string>(), held.token.bytes)) {
      throw Error("a seat's token is malformed");
    }
    note.room.seats.push_back(std::move(held));
  }
  for (const Json& each : stored.value("results", Json::array())) {
    Result result{.summary = each.at("summary")};
    if (each.contains("winner")) result.winner = Seat{each["winner"].get<std::uint32_t>()};
    note.room.results.push_back({Tick{each.at("tick").get<std::int64_t>()},
                                 {each.at("number"), std::move(result)},
                                 each.at("released")});
  }
  return note;
}

std::string NoteFile::text() const {
  Json seats = Json::array();
  for (const auto& [seat, token, name] : room.seats) {
    seats.push_back({{"seat", seat.index}, {"token", toHex(token.bytes)}, {"name", name}});
  }
  Json results = Json::array();
  for (const auto& [tick, numbered, isReleased] : room.results) {
    Json& each = results.emplace_back(Json{{"tick", tick.count},
                                           {"released", isReleased},
                                           {"number", numbered.number},
                                           {"summary", numbered.result.summary}});
    if (numbered.result.winner) each["winner"] = numbered.result.winner->index;
  }
  Json note{{"serial", serial},    {"recording", recording}, {"fingerprint", fingerprint},
            {"game", room.game},   {"room", room.name},      {"named", room.isNamed},
            {"match", room.match}, {"seats", seats},         {"results", results}};
  if (room.secretTag) note["private"] = toHex(room.secretTag->bytes);
  if (room.hasEndedFeed) note["frames_only"] = true;
  return note.dump(-1, ' ', false, Json::error_handler_t::ignore) + '\n';
}

}  // namespace tickwire
