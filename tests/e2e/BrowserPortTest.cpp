// The real server's TCP port, with the real Client on a plain WebSocket.

#include "tests/e2e/Served.hpp"
#include "tests/e2e/WebClient.hpp"

namespace tickwire::e2e {
namespace {

using ::testing::HasSubstr;

struct WebPlayer : WebClient, AbstractInputWrapper {
  WebPlayer(const Served& served, const ClientOptions& options, const std::string& headers = "")
      : WebClient(Address::parse(served.address), options, {}, headers) {}

  Input take() override { return {}; }

  bool playsUntil(const std::function<bool()>& holds) {
    return eventually([&] {
      poll(*this);
      return holds();
    });
  }
  bool seesATick() {
    return playsUntil(
        [this, before = client.stats().snapshots] { return client.stats().snapshots > before; });
  }
  std::string refusal() {
    playsUntil([&] { return client.phase() == Client::Phase::closed; });
    return client.status();
  }
};

TEST(BrowserPort, ABrowserSharesAPrivateRoomWithABotAndKeepsItsSessionOnANewWebSocket) {
  Served served{{"pong"}};
  WebPlayer ada{served, {.name = "Ada", .secret = RoomSecret{{1}}}};
  ASSERT_TRUE(ada.seesATick());
  Invitation invitation = ada.client.invitation().value();
  invitation.name = "Bo";
  const Process bot{{"tickwire", "bot", toString(invitation)}};
  ASSERT_TRUE(ada.playsUntil([&] { return ada.client.roster().at(1).name == "Bo"; }));

  const std::shared_ptr<const Stage> stage = ada.client.stage();
  ada.socket.emplace(std::stoi(served.port()));
  EXPECT_TRUE(ada.seesATick());
  EXPECT_EQ(ada.client.stage(), stage);
  EXPECT_EQ(served.process.stop(SIGINT), 0);
  EXPECT_THAT(ada.refusal(), HasSubstr("it is shutting down"));
  EXPECT_EQ(served.process.out(), served.address + "\n");
}

TEST(BrowserPort, PasswordsAndLimitsGoByTheAddressBehindAProxy) {
  const Served served{{"pong", "--password", "sesame", "--max-viewers-per-host", "1",
                       "--trust-proxy", "127.0.0.1", "--public-url", "https://public.test/game"}};
  EXPECT_THAT(askHttp(std::stoi(served.port()), "GET", "/site.json").body,
              HasSubstr(R"("game":"pong","hasPassword":true})"));
  const std::string from = "X-Forwarded-For: 192.0.2.1\r\n";
  EXPECT_THAT(WebPlayer(served, {}, from).refusal(),
              testing::EndsWith("it needs a password; enter it"));
  WebPlayer first{served, {.password = "sesame"}, from + "Origin: https://public.test\r\n"};
  ASSERT_TRUE(first.seesATick());
  EXPECT_THAT(WebPlayer(served, {.password = "sesame"}, from).refusal(),
              HasSubstr("from your address"));
  EXPECT_TRUE(
      WebPlayer(served, {.password = "sesame"}, "X-Forwarded-For: 192.0.2.2\r\n").seesATick());
}

TEST(BrowserPort, WithoutItDesktopViewersStillPlay) {
  Listener squatter;
  squatter.start([](const Connection&) {});
  Process server{{"tickwire", "serve", "pong", "--port", std::to_string(squatter.port())}};
  EXPECT_EQ(run({"tickwire", "bot", server.awaitOutput(addressPattern), "--seconds", "0.5"}).status,
            0);
  EXPECT_THAT(server.err(), HasSubstr("only desktop viewers can join: cannot listen on TCP"));

  const Served closed{{"pong", "--no-browser"}};
  EXPECT_THAT(closed.process.err(), HasSubstr("listening on UDP 127"));
  expectError({"serve", "pong", "--public-url", "example.org"}, 2, "write it like https://");
  expectError({"serve", "pong", "--trust-proxy", "nginx"}, 2, "give an IP address");
}

TEST(BrowserPort, AFloodOfConnectionsLeavesRoomsTheirDescriptors) {
  const Scratch folder;
  Process server{{"sh", "-c", "ulimit -n 160 && exec tickwire serve pong --port 0 --record $0",
                  folder.path()}};
  const std::string address = server.awaitOutput(addressPattern);
  std::vector<Connection> flood;
  while (flood.size() < 200) flood.push_back(Connection::tcp(Address::parse(address).port));
  const Process bot{{"tickwire", "bot", address}};
  server.awaitOutput("recording to");
  EXPECT_EQ(server.stop(SIGINT), 0);
  EXPECT_THAT(server.err(), testing::Not(HasSubstr("warning")));
  EXPECT_EQ(run({"tickwire", "replay", "verify", folder.path()}).status, 0);
}

}  // namespace
}  // namespace tickwire::e2e
