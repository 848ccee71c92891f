#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <tickwire/protocol/Address.hpp>
#include <tickwire/protocol/Network.hpp>

namespace tickwire {

/// The only way into a private room. Whoever shows it to a server joins that room, or opens it.
struct RoomSecret {
  std::array<std::uint8_t, 16> bytes{};
  bool operator==(const RoomSecret&) const = default;
};

RoomSecret newRoomSecret(const Entropy& entropy);

/// A link to a game, which browsers and desktop viewers both take. A browser sends no server what
/// follows the `#`, so the secret is in no proxy's log.
///
///     const auto invitation = Invitation::parse("http://example.org:7777/?room=den&name=Ada");
///     UdpClient client{invitation.address, {.room = invitation.room, .name = invitation.name}};
struct Invitation {
  /// For UDP: the link's host and port, or 7777 if it has no port. `?udp=HOST:PORT` names another.
  Address address{};
  std::string room{};
  std::string name{};
  std::optional<RoomSecret> secret{};
  /// The link up to its query. Empty if there is only an address.
  std::string pageUrl{};

  /// Takes `PAGEURL?room=R&name=N#FINGERPRINT/SECRET`, with any of those parts, and with an address
  /// in place of the URL. It skips unknown keys. Throws on anything else, and never quotes a
  /// secret.
  static Invitation parse(std::string_view text);
  bool operator==(const Invitation&) const = default;
};

/// What Invitation::parse reads back. With a page, `address.host` may be left empty.
std::string toString(const Invitation& invitation);

}  // namespace tickwire
