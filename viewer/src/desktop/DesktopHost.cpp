#include "desktop/DesktopHost.hpp"

#include <cstdio>
#include <fstream>
#include <random>

#include <fmt/format.h>

#include "desktop/ReplayFiles.hpp"
#include "desktop/UdpConnection.hpp"
#include "os/UserFolders.hpp"
#include "picture/Text.hpp"

namespace tickwire::viewer {
namespace {

/// Empty if the user has no home.
std::filesystem::path keysFileOf(std::string_view game) {
  const auto folder = configFolder();
  if (!folder) return {};
  // A server names the game, so that must not lead out of the folder.
  std::string name;
  for (const char byte : game.substr(0, 64)) {
    const bool isPlain = (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9');
    name += isPlain ? std::string{byte} : fmt::format("%{:02X}", static_cast<std::uint8_t>(byte));
  }
  return *folder / "keys" / (name + ".txt");
}

}  // namespace

std::string DesktopHost::keysOf(const std::string& game) {
  std::ifstream file{keysFileOf(game)};
  std::string text(16 << 10, ' ');
  text.resize(static_cast<std::size_t>(file.read(text.data(), std::ssize(text)).gcount()));
  return text;
}

void DesktopHost::keepKeys(const std::string& game, const std::string& changes) {
  const std::filesystem::path file = keysFileOf(game);
  if (file.empty()) throw Error("the keys last only for this run, as HOME is not set");
  std::error_code ignored;
  std::filesystem::create_directories(file.parent_path(), ignored);
  if ((std::ofstream{file} << changes).flush()) return;
  throw Error(
      fmt::format("the keys last only for this run, as {} cannot be written", file.string()));
}

Seed DesktopHost::randomSeed() { return Seed{std::random_device{}()}; }

void DesktopHost::print(std::string_view line) {
  fmt::print("{}\n", showable(line));
  std::fflush(stdout);
}

void DesktopHost::complain(std::string_view line) { fmt::print(stderr, "{}\n", line); }

std::unique_ptr<Connection> DesktopHost::connect(const Address& address,
                                                 const ClientOptions& options) {
  return std::make_unique<UdpConnection>(address, options, games_, badLink_);
}

NewRecording DesktopHost::newRecording(const std::string& game) { return newReplayFile(game); }

OpenReplay DesktopHost::openReplay(const std::string& path) { return openReplayFile(path, games_); }

std::optional<Folder> DesktopHost::folderAt(const std::string& path) {
  if (std::error_code ignored; !std::filesystem::is_directory(path, ignored)) return {};
  return listReplays(std::filesystem::canonical(path));
}

std::string DesktopHost::pathOf(const std::string& typed, const Folder& folder) {
  return folder.path / pathIn(typed);
}

}  // namespace tickwire::viewer
