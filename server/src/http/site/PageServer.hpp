#pragma once

#include <tickwire/protocol/Address.hpp>

#include "http/site/Proxies.hpp"
#include "http/site/Site.hpp"

namespace tickwire {

/// Hands browsers the page, and carries their datagrams over its WebSocket.
class PageServer {
 public:
  struct Setup {
    web::PageFiles page{};
    SiteFacts facts{};
    /// What the server may be called, besides an IP address, localhost and the host of its URL.
    std::vector<std::string> names{};
    /// Empty for none. It ends in a slash.
    std::string publicUrl{};
  };

  /// For a server with these limits on viewers, which may open so many files.
  static HttpServerLimits limitsFor(std::size_t viewers, std::size_t viewersOfOneHost,
                                    std::size_t descriptors);

  /// Takes the port. Throws std::system_error if it cannot.
  PageServer(const Endpoint& local, HttpServerLimits limits, Proxies proxies);

  void start(const Setup& setup, HttpServer::Receiver receiver);
  HttpServer& http() { return http_; }

 private:
  HttpResponse answer(const HttpRequest& request);
  /// These throw, with words for the visitor.
  void checkHost(const HttpRequest& request) const;
  void checkOrigin(const HttpRequest& request) const;

  Proxies proxies_;
  std::optional<Site> site_;
  std::vector<std::string> names_;
  /// The public URL, in two parts.
  std::string publicOrigin_;
  std::string publicPath_ = "/";
  /// Last, as its thread uses the rest.
  HttpServer http_;
};

}  // namespace tickwire
