// Where recordings are put, and how they are found and opened.

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <set>

#include <fcntl.h>
#include <fmt/chrono.h>
#include <unistd.h>

#include <tickwire/protocol/Recorder.hpp>

#include "os/KeptOriginal.hpp"
#include "os/ReplayName.hpp"
#include "os/SystemError.hpp"

namespace tickwire {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throwCannot(std::string_view verb, const fs::path& path, std::error_code why) {
  throwSystemError(fmt::format("cannot {} {:?}", verb, path.string()), why);
}

ReplaySink sinkOn(int descriptor, const fs::path& path) {
  std::FILE* opened = fdopen(descriptor, "wb");
  if (opened == nullptr) {
    const std::error_code why = lastError();
    close(descriptor);
    throwCannot("write", path, why);
  }
  const std::shared_ptr<std::FILE> file{opened, [](std::FILE* each) { std::fclose(each); }};
  // Unbuffered, so that a chunk outlives the process as soon as it is written.
  if (std::setvbuf(opened, nullptr, _IONBF, 0) != 0) throwCannot("write", path, lastError());
  return [file, path](std::span<const std::uint8_t> bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size()) return;
    throwCannot("write", path, lastError());
  };
}

/// Empty if the file exists and may not be overwritten. The test and the creation are one step.
ReplaySink tryCreate(const fs::path& path, IfExists ifExists, Readers readers) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) throwCannot("create the folder", path.parent_path(), error);

  const int flags =
      O_WRONLY | O_CREAT | O_CLOEXEC | (ifExists == IfExists::refuse ? O_EXCL : O_TRUNC);
  const int opened = open(path.c_str(), flags, readers == Readers::onlyOwner ? 0600 : 0666);
  if (opened < 0 && errno == EEXIST) return {};
  if (opened < 0) throwCannot("create", path, lastError());
  return sinkOn(opened, path);
}

/// ASCII letters and digits, with a dash for each run of anything else.
std::string safeName(std::string_view label) {
  constexpr std::size_t longest = 48;
  std::string name;
  for (const char letter : label) {
    const bool plain = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
                       (letter >= '0' && letter <= '9');
    if (name.size() == longest) break;
    if (plain || (!name.empty() && name.back() != '-')) name += plain ? letter : '-';
  }
  if (name.ends_with('-')) name.pop_back();
  return name.empty() ? "match" : name;
}

std::vector<fs::path> replaysBelow(const fs::path& folder) {
  std::vector<fs::path> found;
  try {
    // Links may lead to a folder twice, or in a circle.
    std::set<fs::path> entered{fs::canonical(folder)};
    for (fs::recursive_directory_iterator entry{folder,
                                                fs::directory_options::follow_directory_symlink};
         entry != fs::recursive_directory_iterator{}; ++entry) {
      std::error_code isBroken;
      const fs::file_status status = entry->status(isBroken);
      if (fs::is_directory(status) && entered.insert(fs::canonical(*entry)).second) continue;
      entry.disable_recursion_pending();
      // A broken link may stand for a folder of replays, so reading it is left to fail.
      if (isBroken || (!fs::is_directory(status) && isReplayName(*entry))) found.push_back(*entry);
    }
  } catch (const fs::filesystem_error& error) {
    throwCannot("list all of", folder, error.code());
  }
  std::erase_if(found, isKeptOriginal);
  std::ranges::sort(found);
  return found;
}

std::unique_ptr<std::istream> streamOf(const fs::path& file) {
  std::error_code error;
  // Opening a pipe could wait for ever.
  if (!fs::is_regular_file(file, error)) {
    throw Error(error ? error.message() : "not a plain file: give a .twr file");
  }
  auto in = std::make_unique<std::ifstream>(file, std::ios::binary);
  if (!*in) throw Error(lastError().message());
  return in;
}

}  // namespace

UnreadableReplay::UnreadableReplay(const fs::path& file, std::string why)
    : Error(fmt::format("cannot read {:?}: {}", file.string(), why)), cause(std::move(why)) {}

ReplayReader::ReplayReader(const fs::path& file) try : ReplayReader(streamOf(file)) {
} catch (const Error& error) {
  throw UnreadableReplay(file, error.what());
}

IfExists permitWriting(const fs::path& file, bool force) {
  if (force) return IfExists::overwrite;
  // If that cannot be told, creating the file will say why.
  if (std::error_code unknown; !fs::exists(file, unknown)) return IfExists::refuse;
  throw Error(fmt::format("{:?} exists: move it, or add --force to overwrite it", file.string()));
}

ReplaySink replayFile(const fs::path& file, IfExists ifExists) {
  if (ReplaySink sink = tryCreate(file, ifExists, Readers::asUmaskAllows)) return sink;
  throw Error(fmt::format("{:?} exists: choose another name, or remove it", file.string()));
}

FreshReplayFile freshReplayFile(const fs::path& folder, std::string_view label, Readers readers) {
  const std::string stem =
      fmt::format("{}-{:%Y%m%d-%H%M%S}", safeName(label), fmt::gmtime(std::time(nullptr)));
  for (int number = 1;; ++number) {
    fs::path path = folder / (number == 1 ? stem + ".twr" : fmt::format("{}-{}.twr", stem, number));
    if (ReplaySink sink = tryCreate(path, IfExists::refuse, readers)) {
      return {std::move(path), std::move(sink)};
    }
  }
}

std::vector<fs::path> findReplays(std::span<const fs::path> paths) {
  std::vector<fs::path> files;
  for (const fs::path& path : paths) {
    std::error_code error;
    const bool isFolder = fs::is_directory(path, error);
    if (error) throwCannot("read", path, error);
    const std::vector<fs::path> found = isFolder ? replaysBelow(path) : std::vector{path};
    if (found.empty()) {
      throw Error(fmt::format("no .twr files in {:?}: make one with --record", path.string()));
    }
    files.insert(files.end(), found.begin(), found.end());
  }
  if (files.empty()) throw Error("no replays were named: give .twr files, or folders of them");
  return files;
}

}  // namespace tickwire
