#include "script/Playback.hpp"

namespace tickwire::script {

void perform(const Action& action, TickInputs& inputs) {
  Input& input = inputs.inputs.at(action.seat.index);
  switch (action.kind) {
    case Action::Kind::occupy:
      inputs.seatChanges.push_back({action.seat, action.occupant, action.name});
      input = {};
      return;
    case Action::Kind::press:
      return input.pressed.set(action.key);
    case Action::Kind::hold:
      if (!input.held.has(action.key)) input.pressed.set(action.key);
      [[fallthrough]];
    case Action::Kind::keep:
      return input.held.set(action.key);
    case Action::Kind::release:
      return input.held.set(action.key, false);
    case Action::Kind::tilt:
      input.sticks[action.stick] = action.point;
      return;
    case Action::Kind::say:
      input.line = action.said;
      return;
    case Action::Kind::lag:
      input.lag = action.lag;
      return;
    case Action::Kind::click:
      input.clicks.push(action.point, action.onScreen);
      [[fallthrough]];
    case Action::Kind::point:
      input.pointer = action.point;
  }
}

void carryOver(TickInputs& inputs) {
  inputs.seatChanges.clear();
  for (Input& input : inputs.inputs) input = input.continued();
}

const TickInputs& withBots(Match& match, const TickInputs& inputs) {
  for (const auto& [seat, occupant, name] : inputs.seatChanges) match.join(seat, name, occupant);
  for (Seat seat; seat.index < inputs.inputs.size(); ++seat.index) {
    if (match.occupant(seat) == Occupant::person) match.setInput(seat, inputs.inputs[seat.index]);
  }
  return match.takeInputs();
}

}  // namespace tickwire::script
