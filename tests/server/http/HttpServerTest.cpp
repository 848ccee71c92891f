#include "http/HttpServer.hpp"

#include <atomic>
#include <optional>

#include <gmock/gmock.h>

#include "tests/e2e/Process.hpp"
#include "tests/e2e/Sockets.hpp"

namespace tickwire::e2e {
namespace {

class HttpServing : public ::testing::Test {
 protected:
  static constexpr std::chrono::milliseconds brief{200};
  static constexpr std::chrono::hours endless{1};

  /// A page says its path and how many were asked for before it. A WebSocket echoes.
  void serve(const HttpServerLimits& limits = {.patience = endless}) {
    server.emplace(Endpoint::v4({127, 0, 0, 1}, 0), limits);
    server->start(
        [pages = 0](const HttpRequest& request) mutable -> HttpResponse {
          if (request.path == "/broken") throw std::runtime_error("broken");
          // More than the kernel will hold for a client.
          if (request.path == "/huge") return {200, std::string(64 << 20, 'x')};
          if (request.wantsWebSocket)
            return {.upgrade =
                        WebSocketUpgrade{request.peer, std::string{request.header("refuse")}}};
          return {200, request.path + " " + std::to_string(pages++)};
        },
        [this](const Endpoint& from, ByteSpan datagram) {
          lastWebSocket = from.webSocket;
          ++received;
          server->send(from, datagram);
        });
  }

  Connection send(const std::string& bytes) const {
    Connection client = Connection::tcp(server->local().port);
    client.write(bytes);
    return client;
  }

  HttpMessage ask(const std::string& method, const std::string& path) const {
    return askHttp(server->local().port, method, path);
  }

  static std::string get(const std::string& path) { return "GET " + path + " HTTP/1.1\r\n\r\n"; }

  int port() const { return server->local().port; }
  bool comesToHave(std::size_t connections) const {
    return eventually([&] { return server->connections() == connections; });
  }

  std::atomic<std::uint32_t> lastWebSocket = 0;
  std::atomic<int> received = 0;
  std::optional<HttpServer> server;
};

TEST_F(HttpServing, AQueryIsNoPartOfThePathAndHeadGetsOnlyTheLength) {
  serve();
  EXPECT_EQ(ask("GET", "/a?b=c").body, "/a 0");
  const HttpMessage answer = ask("HEAD", "/a");
  EXPECT_EQ(answer.status(), 200);
  EXPECT_EQ(answer.header("Content-Length"), "4");
  EXPECT_EQ(answer.body, "");
}

TEST_F(HttpServing, WhatCannotBeAnsweredGetsItsStatusAndTheNextIsServed) {
  serve({.connections = 1, .patience = endless});
  EXPECT_EQ(send("Hello\r\n\r\n").readAnswer().status(), 400);
  EXPECT_EQ(ask("GET", "/broken").status(), 500);
  const HttpMessage refusal =
      send("POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n" + std::string(100'000, 'x'))
          .readAnswer();
  EXPECT_EQ(refusal.status(), 405);
  EXPECT_EQ(refusal.header("Allow"), "GET, HEAD");
  EXPECT_EQ(ask("GET", "/a").body, "/a 0");
}

TEST_F(HttpServing, TheLimitOnAHeadCountsItsPathAndAllItsHeaders) {
  serve({.headBytes = 100, .patience = endless});
  const std::size_t longest = 100 - get("").size();
  EXPECT_EQ(send(get(std::string(longest, '/'))).readAnswer().status(), 200);
  EXPECT_EQ(send(get(std::string(longest + 1, '/'))).readAnswer().status(), 431);
  const Connection client = send("GET / HTTP/1.1\r\n");
  for (int i = 0; i < 20; ++i) client.write("A: b\r\n");
  EXPECT_EQ(client.readAnswer().status(), 431);
}

TEST_F(HttpServing, AClientPastTheLimitWaitsUntilAnotherLeaves) {
  serve({.connections = 2, .patience = endless});
  std::optional first = send("");
  const Connection second = send("");
  const Connection third = send(get("/third"));
  first->write(get("/first"));
  EXPECT_EQ(first->readAnswer().body, "/first 0");
  second.write(get("/second"));
  EXPECT_EQ(second.readAnswer().body, "/second 1");
  first.reset();
  EXPECT_EQ(third.readAnswer().body, "/third 2");
}

TEST_F(HttpServing, ARequestThatIsSilentOrDripsIsCutOff) {
  serve({.headBytes = 1 << 20, .patience = brief});
  EXPECT_EQ(send("").read(), "");
  const Connection dripping = send("GET /");
  EXPECT_TRUE(eventually([&] { return !dripping.write("x"); }));
}

TEST_F(HttpServing, AClientThatNeverReadsOrNeverLeavesLosesItsPlace) {
  serve({.connections = 1, .patience = brief});
  const Connection deaf = send(get("/huge"));
  const Connection lingering = send(get("/a"));
  EXPECT_EQ(ask("GET", "/b").body, "/b 1");
  EXPECT_LT(deaf.read().size(), 64U << 20);
}

TEST_F(HttpServing, AConnectionIsKeptUnlessItsRequestHasABodyOrTheServerFillsUp) {
  serve({.connections = 4, .patience = endless, .keepsAlive = true});
  const Connection kept = send(get("/a") + get("/b"));
  EXPECT_EQ(kept.readMessage().body, "/a 0");
  EXPECT_EQ(kept.readMessage().body, "/b 1");
  const Connection smuggler = send("GET /c HTTP/1.1\r\nContent-Length: 19\r\n\r\n" + get("/d"));
  EXPECT_EQ(smuggler.readAnswer().body, "/c 2");
  EXPECT_EQ(send(get("/e")).readAnswer().body, "/e 3");
}

TEST_F(HttpServing, OneHostGetsOnlyItsShareOfConnections) {
  serve({.connectionsOfOneHost = 2,
         .standsForMany = [](const Endpoint&) { return false; },
         .patience = endless});
  const WebSocket first{port()};
  std::optional second = send("");
  EXPECT_THAT(send("").readAnswer().body, testing::HasSubstr("too many connections"));
  second.reset();
  ASSERT_TRUE(comesToHave(1));
  EXPECT_EQ(ask("GET", "/a").status(), 200);
}

TEST_F(HttpServing, AWebSocketCarriesWholeDatagramsToItsOwnSender) {
  serve();
  WebSocket one{port()};
  WebSocket other{port()};
  const std::string largest(maxDatagramBytes, 'x');
  one.connection.write(WebSocket::frame(largest, WebSocket::fragment) +
                       WebSocket::frame("", WebSocket::Kind{0x80}));
  other.send("");
  one.send("again");
  EXPECT_EQ(one.receive(), largest);
  EXPECT_EQ(one.receive(), "again");
  EXPECT_EQ(other.receive(), "");
}

TEST_F(HttpServing, AWebSocketClosesAtWhatIsNoDatagram) {
  serve();
  const std::string half = WebSocket::frame(std::string(700, 'x'), WebSocket::fragment);
  for (const auto& [bytes, farewell] : std::vector<std::pair<std::string, std::string>>{
           {WebSocket::frame(std::string(maxDatagramBytes + 1, 'x')), "1009 "},
           {half + '\0' + half.substr(1), "1009 "},
           {"\x82\xff\x7f\xff\xff\xff\xff\xff\xff\xffmask", "1009 "},
           {"\x82\x01x", "1002 "},
           {WebSocket::frame("x", WebSocket::Kind{0xc2}), "1002 "},
           {WebSocket::frame("x", WebSocket::text),
            "1008 send each datagram as a binary message"}}) {
    WebSocket socket{port()};
    socket.connection.write(bytes);
    EXPECT_EQ(socket.awaitClose(), farewell);
  }
  EXPECT_EQ(WebSocket(port(), "Refuse: " + std::string(200, 'n') + "\r\n").awaitClose(),
            "1008 " + std::string(123, 'n'));
  EXPECT_EQ(send("GET / HTTP/1.1\r\nUpgrade: websocket\r\nConnection: upgrade\r\n\r\n")
                .readAnswer()
                .status(),
            400);
  EXPECT_TRUE(comesToHave(0));
  EXPECT_EQ(lastWebSocket, 0U);
}

TEST_F(HttpServing, AWebSocketsFloodIsDroppedAndCostsNoOtherItsTurn) {
  serve({.patience = endless, .messages = {.burst = 3, .interval = endless}});
  WebSocket flooding{port()};
  for (int i = 0; i < 100; ++i) flooding.send("");
  flooding.connection.write(WebSocket::frame("", WebSocket::text));
  flooding.awaitClose();
  EXPECT_EQ(received, 3);
  WebSocket other{port()};
  other.send("hello");
  EXPECT_EQ(other.receive(), "hello");
}

TEST_F(HttpServing, AWebSocketThatIsSilentOrDripsLosesItsPlaceThoughItNeverAnswers) {
  serve({.patience = std::chrono::seconds{1}, .silence = brief});
  WebSocket silent{port()};
  const WebSocket dripping{port()};
  dripping.connection.write(WebSocket::frame(std::string(1000, 'x')).substr(0, 20));
  EXPECT_EQ(silent.awaitClose(), "1008 it was silent too long");
  EXPECT_TRUE(comesToHave(0));
}

TEST_F(HttpServing, AWebSocketThatNeverReadsHoldsUpNoSenderAndIsCutOff) {
  serve({.patience = std::chrono::seconds{1}, .silence = endless});
  const WebSocket deaf{port()};
  deaf.send("");
  ASSERT_TRUE(eventually([&] { return lastWebSocket != 0; }));
  const Bytes datagram(maxDatagramBytes);
  EXPECT_TRUE(eventually([&] {
    for (int i = 0; i < 100; ++i) server->send({.webSocket = lastWebSocket}, datagram);
    return server->connections() == 0;
  }));
}

TEST_F(HttpServing, WhatWasSentBeforeItStopsArrives) {
  serve();
  WebSocket socket{port()};
  socket.send("hello");
  ASSERT_EQ(socket.receive(), "hello");
  server->send({.webSocket = lastWebSocket}, Bytes{'b', 'y', 'e'});
  server->stop();
  EXPECT_EQ(socket.receive(), "bye");
}

TEST_F(HttpServing, ItsEndHangsUpOnEveryClientAndFreesThePort) {
  serve();
  const Endpoint local = server->local();
  const Connection waiting = send("GET /");
  EXPECT_EQ(ask("GET", "/").status(), 200);
  EXPECT_THROW(HttpServer{local}, std::system_error);
  server.reset();
  EXPECT_EQ(waiting.read(), "");
  EXPECT_EQ(HttpServer{local}.local(), local);
}

}  // namespace
}  // namespace tickwire::e2e
