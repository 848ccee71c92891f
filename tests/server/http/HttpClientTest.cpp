#include "http/HttpClient.hpp"

#include <atomic>

#include <gmock/gmock.h>

#include "tests/e2e/Process.hpp"
#include "tests/e2e/Sockets.hpp"

namespace tickwire::e2e {
namespace {

using ::testing::ElementsAre;

class HttpAsking : public ::testing::Test {
 protected:
  static constexpr std::chrono::milliseconds brief{50};
  static constexpr std::chrono::hours endless{1};

  /// The server sends these bytes, and leaves it to the client to hang up.
  void answerWith(const std::string& bytes) {
    server.start([bytes](const Connection& client) {
      client.readMessage();
      client.write(bytes);
      client.read();
    });
  }

  std::optional<HttpClient::Answer> call(const HttpClientLimits& limits = {
                                             .patience = endless}) const {
    return HttpClient{server.port(), limits}.call("GET", "/");
  }

  std::vector<std::string> follow(const HttpClientLimits& limits) const {
    std::vector<std::string> lines;
    HttpClient{server.port(), limits}.follow(
        "/", [&](std::string_view line) { lines.emplace_back(line); }, {});
    return lines;
  }

  Listener server;
};

TEST_F(HttpAsking, AnAnswerMayBeAsLargeAsTheLimitAndNoLarger) {
  answerWith(httpAnswer(404, std::string(100'000, 'x')));
  const auto answer = call({.bodyBytes = 100'000, .patience = endless});
  ASSERT_TRUE(answer);
  EXPECT_EQ(answer->status, 404U);
  EXPECT_EQ(answer->body, std::string(100'000, 'x'));
  EXPECT_FALSE(call({.bodyBytes = 99'999, .patience = endless}));
}

TEST_F(HttpAsking, EndlessHeadersAreNoAnswer) {
  answerWith("HTTP/1.1 200 OK\r\nCookie: " + std::string(100'000, 'x'));
  EXPECT_FALSE(call());
}

TEST_F(HttpAsking, ARefusedConnectionAndHalfAnAnswerAreNoAnswer) {
  EXPECT_FALSE(call());
  server.start([](const Connection& client) {
    client.readMessage();
    client.write("HTTP/1.1 200 OK\r\nContent-Length: 99999999999999\r\n\r\n{");
  });
  EXPECT_FALSE(call());
}

TEST_F(HttpAsking, ACallGivesUpOnSilence) {
  answerWith("");
  EXPECT_FALSE(call({.patience = brief}));
}

TEST_F(HttpAsking, ACallGivesUpOnAnAnswerThatDrips) {
  server.start([](const Connection& client) {
    client.write(chunkedHead);
    EXPECT_TRUE(eventually([&] { return !client.write(chunk("x")); }));
  });
  EXPECT_FALSE(call({.patience = brief}));
}

TEST_F(HttpAsking, AStreamMayOutgrowTheLimitButALineMayNot) {
  answerWith(chunkedHead + chunk("one\ntw") + chunk("o\n") + chunk("three\n") + chunk("much too") +
             chunk(" long\n"));
  EXPECT_THAT(follow({.bodyBytes = 10, .patience = endless}), ElementsAre("one", "two", "three"));
}

TEST_F(HttpAsking, AStreamThatFallsSilentEnds) {
  answerWith(chunkedHead + chunk("half a line"));
  EXPECT_THAT(follow({.patience = endless, .silence = brief}), ElementsAre());
}

TEST_F(HttpAsking, AnotherThreadCanStopAStream) {
  answerWith(chunkedHead + chunk("one\n"));
  std::atomic<int> lines = 0;
  const std::jthread follower{[&](const std::stop_token& stop) {
    HttpClient{server.port(), {.patience = endless}}.follow(
        "/", [&](std::string_view) { ++lines; }, stop);
  }};
  EXPECT_TRUE(eventually([&] { return lines == 1; }));
}

}  // namespace
}  // namespace tickwire::e2e
