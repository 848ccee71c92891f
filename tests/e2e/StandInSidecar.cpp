#include "tests/e2e/StandInSidecar.hpp"

#include <algorithm>
#include <utility>

#include "tests/e2e/Process.hpp"

namespace tickwire::e2e {
namespace {

using namespace std::chrono_literals;

const std::string counterPath = "/v1beta1/counters/rooms";

/// An error that the contract provides for.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws unless it is a string, as numbers of 64 bits are.
int numberOf(const nlohmann::json& value) { return std::stoi(value.get<std::string>()); }

}  // namespace

void StandInSidecar::Cluster::enter(const std::string& next) {
  if (next == "Ready" && std::ranges::count(states, next) == 0) {
    fingerprintWhenReady = annotations["agones.dev/sdk-fingerprint"];
  }
  if (std::exchange(state, next) != next) states.push_back(next);
}

void StandInSidecar::Cluster::allocate() {
  if ((state != "Ready" && state != "Allocated") || count == capacity) {
    breaches.push_back("a server that is " + state + " had no room to allocate");
    return;
  }
  enter("Allocated");
  ++count;
}

StandInSidecar::StandInSidecar() : reservation_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  // httplib's options let it bind the same port later.
  httplib::default_socket_options(reservation_);
  sockaddr_in local{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  auto* address = reinterpret_cast<sockaddr*>(&local);
  socklen_t size = sizeof local;
  if (bind(reservation_, address, size) != 0 || getsockname(reservation_, address, &size) != 0) {
    throw std::runtime_error("the stand-in has no port");
  }
  port_ = ntohs(local.sin_port);
}

void StandInSidecar::start() {
  const auto handler = [this](const auto& request, auto& response) { answer(request, response); };
  http_.Get(".*", handler).Post(".*", handler).Put(".*", handler).Patch(".*", handler);
  listener_ = std::async(std::launch::async, [this] { http_.listen("127.0.0.1", port_); });
  if (!eventually([&] { return http_.is_running(); })) throw std::runtime_error("it cannot listen");
  settler_ = std::jthread{[this](const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(200ms)) settle();
  }};
}

StandInSidecar::~StandInSidecar() {
  http_.stop();
  close(reservation_);
}

StandInSidecar::Cluster StandInSidecar::cluster() {
  const std::scoped_lock lock{mutex_};
  return cluster_;
}

void StandInSidecar::change(const std::function<void(Cluster&)>& how) {
  const std::scoped_lock lock{mutex_};
  how(cluster_);
}

void StandInSidecar::cutWatches() {
  const std::scoped_lock lock{mutex_};
  ++cuts_;
}

void StandInSidecar::settle() {
  const std::scoped_lock lock{mutex_};
  for (const auto& change : std::exchange(queued_, {})) change();
  cluster_.count =
      std::clamp(cluster_.count + std::exchange(queuedRooms_, 0), 0, cluster_.capacity);
}

void StandInSidecar::answer(const httplib::Request& request, httplib::Response& response) {
  const std::scoped_lock lock{mutex_};
  const std::string call = request.method + " " + request.path;
  if (call == "GET /watch/gameserver") return watch(response);
  Json reply;
  try {
    const bool hasBody = request.method != "GET";
    if (hasBody && request.get_header_value("Content-Type") != "application/json") {
      throw std::runtime_error("it is not marked as JSON");
    }
    reply = obey(call, hasBody ? Json::parse(request.body) : Json{});
  } catch (const std::exception& error) {
    if (dynamic_cast<const Refusal*>(&error) == nullptr) {
      cluster_.breaches.push_back(call + " " + request.body + ": " + error.what());
    }
    response.status = 500;
    reply = {{"code", 2}, {"message", error.what()}};
  }
  response.set_content(reply.dump(), "application/json");
}

nlohmann::json StandInSidecar::obey(const std::string& call, const Json& body) {
  static const std::map<std::string, std::string> states{
      {"POST /ready", "Ready"}, {"POST /allocate", "Allocated"}, {"POST /shutdown", "Shutdown"}};
  if (call.starts_with("POST") && body != Json::object()) throw std::runtime_error("it is not {}");
  if (call.ends_with(counterPath) && !cluster_.hasCounter)
    throw Refusal("counter not found: rooms");

  if (states.contains(call)) {
    queued_.emplace_back([this, state = states.at(call)] {
      if (state == "Ready" && std::exchange(cluster_.allocatesBeforeNextReady, false)) {
        cluster_.allocate();
      }
      if (cluster_.state != "Shutdown") cluster_.enter(state);
    });
  } else if (call == "POST /health") {
    ++cluster_.pings;
  } else if (call == "PUT /metadata/annotation") {
    queued_.emplace_back([this, key = body.at("key").get<std::string>(),
                          value = body.at("value").get<std::string>()] {
      cluster_.annotations["agones.dev/sdk-" + key] = value;
    });
  } else if (call == "PATCH " + counterPath) {
    updateCounter(body);
  } else if (call == "GET " + counterPath) {
    ++cluster_.counterReads;
    return {
        {"name", "rooms"},
        {"count", std::to_string(std::clamp(cluster_.count + queuedRooms_, 0, cluster_.capacity))},
        {"capacity", std::to_string(cluster_.capacity)}};
  } else {
    throw std::runtime_error("there is no such call");
  }
  return Json::object();
}

void StandInSidecar::updateCounter(const Json& body) {
  if (body.contains("count")) throw std::runtime_error("an absolute count races with allocation");
  if (body.contains("capacity")) {
    cluster_.capacity = numberOf(body.at("capacity"));
    return;
  }
  const int change = numberOf(body.at("countDiff"));
  if (change == 0) throw std::runtime_error("it changes nothing");
  if (std::exchange(cluster_.allocatesBeforeNextCount, false)) cluster_.allocate();
  const int count = cluster_.count + queuedRooms_ + change;
  if (count < 0 || count > cluster_.capacity) {
    ++cluster_.rangeErrors;
    throw Refusal("out of range");
  }
  queuedRooms_ += change;
}

void StandInSidecar::watch(httplib::Response& response) {
  response.set_chunked_content_provider(
      "application/json",
      [this, cuts = cuts_, sent = std::string{}](std::size_t, httplib::DataSink& sink) mutable {
        std::this_thread::sleep_for(10ms);
        const std::scoped_lock lock{mutex_};
        const Json gameServer{{"object_meta", {{"annotations", cluster_.annotations}}},
                              {"status", {{"state", cluster_.state}}}};
        const std::string line = Json{{"result", gameServer}}.dump() + "\n";
        if (cuts != cuts_) return false;
        if (std::exchange(sent, line) == line) return true;
        // A line need not come in one piece.
        const std::size_t half = line.size() / 2;
        return sink.write(line.data(), half) && sink.write(&line[half], line.size() - half);
      });
}

}  // namespace tickwire::e2e
