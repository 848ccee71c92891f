#include "tests/e2e/StandInSidecar.hpp"

#include <algorithm>
#include <utility>

namespace tickwire::e2e {
namespace {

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

void StandInSidecar::start() {
  listener_.start([this](Connection client) { serve(std::move(client)); });
}

StandInSidecar::Cluster StandInSidecar::cluster() {
  const std::scoped_lock lock{mutex_};
  return cluster_;
}

void StandInSidecar::change(const std::function<void(Cluster&)>& how) {
  const std::scoped_lock lock{mutex_};
  how(cluster_);
  publish();
}

void StandInSidecar::cutWatches() {
  const std::scoped_lock lock{mutex_};
  watches_.clear();
}

void StandInSidecar::settle() {
  for (const auto& change : std::exchange(queued_, {})) change();
  cluster_.count =
      std::clamp(cluster_.count + std::exchange(queuedRooms_, 0), 0, cluster_.capacity);
}

void StandInSidecar::serve(Connection client) {
  const HttpMessage request = client.readMessage();
  if (request.head.empty()) return;
  const std::scoped_lock lock{mutex_};
  const std::string call = request.head.substr(0, request.head.find(" HTTP/1.1\r\n"));
  if (call == "GET /watch/gameserver") {
    watches_.emplace_back(std::move(client)).write(chunkedHead);
  } else {
    client.write(answer(call, request));
  }
  // A server that shuts down will not look again.
  if (call == "GET " + counterPath || call == "POST /shutdown") settle();
  publish();
}

std::string StandInSidecar::answer(const std::string& call, const HttpMessage& request) {
  try {
    const bool hasBody = !call.starts_with("GET");
    if (hasBody && request.header("Content-Type") != "application/json") {
      throw std::runtime_error("it is not marked as JSON");
    }
    return httpAnswer(200, obey(call, hasBody ? Json::parse(request.body) : Json{}).dump());
  } catch (const std::exception& error) {
    if (dynamic_cast<const Refusal*>(&error) == nullptr) {
      cluster_.breaches.push_back(call + " " + request.body + ": " + error.what());
    }
    return httpAnswer(500, Json{{"code", 2}, {"message", error.what()}}.dump());
  }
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

void StandInSidecar::publish() {
  const Json gameServer{{"object_meta", {{"annotations", cluster_.annotations}}},
                        {"status", {{"state", cluster_.state}}}};
  const std::string line = Json{{"result", gameServer}}.dump() + "\n";
  // A line need not come in one piece.
  const std::size_t half = line.size() / 2;
  for (const Connection& watch : watches_) {
    watch.write(chunk(line.substr(0, half)));
    watch.write(chunk(line.substr(half)));
  }
}

}  // namespace tickwire::e2e
