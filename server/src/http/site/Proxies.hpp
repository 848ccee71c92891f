#pragma once

#include "http/HttpServer.hpp"

namespace tickwire {

/// Nothing unless `text` is an IP address, without brackets.
std::optional<Endpoint> ipAddressOf(const std::string& text);

/// The proxies that are believed about whom they speak for.
class Proxies {
 public:
  Proxies() = default;
  /// Each is an address, or a network such as 10.0.0.0/8. Throws at anything else.
  explicit Proxies(const std::vector<std::string>& networks);

  bool includes(const Endpoint& peer) const;
  /// Who made the request. Throws, with words for the server's host, if a proxy hides that.
  Endpoint clientOf(const HttpRequest& request) const;

 private:
  struct Range {
    Endpoint first;
    std::size_t bits;
  };

  std::vector<Range> ranges_;
};

}  // namespace tickwire
