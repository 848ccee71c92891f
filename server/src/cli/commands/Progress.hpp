#pragma once

#include <chrono>
#include <string>

namespace tickwire {

/// A line on stderr that shows how far long work has come, and is wiped when it ends. It shows
/// nothing unless stderr is a terminal, and it has a label.
class Progress {
 public:
  explicit Progress(std::string label);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// From 0 to 1. Cheap enough for every tick.
  void show(double part);
  /// For work of unknown length.
  void show(std::int64_t count, std::string_view unit);
  /// For a child process, which ends with no destructors.
  void wipe();

 private:
  bool isDue();

  std::string label_;
  bool onTerminal_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point due_;
};

}  // namespace tickwire
