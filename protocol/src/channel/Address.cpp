#include <tickwire/protocol/Address.hpp>

#include <charconv>

#include <fmt/format.h>

#include <tickwire/sim/Error.hpp>

#include "channel/Buffers.hpp"
#include "channel/Text.hpp"

namespace tickwire {
namespace {

bool isHost(std::string_view host) {
  constexpr std::size_t longestName = 253;
  constexpr std::string_view allowed =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_:%";
  return !host.empty() && host.size() <= longestName &&
         host.find_first_not_of(allowed) == std::string_view::npos;
}

[[noreturn]] void refuse(std::string_view text, std::string_view cause) {
  throw Error(fmt::format("bad address {:?}: {}", text.substr(0, 100), cause));
}

}  // namespace

std::string toString(const Fingerprint& fingerprint) { return toHex(fingerprint.bytes); }

Address Address::parse(std::string_view text, std::uint16_t portIfNone) {
  constexpr auto none = std::string_view::npos;
  Address address{.port = portIfNone};
  std::string_view host = unwrapped(text);

  if (const std::size_t hash = host.find('#'); hash != none) {
    if (!fromHex(host.substr(hash + 1), address.fingerprint.emplace().bytes)) {
      refuse(text, "the fingerprint after # must be 32 hex digits; copy the whole line");
    }
    host = host.substr(0, hash);
  }

  // More than one colon outside brackets is an IPv6 address with no port.
  const std::size_t colon = host.rfind(':');
  if (colon != none && (colon == host.find(':') || host[colon - 1] == ']')) {
    const char* end = host.data() + host.size();
    const auto [stop, error] = std::from_chars(host.data() + colon + 1, end, address.port);
    if (error != std::errc{} || stop != end || address.port == 0) {
      refuse(text, "write host or host:port, with a port from 1 to 65535");
    }
    host = host.substr(0, colon);
  }

  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (!isHost(host)) refuse(text, "write host, host:port or [IPv6]:port");
  address.host = host;
  return address;
}

std::string toString(const Address& address) {
  const bool isV6 = address.host.find(':') != std::string::npos;
  const std::string place = isV6 ? fmt::format("[{}]:{}", address.host, address.port)
                                 : fmt::format("{}:{}", address.host, address.port);
  return address.fingerprint ? place + '#' + toString(*address.fingerprint) : place;
}

}  // namespace tickwire
