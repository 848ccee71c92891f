#include "check/Slips.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include <tickwire/sim/Secrets.hpp>

namespace tickwire {
namespace {

/// Notes what the game asks for while it lives.
class Eavesdropper final : public detail::Listener {
 public:
  /// Of one type of event. Parts of the tick are counted from 0.
  struct Traffic {
    std::size_t typeKey = 0;
    std::string_view typeName{};
    std::optional<std::size_t> lastReader{};
    /// The first since then.
    std::optional<std::size_t> unreadEmitter{};
    /// Whether a reader has had any.
    bool wasSeen = false;
  };

  Eavesdropper() : outer_(std::exchange(detail::listener, this)) {}
  Eavesdropper(const Eavesdropper&) = delete;
  Eavesdropper& operator=(const Eavesdropper&) = delete;
  ~Eavesdropper() override { detail::listener = outer_; }

  void onKeysRead(std::uint64_t keys) override { keysRead |= keys; }
  void onClicksRead() override { readsClicks = true; }
  void onLineRead() override { readsLine = true; }
  void onEventsRead(std::size_t typeKey) override {
    Traffic& own = trafficOf(typeKey);
    own.lastReader = parts.size();
    own.wasSeen = std::exchange(own.unreadEmitter, {}).has_value() || own.wasSeen;
  }
  void onEmit(std::size_t typeKey, std::string_view typeName) override {
    Traffic& own = trafficOf(typeKey);
    own.typeName = typeName;
    if (!own.unreadEmitter) own.unreadEmitter = parts.size();
  }

  std::uint64_t keysRead = 0;
  bool readsClicks = false;
  bool readsLine = false;
  std::vector<Traffic> traffic;
  /// Those that have ended.
  std::vector<std::string_view> parts;

 private:
  Traffic& trafficOf(std::size_t typeKey) {
    const auto found = std::ranges::find(traffic, typeKey, &Traffic::typeKey);
    return found != traffic.end() ? *found : traffic.emplace_back(Traffic{typeKey});
  }

  detail::Listener* outer_;
};

void checkInput(const Eavesdropper& heard, const Controls& controls) {
  const std::uint64_t unbound = heard.keysRead & ~controls.keys().bits;
  if (unbound != 0) {
    throw Error(fmt::format(
        "the game reads Key::{0}, which is never down, as it is not bound: add {{Key::{0}}} to the "
        "bindings in the game's controls",
        nameOf(static_cast<Key>(std::countr_zero(unbound)))));
  }
  if (heard.readsClicks && !controls.clicks) {
    throw Error("the game reads clicks, but gets none: set `clicks = true` in the game's controls");
  }
  if (heard.readsLine && !controls.line) {
    throw Error("the game reads typed lines, but gets none: set `line` in the game's controls");
  }
}

void checkEvents(const Eavesdropper& heard) {
  // The collision visitors know whether they have run, and refuse a reader that comes too soon.
  const std::array guarded{detail::typeKey<Collision>(), detail::typeKey<Hit>(),
                           detail::typeKey<SolidCollisionVisitor::Crush>()};
  for (const auto& [typeKey, typeName, reader, emitter, wasSeen] : heard.traffic) {
    if (!reader || !emitter || wasSeen || std::ranges::count(guarded, typeKey) != 0) continue;
    // A result is for the players, and a game may ask whether it has reported one yet.
    if (typeKey == detail::typeKey<Result>() && reader == emitter) continue;
    throw Error(fmt::format(
        "{} events are read in {} before they are emitted in {}, and end with the tick, so they "
        "are never seen: read them later in the tick, or keep them in the state",
        typeName, heard.parts.at(*reader), heard.parts.at(*emitter)));
  }
}

void checkOutput(const Match& match) {
  for (const Result& result : match.results()) {
    if (result.winner && result.winner->index >= match.stage().seats) {
      throw Error(fmt::format("a Result names seat {} as the winner, but the game has {} seats",
                              result.winner->index, match.stage().seats));
    }
  }
  if (const auto secret = match.game().predictable ? findSecret(match.world()) : std::nullopt) {
    throw Error(fmt::format(
        "{} is for some viewers only, but the game is predictable, which gives each player the "
        "whole state: take `predictable` off, or show it to everyone",
        *secret));
  }
}

}  // namespace

void resetAndFindSlips(Match& match, Seed seed) {
  // NOLINTNEXTLINE(misc-const-correctness): it is written through detail::listener.
  Eavesdropper heard;
  match.reset(seed);
  for (const Eavesdropper::Traffic& each : heard.traffic) {
    if (!each.unreadEmitter) continue;
    throw Error(fmt::format(
        "the setup emits {} events, which are gone before the first tick: emit them in tick 1",
        each.typeName));
  }
}

void stepAndFindSlips(Match& match, const TickInputs& inputs) {
  {
    Eavesdropper heard;
    match.step(inputs, [&](std::string_view part, const World& /*world*/) {
      // A seeker holds the arrow keys whatever the controls are.
      if (part == "input components" && match.engine().declaresAi()) {
        heard.keysRead &= ~Keys::of({Key::Up, Key::Down, Key::Left, Key::Right}).bits;
      }
      heard.parts.push_back(part);
    });
    heard.parts.emplace_back("the tick's end");
    checkInput(heard, match.stage().controls);
    checkEvents(heard);
  }
  checkOutput(match);
}

}  // namespace tickwire
