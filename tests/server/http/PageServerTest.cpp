#include "http/site/PageServer.hpp"

#include <fstream>

#include <gmock/gmock.h>

#include "channel/Buffers.hpp"
#include "cli/commands/SiteCommand.hpp"
#include "tests/Throws.hpp"
#include "tests/e2e/Process.hpp"
#include "tests/e2e/Sockets.hpp"

namespace tickwire::e2e {
namespace {

using ::testing::HasSubstr;

// "old" and "new", through gzip.
constexpr auto oldGzip =
    std::to_array<std::uint8_t>({0x1f, 0x8b, 0x8, 0x0,  0x0,  0x0,  0x0,  0x0, 0x2, 0x3, 0xcb, 0xcf,
                                 0x49, 0x1,  0x0, 0xe5, 0xd4, 0x5d, 0x3f, 0x3, 0x0, 0x0, 0x0});
constexpr auto newGzip =
    std::to_array<std::uint8_t>({0x1f, 0x8b, 0x8, 0x0,  0x0,  0x0,  0x0,  0x0, 0x2, 0x3, 0xcb, 0x4b,
                                 0x2d, 0x7,  0x0, 0x45, 0x44, 0xe3, 0x6b, 0x3, 0x0, 0x0, 0x0});
constexpr auto oldPage = std::to_array<web::PageFile>(
    {{"index.html", oldGzip}, {"game.wasm", oldGzip}, {"a.js", oldGzip}, {"b.js", oldGzip}});
constexpr auto newPage =
    std::to_array<web::PageFile>({{"index.html", oldGzip}, {"game.wasm", newGzip}});

class PageServing : public ::testing::Test {
 protected:
  /// Its WebSocket answers each message with the address that it counts as coming from.
  void serve(const PageServer::Setup& setup, const std::vector<std::string>& proxies = {}) {
    server.emplace(Endpoint::v4({127, 0, 0, 1}, 0), PageServer::limitsFor(100, 1, 1024),
                   Proxies{proxies});
    port = server->http().local().port;
    server->start(setup, [&http = server->http()](const Endpoint& from, ByteSpan) {
      http.send(from, bytesOf(from.ipText()));
    });
  }

  HttpMessage get(const std::string& path, const std::string& header = "Host: localhost") const {
    return askHttp(port, "GET", path, header + "\r\n");
  }

  /// Its address as the server sees it, or else why it was refused.
  std::string play(const std::string& headers, const std::string& path = "/play") const {
    WebSocket socket{port, headers + "\r\n", path};
    socket.send("");
    const std::optional<std::string> address = socket.receive();
    return address.value_or(socket.farewell);
  }

  std::optional<PageServer> server;
  int port = 0;
};

TEST_F(PageServing, AFileIsCompressedOnlyForThoseWhoTakeThatAndIsNotSentTwice) {
  serve({.page = oldPage});
  const HttpMessage packed = get("/game.wasm", "accept-encoding: br, GZIP; q=0.5");
  EXPECT_EQ(packed.body, std::string(oldGzip.begin(), oldGzip.end()));
  EXPECT_EQ(packed.header("Content-Encoding"), "gzip");
  EXPECT_EQ(packed.header("Content-Type"), "application/wasm");
  EXPECT_EQ(get("/game.wasm", "Accept-Encoding: gzip;q=0.0").body, "old");

  const HttpMessage page = get("/?room=den");
  EXPECT_EQ(page.body, "old");
  EXPECT_THAT(page.header("Content-Security-Policy"), HasSubstr("'self' 'wasm-unsafe-eval'"));
  EXPECT_EQ(page.header("X-Content-Type-Options"), "nosniff");
  EXPECT_EQ(page.header("Referrer-Policy"), "no-referrer");
  EXPECT_EQ(page.header("Cache-Control"), "no-cache");
  for (const char* path : {"/../index.html", "/etc/passwd", "//a.js", "/a.js/"})
    EXPECT_EQ(get(path).status(), 404) << path;

  const std::string cached = "If-None-Match: W/" + get("/game.wasm").header("ETag");
  const std::string build = get("/site.json").body;
  EXPECT_EQ(get("/game.wasm", cached).status(), 304);
  serve({.page = newPage});
  EXPECT_EQ(get("/game.wasm", cached).body, "new");
  EXPECT_NE(get("/site.json").body, build);
}

TEST_F(PageServing, ABuildWithNoPageSaysWhatToInstall) {
  serve({});
  EXPECT_EQ(get("/").status(), 503);
  EXPECT_THAT(get("/").body, HasSubstr("scripts/play --browser"));
  const Scratch folder;
  EXPECT_THAT([&] { execute(SiteCommand{folder / "site", {}}, {}); }, throwsAbout("install"));
}

TEST_F(PageServing, AnswersOnlyToItsOwnNamesAndItsOwnPage) {
  serve({.page = oldPage,
         .names = {"box.local", "home.test"},
         .publicUrl = "https://Public.test:443/game/"});
  for (const std::string host :
       {"192.0.2.1:9", "[::1]:9", "LOCALHOST", "home.test.:9", "public.test", "box.local:9"}) {
    EXPECT_EQ(get("/", "Host: " + host).status(), 200) << host;
    EXPECT_EQ(play(std::string{"Host: "}.append(host).append("\r\nOrigin: http://").append(host)),
              "127.0.0.1");
  }
  for (const std::string host :
       {"other.test", "localhost.other.test", "127.0.0.1.other.test", "a b"}) {
    EXPECT_THAT(get("/", "Host: " + host).body, HasSubstr("--public-address")) << host;
    EXPECT_THAT(play("Host: " + host), testing::EndsWith("--public-url"));
  }
  for (const std::string origin :
       {"http://other.test", "http://localhost:8", "null", "http://public.test"}) {
    EXPECT_THAT(play("Origin: " + origin),
                testing::MatchesRegex("1008 .*another site.*--public-url"))
        << origin;
  }
  EXPECT_EQ(play("Origin: https://public.test", "/game/play"), "127.0.0.1");
  EXPECT_EQ(get("/game/").body, "old");
  EXPECT_THAT(get("/play").body, HasSubstr("a proxy must pass on"));
}

TEST_F(PageServing, OnlyANamedProxySaysWhoItsClientIsAndEachClientHasItsOwnLimit) {
  serve({});
  EXPECT_THAT(play("X-Forwarded-For: 192.0.2.1"), HasSubstr("--trust-proxy 127.0.0.1"));
  serve({}, {"127.0.0.1", "10.0.0.0/9"});
  EXPECT_EQ(play("X-Forwarded-For: 127.0.0.1, 192.0.2.1:5\r\nX-Forwarded-For: 10.127.0.1"),
            "192.0.2.1");
  EXPECT_EQ(play("X-Forwarded-For: junk, 10.128.0.1"), "10.128.0.1");
  EXPECT_EQ(play("X-Forwarded-For: 2001:db8::1"), "2001:db8::1");
  EXPECT_THAT(play("X-Forwarded-For: unknown"), HasSubstr("client's IP address"));

  std::vector<WebSocket> crowd;
  while (crowd.size() < 8) crowd.emplace_back(port, "X-Forwarded-For: 192.0.2.2\r\n");
  EXPECT_THAT(play("X-Forwarded-For: 192.0.2.2"), HasSubstr("too many connections"));
  EXPECT_EQ(play("X-Forwarded-For: 192.0.2.3"), "192.0.2.3");

  const HttpRequest forged{
      "/play", {{"x-forwarded-for", "127.0.0.1"}}, Endpoint::v4({192, 0, 2, 1}, 1)};
  EXPECT_EQ(Proxies{{"127.0.0.1"}}.clientOf(forged), forged.peer);
  for (const char* text : {"proxy.test", "10.0.0.0/33", "::/", "::1/-1"}) {
    EXPECT_THAT([&] { const Proxies proxies{{text}}; }, throwsAbout("--trust-proxy")) << text;
  }
}

TEST(SiteCommand, ReplacesAndRemovesOnlyWhatItWroteAndNobodyChanged) {
  const Scratch folder;
  const auto write = [&](web::PageFiles page) { execute(SiteCommand{folder.path(), page}, {}); };
  std::ofstream{folder / "match.twr"} << "mine";
  std::ofstream{folder / "index.html"} << "mine";
  EXPECT_THAT([&] { write(oldPage); }, throwsAbout("index.html\" is in the way"));
  EXPECT_FALSE(std::filesystem::exists(folder / "game.wasm"));
  std::filesystem::remove(folder / "index.html");
  std::filesystem::create_symlink("nowhere", folder / "index.html");
  EXPECT_THAT([&] { write(oldPage); }, throwsAbout("is in the way"));
  std::filesystem::remove(folder / "index.html");

  write(oldPage);
  EXPECT_THAT(contentsOf(folder / "site.json"),
              testing::MatchesRegex("\\{\"build\":\"[0-9a-f]{32}\"\\}\n"));
  std::ofstream{folder / "b.js"} << "mine";
  write(newPage);
  EXPECT_EQ(contentsOf(folder / "game.wasm"), "new");
  EXPECT_FALSE(std::filesystem::exists(folder / "a.js"));
  EXPECT_EQ(contentsOf(folder / "b.js") + contentsOf(folder / "match.twr"), "minemine");
  std::ofstream{folder / "game.wasm"} << "mine";
  EXPECT_THAT([&] { write(newPage); }, throwsAbout("game.wasm\" is in the way"));
}

}  // namespace
}  // namespace tickwire::e2e
