#include "web/Tab.hpp"

#include <algorithm>

#include "app/screens/LocalScreen.hpp"
#include "app/screens/NetworkScreen.hpp"
#include "app/screens/ReplayScreen.hpp"
#include "picture/Text.hpp"

namespace tickwire::web {

using namespace viewer;

namespace {

Record valueOf(const OptionSpec& option) {
  Value::List choices;
  for (Word value = 0; !option.choices.empty() && value <= option.most; ++value) {
    choices.emplace_back(option.format(value));
  }
  return {
      {"name", option.name},   {"help", option.help}, {"standard", option.format(option.standard)},
      {"least", option.least}, {"most", option.most}, {"choices", std::move(choices)}};
}

Record valueOf(const Game& game) {
  return {{"name", game.name},
          {"summary", game.summary},
          {"seats", game.mostSeats},
          {"options", listOf(game.options, [](const auto& option) { return valueOf(option); })}};
}

Record valueOf(const Controls& controls) {
  const auto bindingOf = [](const Binding& binding) {
    return Record{{"key", nameOf(binding.key)},
                  {"alternate", binding.alternate ? Value{nameOf(*binding.alternate)} : Value{}},
                  {"action", showable(binding.action)}};
  };
  return {{"bindings", listOf(controls.bindings, bindingOf)},
          {"clicks", controls.clicks},
          {"pointer", controls.pointer},
          {"leftStick", showable(controls.sticks.left)},
          {"rightStick", showable(controls.sticks.right)},
          {"line", controls.line ? Value{Record{{"action", showable(controls.line->action)},
                                                {"mostBytes", controls.line->mostBytes}}}
                                 : Value{}}};
}

Record valueOf(ReplayScreen& replay) {
  const Playhead& playhead = replay.playhead();
  return {{"first", playhead.range().first.count},
          {"last", playhead.range().last.count},
          {"tick", playhead.tick().count},
          {"isPlaying", playhead.isPlaying()},
          {"seat", replay.vantage().name()}};
}

Record valueOf(const Client& client, bool isPrivate) {
  const auto isPerson = [](const RosterEntry& entry) {
    return entry.occupant == Occupant::person || entry.occupant == Occupant::away;
  };
  return {{"people", std::ranges::count_if(client.roster(), isPerson)}, {"isPrivate", isPrivate}};
}

}  // namespace

Tab::Tab(std::vector<Game> games, bool muted)
    : games_(std::move(games)), shell_(device_, host_, muted) {
  tell("games", listOf(games_, [](const Game& game) { return valueOf(game); }));
  tell("controls", {});
  shell_.push(std::make_unique<PageMenu>());
}

void Tab::listRooms(const Address& address, const std::string& password) {
  if (auto* menu = top<PageMenu>()) menu->ask(host_, address, {.password = password});
  poll();
}

void Tab::join(const Address& address, const ClientOptions& options) {
  leave();
  isPrivate_ = options.secret.has_value();
  open(std::make_unique<NetworkScreen>(shell_, address, options));
  poll();
}

void Tab::play(std::string_view game, const Settings& settings, std::uint32_t people,
               bool records) {
  const Game& chosen = findGame(games_, game);
  Match match{chosen, host_.randomSeed(), settings};
  leave();
  auto screen =
      std::make_unique<LocalScreen>(shell_, std::move(match), std::min(people, chosen.mostSeats));
  if (records) screen->recordTo(host_.newRecording(chosen.name).sink);
  open(std::move(screen));
}

void Tab::watch(const std::string& name, Bytes file, std::string_view vantage,
                std::optional<Tick> pausedAt) {
  host_.hold(std::move(file));
  OpenReplay replay = host_.openReplay(name);
  Vantage seen = Vantage::named(replay.reader.header().stage, vantage);
  auto screen = std::make_unique<ReplayScreen>(shell_, std::move(replay));
  screen->watchFrom(std::move(seen));
  if (pausedAt) screen->pauseAt(*pausedAt);
  leave();
  open(std::move(screen));
}

void Tab::open(std::unique_ptr<Screen> screen) {
  top<PageMenu>()->stopAsking();
  shell_.push(std::move(screen));
  describe();
  tell("scene", {});
}

void Tab::leave() {
  shell_.goBack();
  describe();
}

void Tab::seek(Tick tick) {
  if (auto* replay = top<ReplayScreen>()) replay->playhead().seek(tick);
  handle(WindowChanged{});
}

const Client* Tab::joined() const {
  const auto* match = top<NetworkScreen>();
  return match != nullptr ? match->joined() : nullptr;
}

void Tab::handle(const Event& event) {
  shell_.handle(event);
  describe();
}

void Tab::frame(Vec2i size) {
  if (size != device_.surface().size()) {
    device_.surface().resize(size);
    shell_.handle(WindowChanged{});
  }
  shell_.frame({});
  describe();
}

void Tab::describe() {
  const Controls* controls = shell_.top().controls();
  if (controls != nullptr ? controls_ != *controls : controls_.has_value()) {
    controls_ = controls != nullptr ? std::optional{*controls} : std::nullopt;
    tell("controls", controls_ ? valueOf(*controls_) : Value{});
  }
  auto* replay = top<ReplayScreen>();
  bulletin_.post("timeline", replay != nullptr ? valueOf(*replay) : Value{});
  bulletin_.post("room", joined() != nullptr ? valueOf(*joined(), isPrivate_) : Value{});
  if (top<PageMenu>() != nullptr) host_.offerRecording();
}

}  // namespace tickwire::web
