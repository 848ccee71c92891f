#include <tickwire/protocol/Invitation.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <tickwire/sim/Error.hpp>

#include "channel/Buffers.hpp"
#include "channel/Text.hpp"

namespace tickwire {
namespace {

/// Takes off `text` what follows its first `mark`, and the mark.
std::string_view cutOff(std::string_view& text, char mark) {
  const std::size_t at = std::min(text.find(mark), text.size());
  const std::string_view tail = text.substr(std::min(at + 1, text.size()));
  text = text.substr(0, at);
  return tail;
}

std::string percentEncoded(std::string_view text) {
  constexpr std::string_view safe =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~:";
  std::string encoded;
  for (const char c : text) {
    const bool isSafe = safe.find(c) != std::string_view::npos;
    encoded += isSafe ? std::string{c} : fmt::format("%{:02X}", static_cast<std::uint8_t>(c));
  }
  return encoded;
}

/// Of a URL without its query, or of an address.
Invitation invitationTo(std::string_view place) {
  if (place.find('/') == std::string_view::npos) return {.address = Address::parse(place)};
  std::string scheme = "http";
  if (const std::size_t end = place.find("://"); end != std::string_view::npos) {
    scheme = caseFolded(place.substr(0, end));
    place.remove_prefix(end + 3);
  }
  if (scheme != "http" && scheme != "https") {
    throw Error("bad link: it must start with http:// or https://");
  }
  const std::string_view path = cutOff(place, '/');
  return {.address = Address::parse(place),
          .pageUrl = fmt::format("{}://{}/{}", scheme, place, path)};
}

template <class Key>
std::optional<Key> keyInLink(std::string_view digits, std::string_view what) {
  if (digits.empty()) return {};
  if (Key key; fromHex(digits, key.bytes)) return key;
  throw Error(fmt::format("bad link: {} must be 32 hex digits; copy the whole line", what));
}

}  // namespace

RoomSecret newRoomSecret(const Entropy& entropy) { return draw<RoomSecret>(entropy); }

Invitation Invitation::parse(std::string_view text) {
  text = unwrapped(text);
  std::string_view fingerprint = cutOff(text, '#');
  std::string_view query = cutOff(text, '?');
  // Else a link that was cut short there would lead among strangers.
  if (fingerprint.ends_with('/'))
    throw Error("bad link: its secret is missing; copy the whole line");
  const std::string_view secret = cutOff(fingerprint, '/');

  Invitation invitation = invitationTo(text);
  while (!query.empty()) {
    std::string_view key = query;
    query = cutOff(key, '&');
    std::string value{cutOff(key, '=')};
    // As a browser reads a query.
    std::ranges::replace(value, '+', ' ');
    value = percentDecoded(value);
    if (key == "room") invitation.room = value;
    if (key == "name") invitation.name = value;
    if (key == "udp") invitation.address = Address::parse(value);
  }
  invitation.address.fingerprint = keyInLink<Fingerprint>(fingerprint, "the fingerprint after #");
  invitation.secret = keyInLink<RoomSecret>(secret, "the secret at its end");
  return invitation;
}

std::string toString(const Invitation& invitation) {
  const auto& [address, room, name, secret, pageUrl] = invitation;
  const Address udp{address.host, address.port};
  std::string link = pageUrl.empty() ? toString(udp) : pageUrl;
  char separator = '?';
  const auto add = [&](std::string_view key, std::string_view value) {
    if (value.empty()) return;
    link += fmt::format("{}{}={}", separator, key, percentEncoded(value));
    separator = '&';
  };
  add("room", room);
  add("name", name);
  if (!pageUrl.empty() && !udp.host.empty() && invitationTo(pageUrl).address != udp) {
    add("udp", toString(udp));
  }
  if (address.fingerprint || secret) link += '#';
  if (address.fingerprint) link += toString(*address.fingerprint);
  if (secret) link += '/' + toHex(secret->bytes);
  return link;
}

}  // namespace tickwire
