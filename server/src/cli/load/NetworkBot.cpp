#include "cli/load/NetworkBot.hpp"

#include <utility>

#include "channel/Buffers.hpp"

namespace tickwire {

NetworkBot::NetworkBot(UdpClient client, Games games, bool isIdle)
    : client_(std::move(client)),
      games_(games),
      isIdle_(isIdle),
      random_(draw<Seed>(systemEntropy())) {}

Input NetworkBot::take() {
  if (isIdle_) return {};
  const World* world = client_->world();
  if (world == nullptr) {
    game_ = nullptr;
    return atRandom();
  }
  if (game_ == nullptr) game_ = &findGame(games_, client_->gameName());
  if (!game_->bot) return atRandom();
  // Asked twice about one tick, it would click twice.
  if (std::exchange(lastAsked_, world->tick()) == world->tick()) return last_.continued();
  return last_ = game_->bot(*world, *client_->seat());
}

Input NetworkBot::atRandom() {
  constexpr int pollsBetweenChanges = 12;
  if (!client_->seat()) return {};
  if (random_.oneIn(pollsBetweenChanges)) {
    const auto& bindings = client_->stage()->controls.bindings;
    keys_.releaseAll();
    if (!bindings.empty()) keys_.press(bindings[random_.below(bindings.size())].key);
  }
  if (random_.oneIn(pollsBetweenChanges)) {
    const auto stage = client_->stage();
    keys_.click(stage->controls.units.toGrid(random_.within({{}, stage->size})));
  }
  return keys_.take();
}

}  // namespace tickwire
