#include "os/IdentityFile.hpp"

#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "channel/ServerKey.hpp"

namespace tickwire {

namespace fs = std::filesystem;

IdentityFile::IdentityFile(fs::path folder, std::string player)
    : folder_(std::move(folder)), player_(std::move(player)) {}

IdentityFile::~IdentityFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

bool IdentityFile::claim(const fs::path& file, int flags) {
  const int opened = open(file.c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW | flags, 0600);
  if (opened < 0) return false;
  if (flock(opened, LOCK_EX | LOCK_NB) != 0) {
    close(opened);
    return false;
  }
  descriptor_ = opened;
  file_ = file;
  return true;
}

void IdentityFile::recall(const Fingerprint& server, Identity& identity) {
  constexpr int mostViewers = 64;
  const std::string stem = toHex(Mac::of({}, bytesOf(toString(server) + player_)).bytes);
  std::error_code ignored;
  fs::create_directories(folder_, ignored);
  // First those that were left behind, as any of them may hold a seat.
  for (const int flags : {0, O_CREAT}) {
    for (int number = 1; number <= mostViewers; ++number) {
      if (!claim(folder_ / fmt::format("{}-{}", stem, number), flags)) continue;
      if (Identity kept{};
          read(descriptor_, kept.data(), kept.size()) == std::ssize(kept) && kept != Identity{}) {
        identity = kept;
      } else if (pwrite(descriptor_, identity.data(), identity.size(), 0) != std::ssize(identity)) {
        discard();
      }
      return;
    }
  }
}

void IdentityFile::discard() {
  if (descriptor_ < 0) return;
  unlink(file_.c_str());
  close(std::exchange(descriptor_, -1));
}

}  // namespace tickwire
