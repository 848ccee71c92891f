#include <gmock/gmock.h>

#include <tickwire/protocol/Invitation.hpp>

#include "channel/InputCodec.hpp"
#include "channel/Text.hpp"
#include "tests/Throws.hpp"

namespace tickwire {
namespace {

TEST(Address, ReadsEachFormAndWritesItBack) {
  const std::string fingerprint = "#00112233445566778899aabbccddeeff";
  for (const auto& [typed, meant] : std::vector<std::pair<std::string, std::string>>{
           {"example.org", "example.org:7777"},
           {"192.0.2.1:9", "192.0.2.1:9"},
           {"[::1]:65535", "[::1]:65535"},
           {"[::1]", "[::1]:7777"},
           {"2001:db8::7", "[2001:db8::7]:7777"},
           {"host" + fingerprint, "host:7777" + fingerprint},
           {" '[::1]:1#00112233445566778899AABBCCDDEEFF'\r\n", "[::1]:1" + fingerprint}}) {
    EXPECT_EQ(toString(Address::parse(typed)), meant);
    EXPECT_EQ(Address::parse(meant), Address::parse(typed));
  }
}

TEST(Address, NamesWhatIsWrong) {
  for (const char* text : {"host:", "host:0", "host:65536", "host:-1", "host:7x", "udp://host"}) {
    EXPECT_THAT([&] { Address::parse(text); }, throwsAbout("from 1 to 65535")) << text;
  }
  for (const char* text : {"", ":7", "[::1", "[]:7", "a b", "a\x1b[0m", "a/b"}) {
    EXPECT_THAT([&] { Address::parse(text); }, throwsAbout("write host, host:port")) << text;
  }
  for (const char* text : {"host#", "host#0011", "host#g0112233445566778899aabbccddeeff"}) {
    EXPECT_THAT([&] { Address::parse(text); }, throwsAbout("32 hex digits")) << text;
  }
}

constexpr const char* someKeys =
    "#00112233445566778899aabbccddeeff/ffeeddccbbaa99887766554433221100";

TEST(Invitation, ReadsEachPartOfALink) {
  const auto invitation = Invitation::parse(
      std::string{" 'HTTP://[::1]:80/a/b?utm=1&room=Zo%C3%AB+%26%2&&name=100%25%"} + someKeys +
      "'\n");
  EXPECT_EQ(toString(invitation.address), "[::1]:80#00112233445566778899aabbccddeeff");
  EXPECT_EQ(invitation.pageUrl, "http://[::1]:80/a/b");
  EXPECT_EQ(invitation.room, "Zo\u00eb &%2");
  EXPECT_EQ(invitation.name, "100%%");
  EXPECT_EQ(invitation.secret.value_or(RoomSecret{}).bytes[0], 0xff);
  EXPECT_EQ(Invitation::parse(toString(invitation)), invitation);
  EXPECT_EQ(Invitation::parse("host:9/").pageUrl, "http://host:9/");
  EXPECT_EQ(Invitation::parse("https://host").address, Address{"host"});
  EXPECT_EQ(Invitation::parse("https://host/?udp=other:9").address, (Address{"other", 9}));
}

TEST(Invitation, WritesOnlyThePartsThatItHas) {
  for (const std::string& link : std::vector<std::string>{
           "host:7777", "host:9?room=a%20b", std::string{"host:9"} + someKeys, "http://host:9/",
           "https://host/game/?name=Ada&udp=host:9", "http://host/#/" + std::string(32, 'a')}) {
    EXPECT_EQ(toString(Invitation::parse(link)), link);
  }
  EXPECT_EQ(toString(Invitation{.room = "den", .pageUrl = "http://host/"}),
            "http://host/?room=den");
}

TEST(Invitation, NamesWhatIsWrongAndNeverQuotesTheSecret) {
  const std::string link = std::string{"http://host/"} + someKeys;
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {link.substr(0, link.size() - 1), "secret at its end must be 32 hex digits"},
           {link.substr(0, link.size() - 32), "its secret is missing"},
           {"host#00%2Fffeedd", "fingerprint after # must be 32 hex digits"},
           {std::string{"udp://host"} + someKeys, "must start with http://"},
           {std::string{"http://me@host/"} + someKeys, "write host"},
           {std::string{"http://host:0/"} + someKeys, "from 1 to 65535"}}) {
    EXPECT_THAT([&given = text] { Invitation::parse(given); },
                testing::AllOf(throwsAbout(cause), testing::Not(throwsAbout("ffeedd"))));
  }
}

TEST(Endpoint, AnIPv6HostIsItsWholeNetwork) {
  const Endpoint one{{0x20, 1, 0xd, 0xb8, 0, 0, 0, 0, 1}, 1};
  const Endpoint two{{0x20, 1, 0xd, 0xb8, 0, 0, 0, 0, 2}, 2};
  EXPECT_EQ(one.host(), two.host());
  EXPECT_EQ(toString(one), "[2001:db8:0:0:100::]:1");
  EXPECT_NE(Endpoint::v4({10, 0, 0, 1}, 1).host(), Endpoint::v4({10, 0, 0, 2}, 1).host());
}

TEST(Printable, DropsAllThatIsInvisibleOrSteersTheDisplay) {
  using namespace std::string_view_literals;
  EXPECT_EQ(printable("A\x1b\x07\0\x7f\r\u0085d\u200b\u200d\ufeff\u3164a"sv, 16), "Ada");
  // NOLINTNEXTLINE(misc-misleading-bidirectional)
  EXPECT_EQ(printable("\u202eA\u202c\u2066d\u2069\u200fa", 16), "Ada");
  EXPECT_EQ(printable("\xff\xc0\x80"
                      "Ada\xed\xa0\x80\xf0\x9f",
                      16),
            "Ada");
  EXPECT_EQ(printable("  Ada \t\n\u00a0\u2028 L ", 16), "Ada L");
}

TEST(Printable, ComposesAccentsAndCutsBetweenCharacters) {
  EXPECT_EQ(printable("Zoe\u0308", 3), "Zo\u00eb");
  EXPECT_EQ(printable("😀😁😂", 2), "😀😁");
  EXPECT_EQ(printable("x\u0301\u0301\u0301\u0301\u0301\u0301", 16), "x\u0301\u0301\u0301");
  // As browsers compose: Unicode excludes this one.
  EXPECT_EQ(composed("\u2add\u0338"), "\u2add\u0338");
  EXPECT_EQ(caseFolded("ZO\u00cb"), "zo\u00eb");
}

TEST(InputCodec, CarriesWhatTheGameDeclaresAndNoMore) {
  Input input = Input::clicking({3.5, -2});
  input.clicks.push({900, 1}, Vec2{7, 8});
  input.held = Keys::of({Key::Up, Key::Z});
  input.pressed = Keys::of({Key::Space});
  const Controls keys{.bindings = {{Key::Space}, {Key::Up}}};
  const Controls all{.bindings = keys.bindings, .clicks = true, .pointer = true};
  for (const auto& [controls, size] : {std::pair{keys, 2U}, {all, 35U}}) {
    ByteWriter writer;
    InputCodec{controls}.write(writer, input);
    EXPECT_EQ(writer.bytes().size(), size);
    ByteReader whole{writer.bytes()};
    EXPECT_EQ(InputCodec{controls}.read(whole), controls.filter(input));
    ByteReader cut{writer.bytes().first(size - 1)};
    const InputCodec codec{controls};
    EXPECT_THAT([&] { codec.read(cut); }, throwsAbout("cut short"));
  }
}

}  // namespace
}  // namespace tickwire
