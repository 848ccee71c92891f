#include <numeric>
#include <set>

#include <gmock/gmock.h>

#include "channel/Channel.hpp"
#include "tests/Throws.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;

Bytes hex(std::string_view digits) {
  Bytes bytes(digits.size() / 2);
  EXPECT_TRUE(fromHex(digits, bytes));
  return bytes;
}

noise::KeyPair keyPair(std::string_view digits) {
  return noise::KeyPair::fromSecret(ByteReader{hex(digits)}.array<noise::Key>());
}

/// Noise_NX_25519_ChaChaPoly_SHA256 in vectors/cacophony.txt of the Cacophony project (public
/// domain).
class NoiseVector : public ::testing::Test {
 protected:
  const Bytes prologue = hex("4a6f686e2047616c74");
  const noise::KeyPair initiator =
      keyPair("893e28b9dc6ca8d611ab664754b8ceb7bac5117349a4439a6b0569da977c464a");
  const noise::KeyPair identity =
      keyPair("4a3acbfdb163dec651dfa3194dece676d437029c62a408b4c5ea9114246e4893");
  const noise::KeyPair responder =
      keyPair("bbdb4cdbd309f1a1f2e1456967fe288cadd6f712d65dc7b7793d5e63da6b375b");
  const Bytes first = noise::initiate(initiator, hex("4c756477696720766f6e204d69736573"));
  const Bytes payload = hex("4d757272617920526f746862617264");
  const noise::Response response =
      noise::respond(prologue, identity, responder, first, payload).value();
};

TEST_F(NoiseVector, TheHandshakeAndItsKeysMatchThePublishedOnes) {
  EXPECT_EQ(toHex(first),
            "ca35def5ae56cec33dc2036731ab14896bc4c75dbb07a61f879f8e3afa4c7944"
            "4c756477696720766f6e204d69736573");
  EXPECT_EQ(toHex(response.message),
            "95ebc60d2b1fa672c1f46a8aa265ef51bfe38e7ccb39ec5be34069f1448088430da8899553a0e2d18bb3bc"
            "df632634e25dd60e400ecc50c371de2cd83257c7636c5913e463b6bd3f3efe3eb1c9e92f10dde5d45c312e"
            "42ff98cfadd9f9e92b01ec7604e5d2150eef5db0aed53ab203");
  const auto completion = noise::complete(prologue, initiator, first, response.message).value();
  EXPECT_EQ(completion.payload, payload);
  EXPECT_EQ(completion.responderKey, identity.publicKey);
  EXPECT_EQ(toHex(completion.keys.handshakeHash),
            "6959d38aed4b70824a50c722b47c07e00e88eb3eb14f351c11cbee4f56dac33b");

  const std::array<std::pair<std::string_view, std::string_view>, 4> messages{
      {{"462e20412e20486179656b", "deefd230bea16077f1ceecaad5e4284c3bf2c564e20f694a61b9d4"},
       {"4361726c204d656e676572", "6bfa60de93cf432f460dcc86cf66716c22ffb502125832433808c0"},
       {"4a65616e2d426170746973746520536179",
        "9c9608d8fc3ef689ae393775e8bb60c16f28ab12ff5c94015961e54addb3d64983"},
       {"457567656e2042f6686d20766f6e2042617765726b",
        "2490983755cc8a904f08a5876acb67db6821de003421b2f72f9f2389b21105ed4d43c4c799"}}};
  const std::array ends{completion.keys, response.keys};
  for (std::size_t i = 0; i < messages.size(); ++i) {
    Bytes text = hex(messages[i].first);
    text.resize(text.size() + noise::tagBytes);
    ends[i % 2].sending.seal(i / 2, {}, text);
    EXPECT_EQ(toHex(text), messages[i].second);
    Bytes plain(text.size());
    EXPECT_EQ(toHex(ends[1 - i % 2].receiving.open(i / 2, {}, text, plain).value()),
              messages[i].first);
  }
}

TEST_F(NoiseVector, AReplyThatIsChangedOrCutAnywhereIsRefused) {
  for (std::size_t i = 0; i < response.message.size(); ++i) {
    Bytes changed = response.message;
    changed[i] ^= 1;
    EXPECT_FALSE(noise::complete(prologue, initiator, first, changed)) << i;
    EXPECT_FALSE(noise::complete(prologue, initiator, first, ByteSpan{response.message}.first(i)));
  }
}

TEST_F(NoiseVector, AKeyOfLowOrderIsRefused) {
  EXPECT_FALSE(noise::respond(prologue, identity, responder, noise::Key{}, payload));
}

/// A channel, the link that it sends on, and all that it has been told.
struct End : DatagramSink, ChannelEvents {
  static constexpr std::size_t limit = std::size_t{1} << 20;

  End(Channel::Side side, const LinkConditions& conditions, PacketNumber first, const Instant& time)
      : now(time),
        link(conditions, Seed{side == Channel::Side::client ? 1U : 2U}),
        channel({side, {ConnectionId{7}, keysOf(side)}, {}, limit, first}, *this, time) {}

  static noise::SessionKeys keysOf(Channel::Side side) {
    const noise::Cipher up{{1}};
    const noise::Cipher down{{2}};
    return side == Channel::Side::client ? noise::SessionKeys{up, down}
                                         : noise::SessionKeys{down, up};
  }

  void send(const Endpoint& to, ByteSpan datagram) override {
    last.assign(datagram.begin(), datagram.end());
    link.push({to, last}, now);
  }
  void onMessage(ByteSpan message) override {
    messages.insert(ByteReader{message}.get<std::uint64_t>());
  }
  void onReliableMessage(ByteSpan bytes) override {
    reliable.emplace_back(bytes.begin(), bytes.end());
  }
  void onDelivered(PacketNumber packet) override { delivered.insert(packet); }
  void onLost(PacketNumber packet) override { lost.insert(packet); }

  /// A message that holds its packet's number.
  void sendNumber(std::size_t size = 8) {
    ByteWriter writer;
    std::ranges::fill(writer.put(channel.nextPacket()).extend(size - 8), 0);
    sent.insert(channel.nextPacket());
    channel.send(writer.bytes(), now);
  }
  bool receive(ByteSpan datagram) { return channel.receive(datagram, now, *this).has_value(); }

  const Instant& now;
  Link link;
  Channel channel;
  Bytes last;
  std::multiset<PacketNumber> sent, messages, delivered, lost;
  std::vector<Bytes> reliable;
};

struct Pair {
  explicit Pair(const LinkConditions& conditions = {}, PacketNumber first = 0)
      : client(Channel::Side::client, conditions, first, now),
        server(Channel::Side::server, conditions, first, now) {}

  void run(Duration span, const std::function<void()>& eachStep = [] {}) {
    for (const Instant end = now + span; now < end; now += 10ms) {
      while (const auto datagram = client.link.pop(now)) server.receive(datagram->bytes);
      while (const auto datagram = server.link.pop(now)) client.receive(datagram->bytes);
      eachStep();
      client.channel.flush(now);
      server.channel.flush(now);
    }
  }
  /// Sends as fast as the channel allows. Gives the bytes a second that arrived.
  double flood(Duration span, const std::function<void()>& eachStep = [] {}) {
    const std::size_t before = client.messages.size();
    run(span, [&] {
      while (server.channel.maySend(now)) server.sendNumber(Channel::maxMessageBytes);
      eachStep();
    });
    return static_cast<double>((client.messages.size() - before) * Channel::maxMessageBytes) /
           toSeconds(span);
  }

  Instant now{1h};
  End client;
  End server;
};

constexpr LinkConditions awful{.lag = 40ms,
                               .jitter = 20ms,
                               .loss = 0.15,
                               .burstLength = 3,
                               .duplication = 0.1,
                               .reordering = 0.1,
                               .corruption = 0.05};

class ChannelFrom : public ::testing::TestWithParam<PacketNumber> {};
INSTANTIATE_TEST_SUITE_P(Counters, ChannelFrom,
                         ::testing::Values(0, (1ULL << 16) - 50, (1ULL << 31) - 50,
                                           (1ULL << 32) - 50));

TEST_P(ChannelFrom, AMessageArrivesAtMostOnceAndIsReportedTruly) {
  Pair pair{awful, GetParam()};
  pair.run(5s, [&] { pair.server.sendNumber(); });
  pair.run(3s);

  const End& server = pair.server;
  EXPECT_GT(pair.client.messages.size(), server.sent.size() * 7 / 10);
  for (const PacketNumber packet : server.sent) {
    EXPECT_LE(pair.client.messages.count(packet), 1U);
    EXPECT_EQ(server.delivered.count(packet) + server.lost.count(packet), 1U);
    EXPECT_GE(pair.client.messages.count(packet), server.delivered.count(packet));
  }
  EXPECT_GT(server.delivered.size(), pair.client.messages.size() * 95 / 100);
}

TEST_P(ChannelFrom, ReliableMessagesArriveOnceAndInOrder) {
  Pair pair{awful, GetParam()};
  std::vector<Bytes> messages;
  for (const std::size_t size : {std::size_t{1}, std::size_t{0}, Chunk::capacity,
                                 Chunk::capacity + 1, std::size_t{200'000}, std::size_t{5}}) {
    Bytes& message = messages.emplace_back(size);
    std::iota(message.begin(), message.end(), static_cast<std::uint8_t>(size));
    pair.server.channel.sendReliably(std::make_shared<const Bytes>(message));
  }
  pair.run(8s);
  EXPECT_TRUE(pair.client.reliable == messages);
  EXPECT_EQ(pair.server.channel.streamBacklog(), 0U);
}

TEST(Channel, RefusesAPacketThatIsChangedRepeatedOrReflected) {
  Pair pair;
  pair.client.sendNumber();
  const Bytes packet = pair.client.last;
  for (std::size_t bit = 0; bit < packet.size() * 8; ++bit) {
    Bytes changed = packet;
    changed[bit / 8] ^= static_cast<std::uint8_t>(1U << (bit % 8));
    EXPECT_FALSE(pair.server.receive(changed)) << bit;
  }
  EXPECT_FALSE(pair.client.receive(packet));
  EXPECT_TRUE(pair.server.receive(packet));
  EXPECT_FALSE(pair.server.receive(packet));

  for (std::size_t i = 0; i < 2 * ReceivedPackets::window; ++i) pair.client.sendNumber();
  EXPECT_TRUE(pair.server.receive(pair.client.last));
  EXPECT_FALSE(pair.server.receive(packet));
}

TEST(Channel, RefusesAReliableMessagePastItsLimit) {
  Pair pair;
  pair.client.channel.sendReliably(std::make_shared<const Bytes>(End::limit + 1));
  EXPECT_THAT([&] { pair.run(5s); }, throwsAbout("larger than"));
  StreamReceiver stream{0, 4096};
  EXPECT_THAT([&] { stream.add({.number = 4}); }, throwsAbout("ahead"));
}

TEST(Channel, AddsTwentyThreeBytesToAServersMessage) {
  Pair pair{{.lag = 30ms}};
  pair.run(1s, [&] { pair.server.sendNumber(); });
  EXPECT_EQ(pair.server.last.size(), 8U + 23);
}

TEST(Channel, MeasuresTheRoundTripAndTheLoss) {
  Pair pair{{.lag = 70ms, .loss = 0.1}};
  pair.run(10s, [&] { pair.client.sendNumber(); });
  EXPECT_NEAR(toSeconds(pair.client.channel.path().roundTrip().smoothed()), 0.14, 0.01);
  EXPECT_NEAR(pair.client.channel.path().loss(), 0.1, 0.06);
  EXPECT_NEAR(pair.server.channel.incomingLoss(), 0.1, 0.05);
}

TEST(Channel, AncientAcknowledgementsAreNoSignOfLife) {
  Pair pair{{.lag = 3s}};
  pair.run(12s);
  EXPECT_FALSE(pair.server.delivered.empty());
  EXPECT_EQ(pair.server.channel.silence(pair.now), 12s);
}

TEST(Congestion, FillsALinkOfAnySpeedAndKeepsItsQueueShort) {
  for (const double speed : {8e3, 64e3, 1e6}) {
    Pair pair{{.lag = 25ms, .bytesPerSecond = speed}};
    pair.flood(6s);
    Duration longestQueue{};
    const double rate = pair.flood(
        25s, [&] { longestQueue = std::max(longestQueue, pair.server.link.queueDelay(pair.now)); });
    EXPECT_GT(rate, 0.7 * speed) << speed;
    EXPECT_LT(toSeconds(longestQueue), 0.15 + 4 * maxDatagramBytes / speed) << speed;
  }
}

TEST(Congestion, RandomLossAndJitterDoNotSlowItDown) {
  Pair pair{{.lag = 75ms, .jitter = 30ms, .loss = 0.1, .bytesPerSecond = 1e6}};
  pair.flood(3s);
  EXPECT_GT(pair.flood(8s), 0.6e6);
}

TEST(Congestion, BacksOffFromALinkThatDropsRatherThanQueues) {
  Pair pair{{.lag = 25ms, .bytesPerSecond = 500e3, .longestQueue = 20ms}};
  pair.flood(10s);
  EXPECT_GT(pair.client.messages.size(), pair.server.sent.size() * 7 / 10);
}

TEST(Congestion, SendsOnlyKeepAlivesToAPeerThatIsGone) {
  Pair pair{{.lag = 10ms, .bytesPerSecond = 500e3}};
  pair.flood(2s);
  pair.client.link.setConditions({.loss = 1});
  pair.flood(1s);
  EXPECT_EQ(pair.flood(2s), 0);
  pair.client.link.setConditions({.lag = 10ms});
  pair.flood(1s);
  EXPECT_GT(pair.flood(1s), 350e3);
}

TEST(Link, LosesTheAskedShareInBurstsOfTheAskedLength) {
  constexpr int count = 100'000;
  Link link{{.loss = 0.1, .burstLength = 4}, Seed{1}};
  double losses = 0;
  double bursts = 0;
  bool lostLast = false;
  for (int i = 0; i < count; ++i) {
    link.push({}, {});
    const bool lost = !link.pop({});
    losses += lost ? 1 : 0;
    bursts += lost && !lostLast ? 1 : 0;
    lostLast = lost;
  }
  EXPECT_NEAR(losses / count, 0.1, 0.01);
  EXPECT_NEAR(losses / bursts, 4, 0.3);
}

TEST(Link, DelaysByItsLagAndItsBandwidthAndDropsWhatIsTooLarge) {
  Link link{{.lag = 1s, .bytesPerSecond = 1000, .largestDatagram = 1000}, Seed{1}};
  link.push({.bytes = Bytes(1001)}, {});
  for (int i = 0; i < 2; ++i) link.push({.bytes = Bytes(500 - Link::headerBytes)}, {});
  EXPECT_FALSE(link.pop(Instant{1499ms}));
  EXPECT_TRUE(link.pop(Instant{1500ms}));
  EXPECT_EQ(link.nextArrival(), Instant{2s});
}

}  // namespace
}  // namespace tickwire
