#pragma once

// Scripts from files, and to and from recordings.

#include <filesystem>

#include <tickwire/protocol/Recorder.hpp>
#include <tickwire/sim/Check.hpp>

namespace tickwire {

/// Throws if the file cannot be read or has a mistake.
Script readScript(const std::filesystem::path& file, const Game& game);

/// The recorded inputs, with those of a failed tick, under audit and with the bots muted.
/// Throws unless the recording starts at tick 0 and has no more seats than the game.
Script scriptOf(ReplayReader& replay, const Game& game);

/// Plays up to the fault's tick, which is stored and not run. Throws if the sink does.
void recordFailure(const Game& game, const Failure& failure, ReplaySink sink, Witness& witness);

}  // namespace tickwire
