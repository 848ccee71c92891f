#include "channel/Messages.hpp"

#include <algorithm>

#include "codec/StageCodec.hpp"
#include "snapshot/SnapshotFields.hpp"

namespace tickwire::wire {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;
using NoticeOffset = flatbuffers::Offset<fb::Notice>;

/// Of the lists in a notice. Their entries can share bytes, so the notice's size is no bound.
constexpr std::size_t mostEntries = 256;
constexpr std::size_t longestText = 1024;

template <class Root>
const Root& verified(ByteSpan bytes) {
  flatbuffers::Verifier verifier{bytes.data(), bytes.size()};
  if (!verifier.VerifyBuffer<Root>(nullptr)) throw Error("a message is malformed");
  return *flatbuffers::GetRoot<Root>(bytes.data());
}

std::string textOf(const flatbuffers::String* text) {
  if (text != nullptr && text->size() > longestText) throw Error("a text is too long");
  return flatbuffers::GetString(text);
}

template <class Stored, class Convert>
auto listOf(const flatbuffers::Vector<Stored>* stored, Convert convert) {
  std::vector<decltype(convert(nullptr))> list;
  if (stored == nullptr) return list;
  if (stored->size() > mostEntries) throw Error("a list is too long");
  for (const auto* entry : *stored) list.push_back(convert(entry));
  return list;
}

template <class Entry, class Store>
auto storeList(Builder& builder, const std::vector<Entry>& list, Store storeEntry) {
  std::vector<decltype(storeEntry(list.front()))> entries;
  entries.reserve(list.size());
  for (const Entry& entry : list) entries.push_back(storeEntry(entry));
  return builder.CreateVector(entries);
}

Tick tickOf(std::int64_t count) {
  if (count < 0 || count > lastTick.count) throw Error("a tick is out of range");
  return Tick{count};
}

std::int32_t numberOf(std::optional<Seat> seat) {
  return seat ? static_cast<std::int32_t>(seat->index) : -1;
}

std::optional<Seat> seatOf(std::int32_t number) {
  if (number < 0) return {};
  return Seat{static_cast<std::uint32_t>(number)};
}

flatbuffers::Offset<fb::Rules> store(Builder& builder, const Rules& rules) {
  return fb::CreateRulesDirect(builder, rules.game.c_str(), rules.version);
}

Rules rulesOf(const fb::Rules* rules) {
  return rules != nullptr ? Rules{textOf(rules->game()), rules->version()} : Rules{};
}

NoticeOffset store(Builder& builder, const Join& join) {
  std::vector<flatbuffers::Offset<fb::Rules>> predicts;
  predicts.reserve(join.predicts.size());
  for (const Rules& rules : join.predicts) predicts.push_back(store(builder, rules));
  const Bytes identity{join.identity.begin(), join.identity.end()};
  Bytes proof;
  if (join.passwordProof)
    proof.assign(join.passwordProof->bytes.begin(), join.passwordProof->bytes.end());
  Bytes secret;
  if (join.secret) secret.assign(join.secret->bytes.begin(), join.secret->bytes.end());
  return fb::CreateNotice(
      builder, fb::CreateJoinDirect(builder, join.room.c_str(), join.name.c_str(), join.spectate,
                                    &proof, &identity, static_cast<std::uint64_t>(join.match),
                                    join.firstResult, &predicts, join.listRooms, &secret));
}

NoticeOffset store(Builder& builder, const MusicPiece& piece) {
  const auto stored = fb::CreateMusicPieceDirect(builder, &piece.bytes, piece.endsTrack);
  fb::NoticeBuilder notice{builder};
  notice.add_music(stored);
  return notice.Finish();
}

NoticeOffset store(Builder& builder, const State& state) {
  const auto stored =
      fb::CreateStateDirect(builder, state.tick.count, &state.table, &state.held, state.isRepair);
  fb::NoticeBuilder notice{builder};
  notice.add_state(stored);
  return notice.Finish();
}

NoticeOffset store(Builder& builder, Disagreement disagreement) {
  const auto stored = fb::CreateDisagreement(builder, disagreement.tick.count);
  fb::NoticeBuilder notice{builder};
  notice.add_disagreement(stored);
  return notice.Finish();
}

NoticeOffset store(Builder& builder, Stage stage) {
  for (MusicTrack& track : stage.music) track = MusicTrack{track.name()};
  return fb::CreateNotice(builder, {}, writeStage(builder, stage));
}

NoticeOffset store(Builder& builder, const Welcome& welcome) {
  const auto room = builder.CreateString(welcome.room);
  const auto rules = store(builder, welcome.rules);
  const auto settings = builder.CreateVectorOfStrings(welcome.settings);
  const auto link = builder.CreateString(welcome.link);
  return fb::CreateNotice(
      builder, {}, {},
      fb::CreateWelcome(builder, room, numberOf(welcome.seat), rules, welcome.sendsInputs,
                        static_cast<std::uint64_t>(welcome.seed), settings,
                        static_cast<std::uint64_t>(welcome.match), welcome.firstResult, link,
                        welcome.sendsOwn, welcome.lastLine.count));
}

NoticeOffset store(Builder& builder, const NumberedResult& numbered) {
  const auto& [number, result] = numbered;
  const auto summary = builder.CreateString(result.summary.substr(0, longestText));
  return fb::CreateNotice(builder, {}, {}, {},
                          fb::CreateGameResult(builder, numberOf(result.winner), summary, number));
}

NoticeOffset store(Builder& builder, const Refusal& refusal) {
  return fb::CreateNotice(builder, {}, {}, {}, {},
                          builder.CreateString(refusal.reason.substr(0, longestText)));
}

NoticeOffset store(Builder& builder, const RoomList& list) {
  const auto count = [](std::size_t number) { return static_cast<std::uint32_t>(number); };
  const auto rooms = storeList(builder, list.rooms, [&](const RoomSummary& room) {
    return fb::CreateRoomDirect(builder, room.name.c_str(), count(room.people),
                                count(room.spectators), count(room.freeSeats), room.tick.count);
  });
  return fb::CreateNotice(builder, {}, {}, {}, {}, {},
                          fb::CreateRoomList(builder, builder.CreateString(list.game),
                                             count(list.seats), count(list.total), rooms));
}

RoomSummary roomOf(const fb::Room* room) {
  return {textOf(room->name()), room->people(), room->spectators(), room->free_seats(),
          Tick{std::clamp<std::int64_t>(room->tick(), 0, lastTick.count)}};
}

NoticeOffset store(Builder& builder, const Roster& roster) {
  const auto entries = storeList(builder, roster, [&](const RosterEntry& entry) {
    return fb::CreateRosterEntry(builder, static_cast<std::uint8_t>(entry.occupant),
                                 builder.CreateString(entry.name.substr(0, longestText)));
  });
  return fb::CreateNotice(builder, {}, {}, {}, {}, {}, {}, entries);
}

NoticeOffset store(Builder& builder, SeatOffer /*offer*/) {
  return fb::CreateNotice(builder, {}, {}, {}, {}, {}, {}, {}, true);
}

/// Nothing unless it has just sixteen bytes.
std::optional<ByteArray<16>> sixteenOf(const flatbuffers::Vector<std::uint8_t>* bytes) {
  if (flatbuffers::VectorLength(bytes) != 16) return {};
  return ByteReader{{bytes->data(), bytes->size()}}.array<ByteArray<16>>();
}

RosterEntry rosterEntryOf(const fb::RosterEntry* entry) {
  const Occupant occupant{entry->occupant()};
  if (occupant > Occupant::away) throw Error("a seat's occupant is of no known kind");
  return {occupant, textOf(entry->name())};
}

}  // namespace

ByteSpan write(const Message& message) {
  thread_local Builder builder{maxDatagramBytes};
  builder.Clear();
  const SnapshotFields fields{builder, message.snapshot};
  flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>> inputs;
  if (!message.inputs.empty()) inputs = builder.CreateVector(message.inputs);
  flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>> own;
  if (!message.own.empty()) own = builder.CreateVector(message.own);
  fb::MessageBuilder table{builder};
  fields.addTo(table);
  table.add_inputs(inputs);
  table.add_own(own);
  table.add_leaving(message.leaving);
  builder.Finish(table.Finish());
  return {builder.GetBufferPointer(), builder.GetSize()};
}

void read(ByteSpan bytes, Message& message) {
  const auto& table = verified<fb::Message>(bytes);
  readSnapshot(table, message.snapshot);
  message.snapshot.tick = tickOf(table.tick());
  message.inputs.clear();
  if (const auto* inputs = table.inputs()) {
    message.inputs.assign(inputs->data(), inputs->data() + inputs->size());
  }
  message.own.clear();
  if (const auto* own = table.own()) message.own.assign(own->data(), own->data() + own->size());
  message.leaving = table.leaving();
}

std::shared_ptr<const Bytes> writeNotice(const Notice& notice) {
  Builder builder;
  builder.Finish(std::visit([&](const auto& value) { return store(builder, value); }, notice));
  return std::make_shared<const Bytes>(builder.GetBufferPointer(),
                                       builder.GetBufferPointer() + builder.GetSize());
}

Join readJoin(ByteSpan bytes) {
  const fb::Join* join = verified<fb::Notice>(bytes).join();
  if (join == nullptr || !sixteenOf(join->identity())) {
    throw Error("a viewer must start with a Join that has an identity");
  }
  const auto proof = sixteenOf(join->password_proof());
  const auto secret = sixteenOf(join->secret());
  if (!secret && flatbuffers::VectorLength(join->secret()) != 0) {
    throw Error("a room's secret must have sixteen bytes");
  }
  return {.room = textOf(join->room()),
          .name = textOf(join->name()),
          .spectate = join->spectate(),
          .passwordProof = proof ? std::optional{Mac{*proof}} : std::nullopt,
          .identity = *sixteenOf(join->identity()),
          .match = MatchId{join->match()},
          .firstResult = join->first_result(),
          .predicts = listOf(join->predicts(), rulesOf),
          .listRooms = join->list_rooms(),
          .secret = secret ? std::optional{RoomSecret{*secret}} : std::nullopt};
}

Disagreement readDisagreement(ByteSpan bytes) {
  const fb::Disagreement* disagreement = verified<fb::Notice>(bytes).disagreement();
  if (disagreement == nullptr) throw Error("a viewer may join only once");
  return {tickOf(disagreement->tick())};
}

Notice readNotice(ByteSpan bytes) {
  const auto& notice = verified<fb::Notice>(bytes);
  if (notice.stage() != nullptr) return readStage(notice.stage());
  if (const fb::Welcome* welcome = notice.welcome()) {
    return Welcome{.room = textOf(welcome->room()),
                   .seat = seatOf(welcome->seat()),
                   .rules = rulesOf(welcome->rules()),
                   .sendsInputs = welcome->sends_inputs(),
                   .seed = Seed{welcome->seed()},
                   .settings = listOf(welcome->settings(), textOf),
                   .match = MatchId{welcome->match()},
                   .firstResult = welcome->first_result(),
                   .link = textOf(welcome->link()),
                   .sendsOwn = welcome->sends_own(),
                   .lastLine = Tick{welcome->last_line()}};
  }
  if (const fb::GameResult* result = notice.result()) {
    return NumberedResult{result->number(), {seatOf(result->winner()), textOf(result->summary())}};
  }
  if (notice.refusal() != nullptr) return Refusal{textOf(notice.refusal())};
  if (const fb::RoomList* list = notice.rooms()) {
    return RoomList{textOf(list->game()), list->seats(), list->total(),
                    listOf(list->rooms(), roomOf)};
  }
  if (notice.roster() != nullptr) return listOf(notice.roster(), rosterEntryOf);
  if (notice.seat_offered()) return SeatOffer{};
  if (const fb::MusicPiece* piece = notice.music()) {
    return MusicPiece{{piece->bytes()->begin(), piece->bytes()->end()}, piece->ends_track()};
  }
  if (const fb::State* state = notice.state()) {
    return State{tickOf(state->tick()),
                 {state->words()->begin(), state->words()->end()},
                 {state->held()->begin(), state->held()->end()},
                 state->is_repair()};
  }
  throw Error("a notice holds nothing that a server may send");
}

}  // namespace tickwire::wire
