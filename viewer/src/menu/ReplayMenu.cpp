#include <algorithm>
#include <charconv>
#include <cstdlib>

#include <fmt/chrono.h>

#include "menu/Menu.hpp"
#include "menu/Menus.hpp"

namespace tickwire::viewer {
namespace {

namespace fs = std::filesystem;

struct Entry {
  bool isFolder = false;
  fs::path path{};
  fs::file_time_type written{};
  std::uintmax_t bytes = 0;

  std::string detail() const {
    if (isFolder) return {};
    const auto time =
        std::chrono::system_clock::to_time_t(std::chrono::file_clock::to_sys(written));
    return fmt::format("{:%Y-%m-%d %H:%M}, {} KB", fmt::localtime(time), (bytes + 999) / 1000);
  }
};

/// Replays, the newest first, and then the folders that are not hidden.
std::vector<Entry> entriesOf(const fs::path& folder) {
  std::error_code error;
  const fs::directory_iterator listing{folder, error};
  if (error) {
    throw Error(fmt::format("cannot read the folder {:?}: {}", folder.string(), error.message()));
  }
  std::vector<Entry> entries;
  for (const fs::directory_entry& entry : listing) {
    if (entry.path().filename().native().starts_with('.')) continue;
    if (entry.is_directory(error)) {
      entries.push_back({true, entry.path()});
    } else if (isReplayName(entry.path()) && entry.is_regular_file(error)) {
      entries.push_back(
          {false, entry.path(), entry.last_write_time(error), entry.file_size(error)});
    }
  }
  std::ranges::sort(entries, [](const Entry& a, const Entry& b) {
    return std::tie(a.isFolder, b.written, a.path) < std::tie(b.isFolder, a.written, b.path);
  });
  return entries;
}

class ReplayMenu : public Menu {
 public:
  ReplayMenu(Shell& shell, std::span<const Game> games) : Menu(shell), games_(games) {
    try {
      open(".");
    } catch (const std::exception& error) {
      warn(error);
    }
  }

 private:
  Page compose() override {
    Page page{"Open a replay", folder_};
    page.rows.push_back({.label = "Path",
                         .field = &path_,
                         .buttons = {{"Open", [this] { open(folder_ / pathIn(path_.text())); }}}});
    if (folder_.has_relative_path()) {
      page.rows.push_back({"↑ Up one folder", "", [this] { open(folder_.parent_path()); }});
    }
    for (const Entry& entry : entries_) {
      page.rows.push_back({entry.path.filename().string() + (entry.isFolder ? "/" : ""),
                           entry.detail(), [this, path = entry.path] { open(path); }});
    }
    return page;
  }

  void open(const fs::path& path) {
    if (std::error_code ignored; !is_directory(path, ignored)) {
      return execute(WatchReplay{.file = path}, shell(), games_);
    }
    entries_ = entriesOf(canonical(path));
    folder_ = canonical(path);
    path_.setText({});
    focusOn(0);
    if (entries_.empty() || entries_.front().isFolder) tell("This folder has no .twr files.");
  }

  std::span<const Game> games_;
  fs::path folder_;
  std::vector<Entry> entries_;
  TextField path_{"A .twr file, or a folder"};
};

std::string percentDecoded(std::string text) {
  for (std::size_t at = 0; (at = text.find('%', at)) != std::string::npos; ++at) {
    const std::string digits = text.substr(at + 1, 2);
    std::uint8_t byte = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr;
    if (end - digits.data() == 2) text.replace(at, 3, 1, static_cast<char>(byte));
  }
  return text;
}

}  // namespace

fs::path pathIn(std::string text) {
  constexpr std::string_view around = " '\"";
  text.erase(text.find_last_not_of(around) + 1).erase(0, text.find_first_not_of(around));
  if (constexpr std::string_view scheme = "file://"; text.starts_with(scheme)) {
    return percentDecoded(text.substr(scheme.size()));
  }
  const char* home = std::getenv("HOME");
  if (home != nullptr && (text == "~" || text.starts_with("~/"))) text.replace(0, 1, home);
  return text;
}

void chooseReplay(Shell& shell, std::span<const Game> games) { ReplayMenu{shell, games}.run(); }

}  // namespace tickwire::viewer
