#include "replay/Isolation.hpp"

#include <tickwire/protocol/Sandbox.hpp>

namespace tickwire::replay {

std::optional<std::string> crashOf(const std::function<void()>& action) {
  const auto fault = Sandbox{}.run([&](Witness& /*unused*/) -> std::optional<Fault> {
    try {
      action();
      return {};
    } catch (const std::exception&) {
      return {};
    }
  });
  return fault ? std::optional{fault->message} : std::nullopt;
}

}  // namespace tickwire::replay
