#pragma once

#include <filesystem>

#include <tickwire/protocol/Client.hpp>

namespace tickwire {

/// Keeps a viewer's identity, so that one that is killed and started again gets its seat back.
/// A file serves one server, one player's name and one running viewer, and only its owner reads it.
///
///     IdentityFile kept{*stateFolder() / "identities", options.name};
///     options.recallIdentity = std::bind_front(&IdentityFile::recall, &kept);
class IdentityFile {
 public:
  IdentityFile(std::filesystem::path folder, std::string player);
  IdentityFile(const IdentityFile&) = delete;
  IdentityFile& operator=(const IdentityFile&) = delete;
  ~IdentityFile();

  /// Replaces `identity` by one that a viewer left behind, or else keeps it for the next. Where no
  /// file can be made, the viewer plays all the same.
  void recall(const Fingerprint& server, Identity& identity);
  /// For a viewer that has given up its seat.
  void discard();

 private:
  bool claim(const std::filesystem::path& file, int flags);

  std::filesystem::path folder_;
  std::string player_;
  std::filesystem::path file_;
  /// It holds the lock that tells other viewers that this one runs.
  int descriptor_ = -1;
};

}  // namespace tickwire
