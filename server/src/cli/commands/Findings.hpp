#pragma once

#include <functional>

#include <tickwire/protocol/Verify.hpp>

#include "cli/commands/FileReports.hpp"

namespace tickwire {

/// What a command says of a file.
struct Finding {
  Exit outcome = Exit::fine;
  std::string text{};
  Json details = Json::object();
  /// For `verify`: the verdict, and the first sign of a change, by which files are grouped.
  Verdict verdict = Verdict::unreadable;
  std::string sign{};

  static Finding error(Exit outcome, const std::string& text) {
    return {outcome, text, {{"error", text}}};
  }
  /// As it goes from one process to another.
  std::string packed() const;
  static Finding unpack(const std::string& packed);
};

/// Is given a file, and the label of its progress: an empty one, if that is not to be shown.
using FileWork = std::function<Finding(const std::filesystem::path&, const std::string& label)>;

/// Works on `jobs` files at once, or by default on one for each processor, and adds the findings to
/// the reports in the order of the files. Several files have a process each.
std::vector<Finding> findEach(FileReports& reports, std::optional<std::size_t> jobs,
                              const FileWork& work);

}  // namespace tickwire
