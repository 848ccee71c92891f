// Datagrams to a viewer, from anyone and from a server that has shaken hands.

#include "channel/InputFeed.hpp"
#include "tests/fuzz/Moves.hpp"

namespace tickwire::fuzz {
namespace {

using namespace test;

struct WildServer : BareServer {
  using BareServer::BareServer;
  void receive(ByteSpan datagram) override {
    ignoringOwnErrors([&] { BareServer::receive(datagram); });
  }
};

/// Asks all that a viewer or a bot does to show a frame.
void look(Client& client, SoundPicker& sounds) {
  expectOneLine(client.status());
  for (const Result& result : client.takeResults()) expectOneLine(result.summary);
  if (client.predictionTrouble()) expectOneLine(*client.predictionTrouble());
  const Frame* frame = client.frame();
  if (frame == nullptr) return;
  expect(frame->rows() <= maxSprites, "sprites are bounded");
  for (const DrawItem& item : frame->items()) {
    expect(frame->text(item.look.text).size() <= maxTextBytes, "texts are bounded");
  }
  frame->camera();
  sounds.fresh(*frame);
}

/// A message of the feed with another hash, and any other as it is.
Bytes withWrongDigest(const Bytes& message) {
  ByteReader reader{message};
  auto header = feed::Header::read(reader);
  if (!header) return message;
  header->digest = feed::Digest{};
  ByteWriter writer;
  header->write(writer);
  const ByteSpan bytes = writer.put(reader.rest()).bytes();
  return {bytes.begin(), bytes.end()};
}

/// What a real server sends to a new viewer. One that is fed inputs is also repaired, and one
/// of a game with secrets gets its seat's table.
std::vector<Part> sessionOf(Match match, const wire::Join& join) {
  SimulatedNetwork network{
      {.makeMatch = [&](Seed) { return match; }, .bots = match.game().leastSeats}};
  BareViewer viewer{network};
  const bool isFed = viewer.join(network, join).sendsInputs;
  if (isFed) viewer.channel->sendReliably(wire::writeNotice(wire::Disagreement{}));
  network.runUntil([&] { return viewer.messages.size() >= (isFed ? 16 : 12); });
  const auto addStates = [&](std::vector<Part>& parts, bool isRepair) {
    for (const Bytes& bytes : std::span{viewer.notices}.subspan(2)) {
      const wire::Notice notice = wire::readNotice(bytes);
      const auto* state = std::get_if<wire::State>(&notice);
      if (state != nullptr && state->isRepair == isRepair)
        parts.push_back(partFor(Move::notice, bytes));
    }
  };
  viewer.messages.at(3) = withWrongDigest(viewer.messages.at(3));

  const Part wait = partFor(Move::wait, Bytes{2});
  std::vector parts{wait, partFor(Move::notice, *wire::writeNotice(withSmallAssets(match.stage()))),
                    partFor(Move::notice, viewer.notices.at(1))};
  addStates(parts, false);
  for (const Bytes& message : viewer.messages) {
    parts.push_back(partFor(Move::message, message));
    if (parts.size() % 4 == 0) parts.push_back(wait);
  }
  addStates(parts, true);
  parts.push_back(wait);
  parts.push_back(partFor(Move::other, Bytes{1, 0, 0, 0, 0, 0, 0, 0}));
  parts.push_back(
      partFor(Move::notice, *wire::writeNotice(wire::NumberedResult{0, {Seat{0}, "won"}})));
  std::ranges::copy(samplePackets(), std::back_inserter(parts));
  parts.push_back(wait);
  parts.push_back(partFor(Move::notice, *wire::writeNotice(wire::Refusal{"bye"})));
  return parts;
}

}  // namespace

bool exercise(ByteSpan input) {
  WildServer server{smallGames()};
  SoundPicker sounds;
  const auto pass = [&](Duration pause) {
    server.step(pause);
    look(server.client, sounds);
  };
  for (const Part& part : partsOf(input)) {
    send(part, server, Channel::Side::server, server.down, server.now);
    if (moveOf(part) == Move::wait) pass(pauseOf(part));
    if (moveOf(part) == Move::other) {
      server.keys.input.held = {ByteReader{part.bytes}.get<std::uint64_t>()};
    }
  }
  pass(16ms);
  pass(16ms);

  if (const auto stage = server.client.stage()) {
    for (const Texture& texture : stage->textures) {
      expect(texture.pixels().size() == std::size_t{4} * texture.width() * texture.height(),
             "a texture that was accepted decodes");
    }
  }
  return server.client.frame() != nullptr && server.client.status().ends_with("says: bye");
}

std::vector<Bytes> seeds() {
  std::vector<Bytes> list;
  for (const Game& game : smallGames()) {
    Match match{game};
    match.fillWithBots();
    while (match.tick() < Tick{200}) match.step();
    list.push_back(joined(sessionOf(match, {.spectate = true})));
    if (game.mostSeats == 0) continue;
    for (const Seat seat : match.world().seats()) match.leave(seat);
    list.push_back(joined(sessionOf(match, {.predicts = {wire::Rules::of(game)}})));
  }
  return list;
}

}  // namespace tickwire::fuzz
