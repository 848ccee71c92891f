#include <tickwire/viewer/Viewer.hpp>

#include <charconv>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <tickwire/protocol/Versions.hpp>

#include "desktop/Commands.hpp"
#include "desktop/ReplayFiles.hpp"
#include "os/Console.hpp"
#include "os/Password.hpp"
#include "os/ReplayName.hpp"
#include "os/SystemError.hpp"

namespace tickwire {
namespace {

using namespace viewer;

constexpr const char* joining = "Joining a server";
constexpr const char* playing = "Playing locally";
constexpr const char* watching = "Watching a replay";

/// In decimal only: CLI11 would read 010 as 8, and wrap -1 around.
template <class Number>
std::optional<Number> parseNumber(std::string_view text, Number least, Number most) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool whole = error == std::errc{} && end == text.data() + text.size();
  return whole && number >= least && number <= most ? std::optional{number} : std::nullopt;
}

Vec2i parseSize(std::string_view text) {
  constexpr int least = WindowOptions::smallestSide;
  constexpr int most = WindowOptions::largestSide;
  const std::size_t cross = text.find_first_of("xX");
  const auto width = parseNumber(text.substr(0, cross), least, most);
  const auto height = parseNumber(text.substr(cross + 1), least, most);
  if (cross != std::string_view::npos && width && height) return {*width, *height};
  throw Error(
      fmt::format("--size {:?} is not like 1280x720, with sides from {} to {}", text, least, most));
}

/// No host's name has a slash in it, or ends in .twr. A link has its slashes after :// or #.
bool namesFile(const std::string& source) {
  if (std::error_code ignored; std::filesystem::is_regular_file(source, ignored)) return true;
  if (source.find("://") != std::string::npos) return false;
  return isReplayName(source) ||
         (source.find('/') != std::string::npos && source.find_first_of("#?") == std::string::npos);
}

class CommandLine {
 public:
  CommandLine(const std::string& program, std::span<const Game> games)
      : app_("Plays and watches Tickwire games", program), games_(games) {
    app_.set_version_flag("--version", versionLine(TICKWIRE_VERSION));
    const std::string examples = fmt::format(R"(Examples:
  {0}
      Open the menu
  {0} localhost --name Ada
      Join a server
  {0} --local {1} --record match.twr
      Play with no server
  {0} match.twr
      Watch a replay
  {0} match.twr --export pictures --at 600 --to 660
      Write a second of it as PNG files)",
                                             program, games.empty() ? "GAME" : games.front().name);
    // Not a footer, which newer versions of CLI11 flow into a paragraph.
    app_.formatter_fn(
        [examples](const CLI::App* app, const std::string& name, CLI::AppFormatMode mode) {
          return fmt::format("{}\n{}\n", CLI::Formatter{}.make_help(app, name, mode), examples);
        });
    app_.add_option("source", source_, "A server (host, host:port or a link), or a replay file")
        ->type_name("ADDRESS|FILE.twr");
    app_.add_option_function<std::string>(
            "--size", [this](const std::string& text) { window_.size = parseSize(text); },
            "Of the window, or of exported pictures")
        ->type_name("WxH");
    addNumber("--fps", window_.fps, 1, 1000, "The most pictures a second (default 144)");
    app_.add_flag("--fullscreen", window_.fullScreen, "Start in full screen; F11 switches");
    app_.add_flag("--mute", window_.muted, "Start with no sound; F2 switches");
    app_.add_flag("--force", force_, "Overwrite a recording or pictures that exist");
    addJoining();
    addPlaying();
    addWatching();
    expandHomeInFlags(app_);
  }

  void run(int argc, const char* const* argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return;
    } catch (const CLI::ParseError& error) {
      throw Error(fmt::format("{}; see --help", error.what()));
    }
    if (app_.count("--local") != 0) {
      allowOnly(playing);
      play_.force = force_;
      execute(play_, window_, games_);
    } else if (namesFile(source_)) {
      allowOnly(watching);
      watch_.file = source_;
      watch_.force = force_;
      execute(watch_, window_, games_);
    } else {
      allowOnly(joining);
      join_.server.address = source_;
      join_.server.client.password = password_.read();
      join_.badLink.conditions();  // Throws if a figure is out of range.
      execute(join_, window_, games_);
    }
  }

 private:
  template <class Target, class Number>
  CLI::Option* addNumber(const std::string& flag, Target& target, Number least, Number most,
                         const std::string& help) {
    const auto store = [&target, flag, least, most](const std::string& text) {
      const std::optional<Number> number = parseNumber(text, least, most);
      if (!number) {
        throw Error(fmt::format("{} {:?} is not a number from {} to {}", flag, text, least, most));
      }
      target = Number{*number};
    };
    return app_.add_option_function<std::string>(flag, store, help)->type_name("N");
  }

  void addJoining() {
    app_.option_defaults()->group(joining);
    ClientOptions& client = join_.server.client;
    app_.add_option("--room", client.room, "The room to join or open")->type_name("NAME");
    app_.add_option("--name", client.name, "What others see you as (default: as last time)")
        ->type_name("NAME");
    app_.add_flag("--invite", join_.invites, "Open a private room, and copy its link")
        ->needs("source")
        ->excludes("--room");
    app_.add_flag("--spectate", client.spectate, "Watch, and take no seat");
    app_.add_option("--password", password_.text, "The server's; also from TICKWIRE_PASSWORD")
        ->type_name("TEXT");
    app_.add_option("--password-file", password_.file, "A file whose first line is the password")
        ->type_name("FILE")
        ->excludes("--password");
    app_.add_flag_callback(
        "--no-predict", [&client] { client.predict = false; }, "Draw only what the server sends");
    app_.add_option("--lag", join_.badLink.lagMilliseconds, "Add this to the round trip")
        ->type_name("MS");
    app_.add_option("--jitter", join_.badLink.jitterMilliseconds, "Delay each way by up to this")
        ->type_name("MS");
    app_.add_option("--loss", join_.badLink.lossPercent, "Lose this many datagrams each way")
        ->type_name("PERCENT");
  }

  void addPlaying() {
    app_.option_defaults()->group(playing);
    app_.add_option("--local", play_.game, "Play with no server")
        ->type_name("GAME")
        ->excludes("source");
    addNumber("--players", play_.people, 0U, 2U, "People at this keyboard: 0, 1 (default) or 2");
    addNumber("--seed", play_.seed, std::uint64_t{}, ~std::uint64_t{}, "By default a random one");
    app_.add_option("--set", play_.settings, "One of the game's options")
        ->type_name("K=V")
        ->allow_extra_args(false);
    app_.add_option("--record", play_.record, "Write a replay")->type_name("FILE");
  }

  void addWatching() {
    constexpr std::int64_t latest = std::numeric_limits<std::int64_t>::max();
    app_.option_defaults()->group(watching);
    addNumber("--at", watch_.at, std::int64_t{}, latest, "Open paused at this tick, or export it");
    addNumber("--seat", watch_.seat, 0U, std::uint32_t{maxSeats - 1},
              "Show only what this seat saw and heard; seats count from 0");
    app_.add_option("--export", watch_.exportFolder, "Write PNG files there, and open no window")
        ->type_name("DIR")
        ->needs("--at");
    addNumber("--to", watch_.to, std::int64_t{}, latest, "Export every tick from --at to this one")
        ->needs("--export");
  }

  void allowOnly(std::string_view mode) const {
    for (const CLI::Option* flag : app_.parse_order()) {
      const std::string& group = flag->get_group();
      if (group == mode || (group != joining && group != playing && group != watching)) continue;
      throw Error(fmt::format("{} is only for {}; see --help", flag->get_name(),
                              CLI::detail::to_lower(group)));
    }
  }

  CLI::App app_;
  std::span<const Game> games_;
  std::string source_;
  bool force_ = false;
  WindowOptions window_;
  JoinServer join_;
  PasswordSource password_;
  PlayLocally play_;
  WatchReplay watch_;
};

}  // namespace

int runViewer(int argc, const char* const* argv,
              const std::function<std::vector<Game>()>& makeGames) {
  return runMain(argc, argv, [&](const std::string& program) {
    const std::vector<Game> games = makeGames();
    try {
      CommandLine{program, games}.run(argc, argv);
    } catch (const viewer::Failure& failure) {
      throw Setback(failure.what());
    }
    return Exit::fine;
  });
}

}  // namespace tickwire
