#include <tickwire/testing/Replays.hpp>

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tickwire/protocol/FaultSearch.hpp>
#include <tickwire/protocol/ScriptFiles.hpp>
#include <tickwire/protocol/SecrecyWitness.hpp>
#include <tickwire/protocol/Verify.hpp>

namespace tickwire::testing {
namespace {

using std::filesystem::path;

/// Matches a file about which `judge` has no complaint.
class FileMatcher {
 public:
  using is_gtest_matcher = void;
  using Judge = std::function<std::optional<std::string>(const path&)>;

  FileMatcher(std::string what, Judge judge) : what_(std::move(what)), judge_(std::move(judge)) {}

  // NOLINTBEGIN(readability-identifier-naming): GoogleTest chose these names.
  bool MatchAndExplain(const path& file, std::ostream* explanation) const {
    const std::optional<std::string> complaint = judge_(file);
    if (complaint && explanation != nullptr) *explanation << *complaint;
    return !complaint;
  }
  void DescribeTo(std::ostream* out) const { *out << "is " << what_; }
  void DescribeNegationTo(std::ostream* out) const { *out << "is not " << what_; }
  // NOLINTEND(readability-identifier-naming)

 private:
  std::string what_;
  Judge judge_;
};

class FunctionTest : public ::testing::Test {
 public:
  explicit FunctionTest(std::function<void()> body) : body_(std::move(body)) {}
  void TestBody() override { body_(); }

 private:
  std::function<void()> body_;
};

void addTest(const std::string& suite, std::string name, const path& where,
             const std::function<void()>& body) {
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  ::testing::RegisterTest(suite.c_str(), name.c_str(), nullptr, nullptr, where.c_str(), 1,
                          [body]() -> ::testing::Test* { return new FunctionTest{body}; });
}

std::optional<std::string> judgeScript(const path& file, const Game& game) {
  const Script script = readScript(file, game);
  Match match{game, script.seed, script.settings};
  SecrecyWitness witness;
  ScriptRunner runner{script, match, &witness};
  Tick trying;
  try {
    match.checkInvariants();
    while (++trying <= script.end) runner.step(runner.takeInputs());
  } catch (const std::exception& error) {
    return fmt::format("failed at tick {}: {}", trying.count, error.what());
  }
  if (runner.unmet().empty()) return {};
  return fmt::format("{}", fmt::join(runner.unmet(), "\n"));
}

}  // namespace

PathMatcher replaysOn(const Game& game, std::vector<std::string> ignore) {
  return replaysOn(std::vector{game}, std::move(ignore));
}

PathMatcher replaysOn(std::vector<Game> games, std::vector<std::string> ignore) {
  return FileMatcher{"a recording that replays tick for tick",
                     [games = std::move(games),
                      options = CompareOptions{std::move(ignore), {.forking = Forking::allowed}}](
                         const path& file) -> std::optional<std::string> {
                       const Verification report = verifyReplay(file, games, options);
                       if (report.ok()) return {};
                       return report.text();
                     }};
}

PathMatcher passesOn(Game game) {
  return FileMatcher{"a script that passes", [game = std::move(game)](const path& file) {
                       return judgeScript(file, game);
                     }};
}

::testing::AssertionResult passesCheck(const Game& game, const CheckFlags& flags) {
  FaultSearch search{game, flags.settings, {flags.ticks}};
  for (std::uint64_t seed = 0; seed < flags.runs; ++seed) {
    const std::optional<Failure> failure = search.play(Seed{seed});
    if (!failure) continue;
    const Settings& settings = failure->script.settings;
    return ::testing::AssertionFailure() << fmt::format(
               "it fails at tick {}: {}\nfor a replay, run `check {} --runs 1 --seed {} --ticks "
               "{}{}{}`",
               failure->fault.tick.count, failure->fault.message, game.name, seed, flags.ticks,
               settings.empty() ? "" : " --set ", fmt::join(settings, " --set "));
  }
  if (search.ticks() == 0) return ::testing::AssertionFailure() << "no tick was played";
  fmt::print(stderr, "{}", search.notes());
  return ::testing::AssertionSuccess();
}

bool registerGoldens(const std::string& suite, const path& folder,
                     const std::function<std::vector<Game>()>& makeGames) {
  try {
    for (const path& file : findReplays({&folder, 1})) {
      addTest(suite, file.lexically_relative(folder).replace_extension(), file,
              [=] { EXPECT_THAT(file, replaysOn(makeGames())); });
    }
    return true;
  } catch (const std::exception& error) {
    addTest(suite, "HasRecordings", folder,
            [cause = std::string{error.what()}] { FAIL() << cause; });
    return false;
  }
}

}  // namespace tickwire::testing
