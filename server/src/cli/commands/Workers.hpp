#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

namespace tickwire {

/// How many processors this process may run on.
std::size_t usableProcessors();

/// Does `work` for each number below `count` in a process of its own, `atOnce` at a time, and gives
/// what it returns to `take` in their order: nothing, if the process died.
void shareOut(std::size_t count, std::size_t atOnce,
              const std::function<std::string(std::size_t)>& work,
              const std::function<void(std::size_t, const std::optional<std::string>&)>& take);

}  // namespace tickwire
