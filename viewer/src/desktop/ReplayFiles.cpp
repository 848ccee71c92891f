#include "desktop/ReplayFiles.hpp"

#include <algorithm>
#include <ctime>
#include <tuple>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "channel/Text.hpp"
#include "desktop/PngAlbum.hpp"
#include "os/Console.hpp"
#include "os/ReplayName.hpp"

namespace tickwire::viewer {
namespace {

namespace fs = std::filesystem;

std::tm localTimeOf(std::chrono::system_clock::time_point time) {
  const std::time_t seconds = std::chrono::system_clock::to_time_t(time);
  std::tm local{};
  localtime_r(&seconds, &local);
  return local;
}

struct Found {
  bool isFolder = false;
  fs::path path{};
  fs::file_time_type written{};
  std::uintmax_t bytes = 0;

  std::string detail() const {
    if (isFolder) return {};
    return fmt::format("{:%Y-%m-%d %H:%M}, {} KB",
                       localTimeOf(std::chrono::file_clock::to_sys(written)), (bytes + 999) / 1000);
  }
};

ReplayReader readerOf(const std::filesystem::path& file, std::span<const Game> games) {
  ReplayReader replay{file};
  supplyGame(replay, file.string(), games);
  if (replay.damage()) fmt::print(stderr, "{}: {}\n", file.string(), replay.damage()->text());
  return replay;
}

}  // namespace

fs::path pathIn(std::string text) {
  constexpr std::string_view around = " '\"";
  text.erase(text.find_last_not_of(around) + 1).erase(0, text.find_first_not_of(around));
  if (constexpr std::string_view scheme = "file://"; text.starts_with(scheme)) {
    return percentDecoded(text.substr(scheme.size()));
  }
  return expandHome(text);
}

Folder listReplays(const fs::path& folder) {
  std::error_code error;
  const fs::directory_iterator listing{folder, error};
  if (error) {
    throw Error(fmt::format("cannot read the folder {:?}: {}", folder.string(), error.message()));
  }
  std::vector<Found> found;
  for (const fs::directory_entry& entry : listing) {
    if (entry.path().filename().native().starts_with('.')) continue;
    if (entry.is_directory(error)) {
      found.push_back({true, entry.path()});
    } else if (isReplayName(entry.path()) && entry.is_regular_file(error)) {
      found.push_back({false, entry.path(), entry.last_write_time(error), entry.file_size(error)});
    }
  }
  std::ranges::sort(found, [](const Found& a, const Found& b) {
    return std::tie(a.isFolder, b.written, a.path) < std::tie(b.isFolder, a.written, b.path);
  });

  Folder listed{folder};
  if (folder.has_relative_path()) listed.parent = folder.parent_path();
  for (const Found& each : found) {
    listed.entries.push_back({each.path.filename(), each.path, each.detail(), each.isFolder});
  }
  return listed;
}

OpenReplay openReplayFile(const fs::path& file, std::span<const Game> games,
                          const std::optional<fs::path>& pictures, IfExists ifExists) {
  const std::string stem = file.stem();
  return {stem, readerOf(file, games),
          pngAlbums({pictures.value_or(stem + "-pictures"), stem, ifExists})};
}

NewRecording newReplayFile(const std::string& game) {
  const fs::path file =
      fmt::format("{}-{:%Y%m%d-%H%M%S}.twr", game, localTimeOf(std::chrono::system_clock::now()));
  return {absolute(file), replayFile(file, permitWriting(file, false))};
}

}  // namespace tickwire::viewer
