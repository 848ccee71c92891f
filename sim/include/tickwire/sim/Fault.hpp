#pragma once

#include <exception>
#include <string>
#include <string_view>

#include <tickwire/sim/Table.hpp>

namespace tickwire {

/// How a game went wrong.
struct Fault {
  /// Only a caller that runs the game in another process can see a crash or a hang. The values
  /// are stored in replay files.
  enum class Kind { invariant, nondeterminism, exception, crash, hang, leak };

  Kind kind{};
  /// The tick that went wrong; 0 for the setup.
  Tick tick{};
  std::string message{};

  /// Whether both look like one bug, whatever their ticks and other numbers.
  bool isLike(const Fault& other) const;
};

std::string_view nameOf(Fault::Kind kind);
/// Of what a tick threw.
Fault::Kind kindOf(const std::exception_ptr& thrown);

}  // namespace tickwire
