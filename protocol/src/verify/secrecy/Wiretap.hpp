#pragma once

#include <functional>
#include <memory>
#include <vector>

#include <tickwire/protocol/Snapshot.hpp>
#include <tickwire/sim/Match.hpp>

namespace tickwire::secrecy {

using Heard = std::vector<Snapshot>;

/// Draws each of a run of moments, which `pose` has the match take in turn, and gives all that a
/// viewer is sent who joins at the first and loses nothing.
using Wiretap = std::function<Heard(Match& match, Audience viewer, std::size_t moments,
                                    const std::function<void(std::size_t)>& pose)>;

/// Through the senders that a room has: of frames, and of the seat's own table.
Heard tapRoom(Match& match, Audience viewer, std::size_t moments,
              const std::function<void(std::size_t)>& pose);

}  // namespace tickwire::secrecy
