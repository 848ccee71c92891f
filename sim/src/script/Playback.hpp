#pragma once

#include <tickwire/sim/Script.hpp>

namespace tickwire::script {

/// Changes a tick's inputs as the action says. The Transcriber does the reverse.
void perform(const Action& action, TickInputs& inputs);
/// Leaves only what lasts into the next tick.
void carryOver(TickInputs& inputs);
/// These inputs, with the bot's in place of those of the seats that it plays.
const TickInputs& withBots(Match& match, const TickInputs& inputs);

}  // namespace tickwire::script
