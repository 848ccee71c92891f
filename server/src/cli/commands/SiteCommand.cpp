#include "cli/commands/SiteCommand.hpp"

#include <fstream>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "channel/ServerKey.hpp"
#include "http/site/Site.hpp"
#include "os/SystemError.hpp"

namespace tickwire {
namespace {

namespace fs = std::filesystem;

/// A folder that holds a site, and perhaps much else.
class SiteFolder {
 public:
  explicit SiteFolder(fs::path path) : path_(std::move(path)) {
    std::error_code error;
    fs::create_directories(path_, error);
    if (error)
      throwSystemError(fmt::format("cannot make the folder {:?}", path_.string()), error, remedy);
    if (!has(listName)) return;
    std::istringstream list{contentsOf(listName).value_or("")};
    std::string line;
    if (!std::getline(list, line) || line != listHeading) refuse(listName);
    while (std::getline(list, line)) written_.insert(line);
  }

  void fill(const std::map<std::string, Bytes>& files) const {
    std::string list = fmt::format("{}\n", listHeading);
    for (const auto& [name, bytes] : files) {
      const std::string line = lineFor(name, bytes);
      if (has(name) && !isOwn(name) && lineOf(name) != line) refuse(name);
      list += line + '\n';
    }
    for (const auto& [name, bytes] : files) put(name, bytes);
    for (const std::string& line : written_) {
      const std::string name = fs::path{line.substr(line.find(' ') + 1)}.filename();
      if (!files.contains(name) && isOwn(name)) fs::remove(path_ / name);
    }
    put(listName, bytesOf(list));
  }

 private:
  static constexpr const char* listName = ".tickwire-site";
  static constexpr const char* listHeading = "# The files that the command `site` may replace";
  static constexpr const char* remedy = "name a folder that can be written";
  /// No file of a page is larger, so such a file need not be read.
  static constexpr std::uintmax_t mostBytes = 256 << 20;

  static std::string lineFor(const std::string& name, ByteSpan bytes) {
    return fmt::format("{} {}", toHex(Mac::of({}, bytes).bytes), name);
  }

  bool has(const std::string& name) const { return fs::exists(fs::symlink_status(path_ / name)); }
  bool isOwn(const std::string& name) const {
    const auto line = lineOf(name);
    return line && written_.contains(*line);
  }

  std::optional<std::string> lineOf(const std::string& name) const {
    const auto text = contentsOf(name);
    return text ? std::optional{lineFor(name, bytesOf(*text))} : std::nullopt;
  }

  /// Nothing unless it is a plain file.
  std::optional<std::string> contentsOf(const std::string& name) const {
    const fs::path file = path_ / name;
    if (!fs::is_regular_file(fs::symlink_status(file)) || fs::file_size(file) > mostBytes)
      return {};
    std::ostringstream text;
    text << std::ifstream{file, std::ios::binary}.rdbuf();
    return text.str();
  }

  [[noreturn]] void refuse(const std::string& name) const {
    throw Error(fmt::format(
        "{:?} is in the way, and is not as this command left it: move it, or name another folder",
        (path_ / name).string()));
  }

  /// In one step, as a web server may be reading the folder.
  void put(const std::string& name, ByteSpan bytes) const {
    const fs::path draft =
        path_ / fmt::format("{}-{:x}", listName, draw<std::uint64_t>(systemEntropy()));
    std::ofstream out{draft, std::ios::binary};
    out.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    out.close();
    if (out && std::rename(draft.c_str(), (path_ / name).c_str()) == 0) return;
    const std::error_code cause = lastError();
    std::error_code ignored;
    fs::remove(draft, ignored);
    throwSystemError(fmt::format("cannot write {:?}", (path_ / name).string()), cause, remedy);
  }

  fs::path path_;
  /// The hash and the name of each file of the last run.
  std::set<std::string> written_;
};

}  // namespace

Exit execute(const SiteCommand& command, Games /*games*/) {
  if (command.page.empty()) throw Error(Site::missingNotice);
  const std::map<std::string, Bytes> files = Site{command.page}.files();
  SiteFolder{command.folder}.fill(files);
  fmt::print(
      "wrote {} files to {}; put them on a web server, as a browser cannot run them from a disk\n",
      files.size(), command.folder.string());
  return Exit::fine;
}

}  // namespace tickwire
