#include "http/site/Proxies.hpp"

#include <algorithm>
#include <charconv>

#include <arpa/inet.h>
#include <fmt/format.h>

#include <tickwire/protocol/Address.hpp>
#include <tickwire/sim/Error.hpp>

#include "http/HeaderText.hpp"

namespace tickwire {
namespace {

constexpr std::size_t bitsOfIp = 128;

/// Some proxies add a port.
Endpoint forwardedAddress(const std::string& item) {
  try {
    return ipAddressOf(Address::parse(item).host).value();
  } catch (const std::exception&) {
    throw Error("its proxy must put the client's IP address in X-Forwarded-For");
  }
}

}  // namespace

std::optional<Endpoint> ipAddressOf(const std::string& text) {
  if (std::array<std::uint8_t, 4> v4{}; inet_pton(AF_INET, text.c_str(), v4.data()) == 1) {
    return Endpoint::v4(v4, 0);
  }
  if (Endpoint v6; inet_pton(AF_INET6, text.c_str(), v6.ip.data()) == 1) return v6;
  return {};
}

Proxies::Proxies(const std::vector<std::string>& networks) {
  for (const std::string& text : networks) {
    const std::size_t slash = text.find('/');
    const std::optional<Endpoint> first = ipAddressOf(text.substr(0, slash));
    const std::size_t width = text.find(':') == std::string::npos ? 32 : bitsOfIp;
    const std::string digits =
        slash == std::string::npos ? std::to_string(width) : text.substr(slash + 1);
    std::size_t bits = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), bits);
    if (!first || error != std::errc{} || end != digits.data() + digits.size() || bits > width) {
      throw Error(fmt::format(
          "--trust-proxy is {:?}: give an IP address, or a network such as 10.0.0.0/8", text));
    }
    ranges_.push_back({*first, bitsOfIp - width + bits});
  }
}

bool Proxies::includes(const Endpoint& peer) const {
  return std::ranges::any_of(ranges_, [&](const Range& range) {
    for (std::size_t bit = 0; bit < range.bits; ++bit) {
      if (((peer.ip[bit / 8] ^ range.first.ip[bit / 8]) & (0x80 >> bit % 8)) != 0) return false;
    }
    return true;
  });
}

Endpoint Proxies::clientOf(const HttpRequest& request) const {
  std::vector<std::string> chain = itemsOfHeader(request.header("x-forwarded-for"));
  Endpoint client = request.peer;
  // This machine has no limits, and through such a proxy neither would anyone else.
  if (!chain.empty() && client.isLoopback() && !includes(client)) {
    throw Error(fmt::format("it is behind a proxy; its host must start it with --trust-proxy {}",
                            client.ipText()));
  }
  // Each proxy adds its peer at the end. What stands before that, the peer may have made up.
  for (; !chain.empty() && includes(client); chain.pop_back()) {
    client.ip = forwardedAddress(chain.back()).ip;
  }
  return client;
}

}  // namespace tickwire
