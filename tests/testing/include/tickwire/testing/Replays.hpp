#pragma once

// Recordings, scripts and `check` as GoogleTest tests.

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <tickwire/sim/Game.hpp>

namespace tickwire::testing {

using PathMatcher = ::testing::Matcher<const std::filesystem::path&>;

/// Matches a .twr file that `replay verify` passes, and otherwise says what that would.
///
///     EXPECT_THAT("golden/rally.twr", replaysOn(makeGame()));
///     EXPECT_THAT("golden/rally.twr", replaysOn(makeGame(), {"look"}));  // art may change
PathMatcher replaysOn(const Game& game, std::vector<std::string> ignore = {});
PathMatcher replaysOn(std::vector<Game> games, std::vector<std::string> ignore = {});

/// Matches a script file that runs with no fault and meets its expectations.
PathMatcher passesOn(Game game);

/// As those of `check`.
struct CheckFlags {
  std::uint64_t runs = 20;
  std::int64_t ticks = 4096;
  /// These stay fixed, and the other options vary.
  Settings settings{};
};

/// Whether `check` finds no fault, such as a leak. Each run has a process of its own.
///
///     EXPECT_TRUE(passesCheck(makeGame(), {.runs = 50}));
::testing::AssertionResult passesCheck(const Game& game, const CheckFlags& flags = {});

/// Adds a test to `suite` for each .twr file in or below `folder`, or a failing one if there is
/// none. Call it before the tests run; `makeGames` is called only while they do.
bool registerGoldens(const std::string& suite, const std::filesystem::path& folder,
                     const std::function<std::vector<Game>()>& makeGames);

}  // namespace tickwire::testing

/// At namespace scope: a test for each recording in a folder, which if relative starts at the
/// source file's. The last argument is a Game or a vector of them.
///
///     TICKWIRE_GOLDENS(Race, "golden", makeGame());
#define TICKWIRE_GOLDENS(suite, folder, ...)                                                  \
  [[maybe_unused]] static const bool goldensOf##suite = ::tickwire::testing::registerGoldens( \
      #suite, std::filesystem::path{__FILE__}.parent_path() / (folder),                       \
      [] { return std::vector<::tickwire::Game>{__VA_ARGS__}; })
