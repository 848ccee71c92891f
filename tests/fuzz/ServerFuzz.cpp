// Datagrams to a server, from a stranger and from a viewer that has shaken hands.

#include <ranges>

#include <tickwire/protocol/Verify.hpp>

#include "channel/InputCodec.hpp"
#include "channel/PasswordKey.hpp"
#include "tests/fuzz/Moves.hpp"

namespace tickwire::fuzz {
namespace {

using namespace test;

// The first part's kind holds the game, and these.
constexpr std::uint8_t gameMask = 0x0f;
constexpr std::uint8_t withPassword = 0x10;
/// It is many times slower: an honest viewer takes part, and the recordings are verified.
constexpr std::uint8_t withWitness = 0xe0;

constexpr const char* password = "key";

/// A server runs every tick of a pause, so pauses are cut short.
constexpr Duration longestRun = 50ms;

ServerOptions optionsFor(std::uint8_t setup) {
  ServerOptions options{.makeMatch = [setup](Seed) { return openingOf(setup & gameMask); },
                        .password = (setup & withPassword) != 0 ? password : ""};
  if (setup < withWitness) options.record = noRecording;
  return options;
}

/// The same setup always shakes hands alike, so a proof from one run holds in the next.
Mac proofFor(std::uint8_t setup) {
  SimulatedNetwork network{optionsFor(setup)};
  BareViewer viewer{network};
  return PasswordKey{password, network.fingerprint()}.proofFor(viewer.agreement.keys);
}

void expectNoFailedRoom(const BareViewer& viewer) {
  for (const Bytes& bytes : viewer.notices | std::views::reverse | std::views::take(1)) {
    if (bytes.size() > maxDatagramBytes) continue;
    const wire::Notice notice = wire::readNotice(bytes);
    const auto* refusal = std::get_if<wire::Refusal>(&notice);
    expect(refusal == nullptr || !refusal->reason.starts_with("the game failed"),
           "no viewer makes a room fail");
  }
}

Part inputsFor(const Stage& stage, Tick tick) {
  Input input = Input::clicking({1, 1});
  input.held = input.pressed = stage.controls.keys();
  ByteWriter writer;
  for (const std::uint16_t age : std::array<std::uint16_t, 2>{2, 0}) {
    InputCodec{stage.controls}.write(writer.put(age), input);
  }
  const ByteSpan bytes = writer.bytes();
  return partFor(Move::message,
                 wire::write({.snapshot = {.tick = tick}, .inputs = {bytes.begin(), bytes.end()}}));
}

}  // namespace

bool exercise(ByteSpan input) {
  const std::vector<Part> parts = partsOf(input);
  if (parts.empty()) return false;
  const std::uint8_t setup = parts.front().kind;
  SimulatedNetwork network{optionsFor(setup)};
  SimulatedNetwork::Peer* witness = nullptr;
  if (setup >= withWitness) witness = &network.join({.password = password, .predict = false});

  BareViewer viewer{network};
  viewer.peer.onDatagram = [&](ByteSpan datagram) {
    if (const auto cookie = readChallenge(datagram)) return viewer.channel->prove(*cookie);
    ignoringOwnErrors([&] { viewer.channel->receive(datagram, viewer.peer.now(), viewer); });
  };
  const Endpoint stranger = Endpoint::v4({203, 0, 113, 1}, 53);
  for (const Part& part : std::span{parts}.subspan(1)) {
    send(part, viewer, Channel::Side::client, viewer.peer, viewer.peer.now());
    if (moveOf(part) == Move::wait) {
      network.run(std::min(pauseOf(part), longestRun));
    } else if (moveOf(part) == Move::other && part.bytes.empty()) {
      ++viewer.peer.endpoint.port;
    } else if (moveOf(part) == Move::other) {
      network.server().receive(stranger, part.bytes, network.now());
      expect(std::exchange(network.strayBytes[stranger], 0) <= part.bytes.size(),
             "an unproven address gets no more than it sent");
    }
  }
  network.run(longestRun);

  expectNoFailedRoom(viewer);
  if (witness != nullptr) {
    expect((*witness)->phase() == Client::Phase::joined, "no viewer disturbs another");
    network.server().shutDown(network.now());
  }
  for (const Bytes& recording : network.recordings) {
    ReplayReader replay{recording};
    const Verification report = verifyReplay(replay, openingOf(setup & gameMask).game());
    expect(report.ok() && !replay.ending().failure, "the recording verifies: " + report.text());
  }
  for (const auto line : std::views::split(network.log, '\n')) {
    expectOneLine({line.begin(), line.end()});
  }
  return !viewer.messages.empty();
}

std::vector<Bytes> seeds() {
  Outbox outbox;
  Hello{.ephemeralKey = {9}}.send(outbox, {});
  const Part wait = partFor(Move::wait, Bytes{5});

  std::vector<Bytes> list;
  for (std::size_t game = 0; game < smallGames().size(); ++game) {
    for (const std::uint8_t flags : {std::uint8_t{}, withPassword, withWitness}) {
      const auto setup = static_cast<std::uint8_t>(game | flags);
      const Stage& stage = openingOf(game).stage();
      wire::Join join{.room = "1", .name = "Zoë"};
      if (flags == 0) join.predicts = {wire::Rules::of(smallGames()[game])};
      if (flags == withPassword) join.passwordProof = proofFor(setup);
      std::vector parts{Part{setup}, partFor(Move::datagram, outbox.datagrams.front()),
                        partFor(Move::other, outbox.datagrams.front()),
                        partFor(Move::notice, *wire::writeNotice(join))};
      // Until it has the stage.
      parts.resize(parts.size() + (stage.textures.empty() ? 2 : 6), wait);
      parts.insert(parts.end(), {inputsFor(stage, Tick{8}), wait, partFor(Move::other, {})});
      parts.push_back(partFor(Move::notice, *wire::writeNotice(wire::Disagreement{Tick{6}})));
      std::ranges::copy(samplePackets(), std::back_inserter(parts));
      parts.insert(parts.end(), {wait, partFor(Move::message, wire::write({.leaving = true}))});
      list.push_back(joined(parts));
    }
  }
  return list;
}

}  // namespace tickwire::fuzz
