#pragma once

#include <asio/ip/udp.hpp>

#include <tickwire/protocol/Network.hpp>

namespace tickwire {

inline Endpoint fromAsio(const asio::ip::udp::endpoint& endpoint) {
  const asio::ip::address address = endpoint.address();
  if (address.is_v4()) return Endpoint::v4(address.to_v4().to_bytes(), endpoint.port());
  return {address.to_v6().to_bytes(), endpoint.port(),
          static_cast<std::uint32_t>(address.to_v6().scope_id())};
}

inline asio::ip::udp::endpoint toAsio(const Endpoint& endpoint, bool socketIsV4) {
  const asio::ip::address_v6 address{endpoint.ip, endpoint.scope};
  if (!socketIsV4 || !endpoint.isV4()) return {address, endpoint.port};
  return {asio::ip::make_address_v4(asio::ip::v4_mapped, address), endpoint.port};
}

}  // namespace tickwire
