#pragma once

#include <functional>
#include <optional>
#include <string>

namespace tickwire::replay {

/// Tries `action` in a child process, and says how it crashed or hung. Nothing if it returned or
/// threw. This process sees none of its effects.
std::optional<std::string> crashOf(const std::function<void()>& action);

}  // namespace tickwire::replay
