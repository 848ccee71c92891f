#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tickwire {

/// Names a server: a 128-bit hash of its public key.
struct Fingerprint {
  std::array<std::uint8_t, 16> bytes{};
  bool operator==(const Fingerprint&) const = default;
};

/// 32 hex digits.
std::string toString(const Fingerprint& fingerprint);

/// Where a server is and, if known, which server it must be.
///
///     const Address address = Address::parse("example.org:7777#0123456789abcdef0123456789abcdef");
struct Address {
  static constexpr std::uint16_t defaultPort = 7777;

  /// A name or an IP address, without brackets.
  std::string host{};
  std::uint16_t port = defaultPort;
  std::optional<Fingerprint> fingerprint{};

  /// Takes `host`, `host:port` or `[v6]:port`, each with an optional `#fingerprint`. Throws on
  /// anything else.
  static Address parse(std::string_view text, std::uint16_t portIfNone = defaultPort);
  bool operator==(const Address&) const = default;
};

/// What Address::parse reads back.
std::string toString(const Address& address);

}  // namespace tickwire
