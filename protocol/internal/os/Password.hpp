#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace tickwire {

/// Where a command line may put a password.
struct PasswordSource {
  /// From --password.
  std::optional<std::string> text{};
  /// From --password-file: its first line.
  std::optional<std::filesystem::path> file{};

  /// The text, else the file's, else TICKWIRE_PASSWORD, else empty for none. Throws if one that is
  /// given is unreadable, empty or too long, or if a file's has invisible ends, so that no server
  /// is left open by mistake.
  std::string read() const;
};

}  // namespace tickwire
