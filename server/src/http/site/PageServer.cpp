#include "http/site/PageServer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tickwire/sim/Error.hpp>

#include "http/HeaderText.hpp"

namespace tickwire {
namespace {

/// A browser opens six to load the page, and then its WebSocket.
constexpr std::size_t connectionsOfOneBrowser = 8;

/// As browsers write it: in lower case, and without the scheme's own port.
std::string asOrigin(std::string text) {
  text = lowerCase(std::move(text));
  const std::string_view usual = text.starts_with("https:") ? ":443" : ":80";
  if (text.ends_with(usual)) text.resize(text.size() - usual.size());
  return text;
}

/// Of `HOST:PORT`. Empty if it is malformed.
std::string hostNameOf(std::string_view place) {
  try {
    std::string name = lowerCase(Address::parse(place).host);
    if (name.ends_with('.')) name.pop_back();
    return name;
  } catch (const Error&) {
    return {};
  }
}

HttpServerLimits exempting(HttpServerLimits limits, const Proxies& proxies) {
  limits.standsForMany = [&proxies](const Endpoint& peer) {
    return peer.isLoopback() || proxies.includes(peer);
  };
  return limits;
}

}  // namespace

HttpServerLimits PageServer::limitsFor(std::size_t viewers, std::size_t viewersOfOneHost,
                                       std::size_t descriptors) {
  // Recordings, rooms that resume, and the monitor keep these.
  const std::size_t reserved = std::max<std::size_t>(descriptors / 4, 128);
  const std::size_t connections =
      std::min(2 * viewers + 256, std::max(descriptors, reserved + 2) - reserved);
  return {
      .connections = connections,
      .connectionsOfOneHost = std::min(connectionsOfOneBrowser * viewersOfOneHost, connections / 2),
      // Browsers send the cookies of every other program on the same host.
      .headBytes = 16 << 10,
      .patience = std::chrono::seconds{10},
      .keepsAlive = true};
}

PageServer::PageServer(const Endpoint& local, HttpServerLimits limits, Proxies proxies)
    : proxies_(std::move(proxies)), http_(local, exempting(std::move(limits), proxies_)) {}

void PageServer::start(const Setup& setup, HttpServer::Receiver receiver) {
  site_.emplace(setup.page, setup.facts);
  for (const std::string& name : setup.names) names_.push_back(hostNameOf(name));
  if (const std::string& url = setup.publicUrl; !url.empty()) {
    const std::size_t host = url.find("://") + 3;
    const std::size_t path = url.find('/', host);
    names_.push_back(hostNameOf(url.substr(host, path - host)));
    publicOrigin_ = asOrigin(url.substr(0, path));
    publicPath_ = url.substr(path);
  }
  std::erase(names_, "");
  http_.start([this](const HttpRequest& request) { return answer(request); }, std::move(receiver));
}

HttpResponse PageServer::answer(const HttpRequest& request) {
  // Some proxies take their prefix off the path, and some leave it on.
  const std::size_t prefix = request.path.starts_with(publicPath_) ? publicPath_.size() : 1;
  const std::string name = request.path.substr(std::min(prefix, request.path.size()));
  const bool plays = name == "play" && request.wantsWebSocket;
  try {
    checkHost(request);
    if (plays) {
      checkOrigin(request);
      return {.upgrade = WebSocketUpgrade{proxies_.clientOf(request)}};
    }
  } catch (const Error& refusal) {
    if (plays) return {.upgrade = WebSocketUpgrade{request.peer, refusal.what()}};
    return {403, fmt::format("The game's server says: {}\n", refusal.what())};
  }
  if (name == "play") {
    return {
        .status = 426,
        .body = "this is a WebSocket; a proxy must pass on the headers Upgrade and Connection\n",
        .headers = {{"Upgrade", "websocket"}}};
  }
  return site_->answer(name.empty() ? "index.html" : name, request);
}

/// Another site could point a name of its own at this address, and would then pass for the page.
void PageServer::checkHost(const HttpRequest& request) const {
  if (request.header("host").empty()) return;
  const std::string name = hostNameOf(request.header("host"));
  if (ipAddressOf(name) || name == "localhost" || name.ends_with(".localhost") ||
      std::ranges::count(names_, name) > 0) {
    return;
  }
  throw Error(
      "it does not go by this name; use its IP address, or have its host give the name with "
      "--public-address or --public-url");
}

/// Any site's script may open a WebSocket to any address, even one inside the visitor's network.
void PageServer::checkOrigin(const HttpRequest& request) const {
  // Browsers always say; other programs could say anything.
  if (request.header("origin").empty()) return;
  const std::string origin = asOrigin(std::string{request.header("origin")});
  const std::string host{request.header("host")};
  if (origin == publicOrigin_ || origin == asOrigin("http://" + host) ||
      origin == asOrigin("https://" + host)) {
    return;
  }
  throw Error(
      "this page is from another site; open the server's own link, or have its host name this one "
      "with --public-url");
}

}  // namespace tickwire
