#pragma once

#include <chrono>
#include <csignal>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace tickwire::e2e {

/// Far longer than anything takes, so that only a real hang reaches it.
inline constexpr std::chrono::seconds patience{90};

/// The line that `serve` prints.
inline constexpr const char* addressPattern = "127\\.0\\.0\\.1:[0-9]+#[0-9a-f]{32}";

/// Polls until `holds` does. False if it never did.
bool eventually(const std::function<bool()>& holds, std::chrono::seconds limit = patience);

std::string contentsOf(const std::filesystem::path& file);

/// A new folder that goes away with this object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

/// A child process with its output captured, and a home and state folder of its own. It is killed
/// when this object goes away. The programs of this build are first on its PATH.
class Process {
 public:
  /// Each of `environment` is "NAME=VALUE", or "NAME" to unset it.
  explicit Process(const std::vector<std::string>& command,
                   const std::vector<std::string>& environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  std::string out() const { return contentsOf(scratch_ / "out"); }
  std::string err() const { return contentsOf(scratch_ / "err"); }
  /// Waits for `pattern` on stdout or stderr, and gives its last group. Throws if it never comes.
  std::string awaitOutput(const std::string& pattern);

  bool isRunning();
  void signal(int number);
  /// The exit status, or 128 plus the signal that ended it. Throws if it does not end.
  int wait(std::chrono::seconds limit = patience);
  int stop(int number = SIGTERM) {
    signal(number);
    return wait();
  }

 private:
  Scratch scratch_;
  pid_t id_ = 0;
  std::optional<int> status_;
};

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs a command to its end.
Outcome run(const std::vector<std::string>& command,
            const std::vector<std::string>& environment = {});

}  // namespace tickwire::e2e
