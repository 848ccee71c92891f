// Prints a recording's last tick, what each seat then did, and all typed lines, as JSON. It may
// still be written.

#include <iostream>

#include <nlohmann/json.hpp>

#include <tickwire/protocol/Replay.hpp>

using namespace tickwire;

int main(int argc, char** argv) try {
  const std::vector<std::filesystem::path> paths{argv + 1, argv + argc};
  ReplayReader replay{findReplays(paths).front()};
  nlohmann::json seats = nlohmann::json::array();
  for (const Input& input : replay.inputsOf(replay.lastTick()).inputs) {
    std::vector<std::string_view> held;
    for (const Binding& binding : replay.header().stage.controls.bindings) {
      if (input.held.has(binding.key)) held.push_back(nameOf(binding.key));
    }
    seats.push_back({{"held", held},
                     {"x", input.pointer.x.toFloat()},
                     {"y", input.pointer.y.toFloat()},
                     {"tilt", input.sticks.left.x.toFloat()}});
  }
  std::vector<std::string> said;
  const Tick last = replay.header().stage.controls.line ? replay.lastTick() : Tick{};
  for (Tick tick = replay.firstTick() + 1; tick <= last; ++tick) {
    for (const Input& input : replay.inputsOf(tick).inputs) {
      if (!input.line.empty()) said.emplace_back(input.line.text());
    }
  }
  std::cout << nlohmann::json{{"tick", replay.lastTick().count}, {"seats", seats}, {"said", said}}
            << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
