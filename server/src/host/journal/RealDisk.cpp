#include "host/journal/RealDisk.hpp"

#include <fstream>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tickwire/protocol/Recorder.hpp>

#include "os/SystemError.hpp"

namespace tickwire {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throwFor(std::string_view verb, const fs::path& path) {
  const std::error_code cause = lastError();
  const std::string what = fmt::format("cannot {} {:?}", verb, path.string());
  if (cause.value() == ENOENT) throw FileLost(fmt::format("{}: {}", what, cause.message()));
  throwSystemError(what, cause);
}

/// Files are open only while they are used, so that no number of rooms runs out of descriptors.
class OpenFile {
 public:
  OpenFile(const fs::path& path, int flags, std::string_view verb)
      : descriptor_(open(path.c_str(), flags | O_CLOEXEC, 0600)) {
    if (descriptor_ < 0) throwFor(verb, path);
  }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() { close(descriptor_); }

  int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
};

void syncPath(const fs::path& path, int (*call)(int)) {
  // Some file systems cannot sync a folder, and say so by EINVAL.
  if (call(OpenFile{path, O_RDONLY, "sync"}.descriptor()) != 0 && errno != EINVAL)
    throwFor("sync", path);
}

}  // namespace

RealDisk::RealDisk(fs::path folder) : folder_(std::move(folder)) {
  // Better to fail now than to lose the first match.
  const auto require = [&](bool holds) {
    if (holds) return;
    const std::error_code cause = lastError();
    if (lock_ >= 0) close(lock_);
    const std::string what = fmt::format("cannot record into {:?}", folder_.string());
    if (cause.value() != EWOULDBLOCK)
      throwSystemError(what, cause, "give --record a folder that can be written");
    throw Setback(what +
                  ": another server is using it; give --record a folder of its own, or stop that "
                  "server first");
  };
  std::error_code error;
  fs::create_directories(folder_, error);
  errno = error.value();
  require(!error && access(folder_.c_str(), W_OK | X_OK) == 0);
  lock_ = open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  require(lock_ >= 0 && flock(lock_, LOCK_EX | LOCK_NB) == 0);
  require(mkdirat(lock_, notes, 0700) == 0 || errno == EEXIST);
}

RealDisk::~RealDisk() {
  // Only if no room is left to resume.
  unlinkat(lock_, notes, AT_REMOVEDIR);
  close(lock_);
}

std::vector<std::string> RealDisk::listNotes() {
  std::vector<std::string> files;
  for (const fs::directory_entry& entry : fs::directory_iterator{folder_ / notes}) {
    files.push_back(notes + entry.path().filename().string());
  }
  return files;
}

std::unique_ptr<std::istream> RealDisk::read(const std::string& file) {
  const fs::path path = folder_ / file;
  // Opening a pipe could wait for ever.
  if (std::error_code unknown; fs::is_other(path, unknown))
    throw Error(fmt::format("{:?} is not a plain file", path.string()));
  auto stream = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!stream->is_open()) throwFor("read", path);
  return stream;
}

std::string RealDisk::createRecording(const std::string& room) {
  areFoldersChanged_ = true;
  // It holds the seed and the secrets of a match that is still being played.
  return freshReplayFile(folder_, room, Readers::onlyOwner).path.filename();
}

/// A clean-up of empty folders may have taken them.
void RealDisk::makeFolders() {
  areFoldersChanged_ = true;
  fs::create_directories(folder_);
  if (mkdir((folder_ / notes).c_str(), 0700) != 0 && errno != EEXIST)
    throwFor("make", folder_ / notes);
}

void RealDisk::write(const std::string& file, std::uint64_t offset, ByteSpan bytes) {
  const fs::path path = folder_ / file;
  if (offset == 0 && access(path.c_str(), F_OK) != 0) makeFolders();
  const OpenFile opened{path, O_WRONLY | (offset == 0 ? O_CREAT : 0), "write"};
  auto position = static_cast<off_t>(offset);
  const off_t size = lseek(opened.descriptor(), 0, SEEK_END);
  if (size < 0 || (size > position && ftruncate(opened.descriptor(), position) != 0))
    throwFor("write", path);
  if (size < position) throw FileLost(fmt::format("{:?} was cut short", path.string()));

  while (!bytes.empty()) {
    const ssize_t written = pwrite(opened.descriptor(), bytes.data(), bytes.size(), position);
    if (written < 0 && errno == EFBIG && offset > 0) {
      throw FileLost(fmt::format("{:?} is as large as a file may be", path.string()));
    }
    if (written < 0) throwFor("write", path);
    bytes = bytes.subspan(static_cast<std::size_t>(written));
    position += written;
  }
}

void RealDisk::startSync(const std::string& file) {
  sync_file_range(OpenFile{folder_ / file, O_RDONLY, "sync"}.descriptor(), 0, 0,
                  SYNC_FILE_RANGE_WRITE);
}

void RealDisk::sync(const std::string& file) {
  syncPath(folder_ / file, fdatasync);
  if (!areFoldersChanged_) return;
  makeFolders();
  syncPath(folder_ / notes, fsync);
  syncPath(folder_, fsync);
  if (access((folder_ / "..").c_str(), R_OK) == 0) syncPath(folder_ / "..", fsync);
  areFoldersChanged_ = false;
}

void RealDisk::remove(const std::string& file) {
  if (unlink((folder_ / file).c_str()) != 0 && errno != ENOENT) throwFor("remove", folder_ / file);
  areFoldersChanged_ = true;
}

void RealDisk::tally(const std::string& file, const std::string& text) const noexcept {
  const int opened = openat(lock_, file.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  std::ignore = ::write(opened, text.data(), text.size());
  close(opened);
}

}  // namespace tickwire
