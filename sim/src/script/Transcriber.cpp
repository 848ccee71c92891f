#include <tickwire/sim/Script.hpp>

namespace tickwire {
namespace {

using Kind = Action::Kind;

void transcribeKey(Action action, const Input& last, const Input& now, std::vector<Action>& out) {
  const auto add = [&](Kind kind) {
    action.kind = kind;
    out.push_back(action);
  };
  const bool was = last.held.has(action.key);
  const bool is = now.held.has(action.key);
  const bool pressed = now.pressed.has(action.key);
  if (is && !was) return add(pressed ? Kind::hold : Kind::keep);
  if (was && !is) add(Kind::release);
  if (pressed) add(Kind::press);
}

void transcribeSticksAndLine(const Action& blank, const Input& last, const Input& now,
                             std::vector<Action>& out) {
  for (const PadStick stick : padSticks) {
    if (now.sticks[stick] == last.sticks[stick]) continue;
    out.push_back({.tick = blank.tick,
                   .seat = blank.seat,
                   .kind = Kind::tilt,
                   .point = now.sticks[stick],
                   .stick = stick});
  }
  if (now.line.empty()) return;
  out.push_back({.tick = blank.tick, .seat = blank.seat, .kind = Kind::say, .said = now.line});
}

}  // namespace

void Transcriber::add(Tick tick, const TickInputs& inputs, std::vector<Action>& actions) {
  for (const auto& [seat, occupant, name] : inputs.seatChanges) {
    actions.push_back({tick, seat, Kind::occupy, {}, {}, occupant, name});
    last_.at(seat.index) = {};
  }
  for (Seat seat; seat.index < inputs.inputs.size(); ++seat.index) {
    const Input now = controls_.filter(inputs.inputs[seat.index]);
    Input& last = last_.at(seat.index);
    if (now == last) continue;
    for (const Binding& binding : controls_.bindings) {
      transcribeKey({.tick = tick, .seat = seat, .key = binding.key}, last, now, actions);
    }
    for (std::size_t i = 0; i < now.clicks.size(); ++i) {
      actions.push_back({tick, seat, Kind::click, {}, now.clicks.at(i)});
      actions.back().onScreen = now.clicks.onScreen(i);
      last.pointer = now.clicks.at(i);
    }
    if (controls_.pointer && now.pointer != last.pointer) {
      actions.push_back({tick, seat, Kind::point, {}, now.pointer});
    }
    transcribeSticksAndLine({.tick = tick, .seat = seat}, last, now, actions);
    if (now.lag != last.lag) {
      actions.push_back({.tick = tick, .seat = seat, .kind = Kind::lag, .lag = now.lag});
    }
    last = now.continued();
  }
}

}  // namespace tickwire
