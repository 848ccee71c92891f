#pragma once

#include <tickwire/protocol/Sandbox.hpp>

namespace tickwire {

/// The random runs of `check`, each in a child process.
///
///     FaultSearch search{game, {}, Tick{4096}};
///     for (std::uint64_t seed = 0; seed < 100; ++seed) {
///       if (const auto failure = search.play(Seed{seed})) std::cout << toString(failure->script);
///     }
class FaultSearch {
 public:
  /// The options that `fixed` leaves open vary. Throws on a bad setting.
  FaultSearch(Game game, Settings fixed, Tick longest);

  /// Nothing, if the run has no fault or the setup refuses its mix of options.
  std::optional<Failure> play(Seed seed);

  Sandbox& sandbox() { return sandbox_; }
  std::int64_t ticks() const { return ticks_; }
  std::uint64_t refusals() const { return refusals_; }
  /// A line for each thing that could not be tested.
  std::string notes() const;

 private:
  Game game_;
  Settings fixed_;
  /// With the defaults of the rest.
  Settings unvaried_;
  Tick longest_;
  Sandbox sandbox_;
  std::int64_t ticks_ = 0;
  std::uint64_t refusals_ = 0;
  std::string lastRefusal_;
};

}  // namespace tickwire
