#pragma once

#include <algorithm>
#include <ctime>
#include <functional>
#include <iostream>
#include <limits>
#include <string>
#include <vector>

namespace tickwire::peers {

/// Each runner's CPU time in ns an item a tick: its best of several rounds, taken in turn so that
/// all meet the same machine.
inline std::vector<double> race(const std::vector<std::function<void()>>& runners,
                                std::size_t items, std::size_t ticks, int rounds) {
  std::vector<double> best(runners.size(), std::numeric_limits<double>::max());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t runner = 0; runner < runners.size(); ++runner) {
      const std::clock_t start = std::clock();
      for (std::size_t tick = 0; tick < ticks; ++tick) runners[runner]();
      const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
      best[runner] = std::min(best[runner], seconds * 1e9 / static_cast<double>(items * ticks));
    }
  }
  return best;
}

/// Prints a row for scripts/bench's table.
inline void report(const std::string& work, const std::string& against, double ours, double theirs,
                   double target) {
  std::cout << work << '\t' << against << "\tns\t" << ours << '\t' << theirs << '\t' << target
            << std::endl;
}

}  // namespace tickwire::peers
