#pragma once

// For a loop that must finish a recording before the process ends. It is part of tickwire::udp.
namespace tickwire {

/// From now on SIGINT, SIGTERM and SIGHUP only make isInterrupted() true. The same signal again
/// ends the process, in case the loop is stuck.
void catchInterruptions();
bool isInterrupted();

}  // namespace tickwire
