#include "cli/commands/ServerPorts.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "host/ProcessUsage.hpp"
#include "os/SystemError.hpp"
#include "udp/Hosts.hpp"

namespace tickwire {
namespace {

/// For a number that is free for both UDP and TCP.
constexpr int mostPortsTried = 32;

Endpoint localEndpoint(const std::string& bind, std::uint16_t port) {
  const Address address = Address::parse(bind, port);
  return resolve(address.host, address.port).front();
}

/// The flags are `prefix` followed by "port" and "bind".
[[noreturn]] void throwCannotListen(std::string_view how, const Endpoint& local,
                                    std::error_code cause, std::string_view prefix) {
  throwSystemError(
      fmt::format("cannot listen {} {}", how, toString(local)), cause,
      cause.value() == EADDRINUSE || cause.value() == EACCES
          ? fmt::format("choose another port with {}port, or 0 for any free one", prefix)
          : fmt::format("give {}bind an address of this machine", prefix));
}

Address addressToJoin(const ServeCommand& command, const Endpoint& local) {
  if (command.publicAddress) return Address::parse(*command.publicAddress, local.port);
  const bool isEverywhere = local.ip == Endpoint{}.ip || local.ip == Endpoint::v4({}, 0).ip;
  return {isEverywhere ? localNetworkAddress() : local.ipText(), local.port};
}

Invitation linkOfPublicUrl(const std::string& url) {
  // Each viewer is sent it.
  constexpr std::size_t longest = 256;
  if (url.size() > longest)
    throw Error(fmt::format("--public-url may have {} characters; shorten it", longest));
  const auto isOdd = [](char c) { return c <= ' ' || c > '~' || c == '?' || c == '#'; };
  if (url.find("://") == std::string::npos || std::ranges::any_of(url, isOdd)) {
    throw Error(
        fmt::format("--public-url is {:?}: write it like https://example.org/game/, in ASCII and "
                    "with no ? or #",
                    url));
  }
  // The page names its files by relative URLs, so it must be a folder.
  return Invitation::parse(url.ends_with('/') ? url : url + '/');
}

/// What a home network calls this machine.
std::vector<std::string> namesOfThisMachine() {
  std::array<char, 256> text{};
  gethostname(text.data(), text.size() - 1);
  const std::string name = text.data();
  return {name, name + ".local"};
}

}  // namespace

std::unique_ptr<HttpMonitor> listenForMonitor(const ServeCommand& command) {
  if (!command.httpPort) return nullptr;
  const Endpoint local = localEndpoint(command.httpBind, *command.httpPort);
  try {
    return std::make_unique<HttpMonitor>(local);
  } catch (const std::system_error& error) {
    throwCannotListen("for HTTP on", local, error.code(), "--http-");
  }
}

ServerPorts::ServerPorts(const ServeCommand& command, const Fingerprint& fingerprint)
    : command_(command) {
  if (command.publicUrl) publicLink_ = linkOfPublicUrl(*command.publicUrl);
  const Proxies proxies{command.trustedProxies};
  const Endpoint local = localEndpoint(command.bind, command.port);
  for (int tries = local.port == 0 ? mostPortsTried : 1; tries > 0 && !page_; --tries) {
    try {
      udp_.emplace(local, command.socketBuffer.value_or(UdpSocket::usualBufferBytes));
    } catch (const std::system_error& error) {
      throwCannotListen("on UDP", local, error.code(), "--");
    }
    if (command.noBrowser) break;
    try {
      const HttpServerLimits limits = PageServer::limitsFor(
          command.limits.viewers, command.limits.viewersOfOneHost, raiseDescriptorLimit());
      page_ = std::make_unique<PageServer>(udp_->local(), limits, proxies);
    } catch (const std::system_error& error) {
      tcpFailure_ = error.code();
    }
  }
  udp_->answerAsAddressed();
  address_ = addressToJoin(command, udp_->local());
  address_.fingerprint = fingerprint;
}

void ServerPorts::send(const Endpoint& to, ByteSpan datagram) {
  if (to.webSocket == 0) return udp_->send(to, datagram);
  page_->http().send(to, datagram);
}

Invitation ServerPorts::link() const {
  Invitation link{.address = address_};
  if (!page_ || command_.page.empty()) return link;
  link.pageUrl = publicLink_
                     ? publicLink_->pageUrl
                     : fmt::format("http://{}/", toString(Address{address_.host, address_.port}));
  if (publicLink_ && !command_.publicAddress) link.address.host = publicLink_->address.host;
  return link;
}

void ServerPorts::advise(const Log& log) const {
  const Endpoint& local = udp_->local();
  log(Severity::info,
      fmt::format("listening on UDP{} {}", page_ ? " and TCP" : "", toString(local)));
  if (local.isLoopback()) {
    log(Severity::info,
        fmt::format("only this machine {}can join; add --bind 0.0.0.0 to let others in",
                    publicLink_ && page_ ? "and browsers through its proxy " : ""));
  } else if (!command_.publicAddress && !publicLink_) {
    log(Severity::info,
        fmt::format(
            "behind a router, forward UDP{} port {} and give its address with --public-address",
            page_ ? " and TCP" : "", local.port));
  }

  if (command_.noBrowser) return;
  if (!page_) {
    return log(Severity::warning, fmt::format("only desktop viewers can join: cannot listen on TCP "
                                              "{}: {}; for browsers, choose another --port",
                                              toString(local), tcpFailure_.message()));
  }
  if (command_.page.empty()) return log(Severity::info, Site::missingNotice);
  log(Severity::info, fmt::format("open {} in a browser to play", toString(link())));
  if (publicLink_ && command_.trustedProxies.empty()) {
    log(Severity::warning,
        "name the proxy with --trust-proxy, or limits cannot tell its clients apart");
  }
}

ServerPorts::Serving ServerPorts::serveBrowsers(RoomThreads& threads, const std::string& game,
                                                bool hasPassword) {
  if (!page_) return {nullptr, nullptr};
  std::vector<std::string> names = namesOfThisMachine();
  names.insert(names.end(), {command_.bind, address_.host});
  page_->start(
      {.page = command_.page,
       .facts = {game, hasPassword},
       .names = std::move(names),
       .publicUrl = publicLink_ ? publicLink_->pageUrl : ""},
      [&threads](const Endpoint& from, ByteSpan datagram) { threads.receive(from, datagram); });
  return {&page_->http(), [](HttpServer* http) { http->stop(); }};
}

}  // namespace tickwire
