#include "cli/commands/Findings.hpp"

#include <set>

#include "cli/commands/Progress.hpp"
#include "cli/commands/Workers.hpp"

namespace tickwire {
namespace {

/// Two processes must not write one file at once.
bool namesOneTwice(const std::vector<std::filesystem::path>& files) {
  std::set<std::filesystem::path> real;
  std::error_code unknown;
  for (const auto& file : files) real.insert(std::filesystem::weakly_canonical(file, unknown));
  return real.size() < files.size();
}

}  // namespace

std::string Finding::packed() const {
  return lineOf(Json::array({outcome, text, details, verdict, sign}));
}

Finding Finding::unpack(const std::string& packed) {
  const Json parts = Json::parse(packed);
  return {parts[0], parts[1], parts[2], parts[3], parts[4]};
}

std::vector<Finding> findEach(FileReports& reports, std::optional<std::size_t> jobs,
                              const FileWork& work) {
  const std::vector<std::filesystem::path>& files = reports.files();
  const std::size_t atOnce =
      files.size() == 1 || namesOneTwice(files) ? 1 : jobs.value_or(usableProcessors());
  const auto find = [&](std::size_t index) {
    try {
      return work(files[index], atOnce == 1 ? reports.label(files[index]) : "");
    } catch (const std::exception& error) {
      return Finding::error(Exit::badInput, error.what());
    }
  };
  std::vector<Finding> findings;
  Progress progress{atOnce == 1 ? "" : "replays"};
  const auto add = [&](Finding finding) {
    progress.wipe();
    reports.add(files[findings.size()], finding.outcome, finding.text, finding.details);
    findings.push_back(std::move(finding));
    progress.show(static_cast<double>(findings.size()) / static_cast<double>(files.size()));
  };
  if (files.size() == 1) {
    add(find(0));
    return findings;
  }
  shareOut(
      files.size(), atOnce, [&](std::size_t index) { return find(index).packed(); },
      [&](std::size_t /*index*/, const std::optional<std::string>& answer) {
        add(answer ? Finding::unpack(*answer)
                   : Finding::error(Exit::badInput,
                                    "its process died: if memory ran out, give fewer --jobs"));
      });
  return findings;
}

}  // namespace tickwire
