#include "web/WebHost.hpp"

#include <array>
#include <bit>
#include <utility>

#include <fmt/format.h>

#include "picture/Text.hpp"
#include "web/Script.hpp"
#include "web/SocketConnection.hpp"

namespace tickwire::web {

using namespace viewer;

TICKWIRE_IMPORT(script, now) double millisecondsNow();

Instant WebHost::now() { return Instant{fromSeconds(millisecondsNow() / 1000)}; }

Seed WebHost::randomSeed() {
  std::array<std::uint8_t, 4> bytes{};
  fillRandomly(bytes);
  return Seed{std::bit_cast<std::uint32_t>(bytes)};
}

Entropy WebHost::entropy() { return fillRandomly; }

void WebHost::print(std::string_view line) { tell("print", showable(line)); }

void WebHost::complain(std::string_view line) { tell("complain", showable(line)); }

void WebHost::keepKeys(const std::string& game, const std::string& changes) {
  recallKeys(game, changes);
  tell("keys", Record{{"game", game}, {"changes", changes}});
}

std::unique_ptr<Connection> WebHost::connect(const Address& address, const ClientOptions& options) {
  return std::make_unique<SocketConnection>(*this, address, options, games_);
}

NewRecording WebHost::newRecording(const std::string& game) {
  recordingName_ = game + ".twr";
  recording_.clear();
  return {recordingName_, replayBytes(recording_)};
}

void WebHost::offerRecording() {
  if (recording_.empty()) return;
  tell("recording", Record{{"name", recordingName_}, {"bytes", std::exchange(recording_, {})}});
}

OpenReplay WebHost::openReplay(const std::string& path) {
  const auto read = [&] {
    try {
      return ReplayReader{ByteSpan{std::exchange(file_, {})}};
    } catch (const Error& error) {
      throw Error(fmt::format("cannot play {:?}: {}", path, error.what()));
    }
  };
  ReplayReader replay = read();
  supplyGame(replay, path, games_);
  return {path, std::move(replay)};
}

}  // namespace tickwire::web
