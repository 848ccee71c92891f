#include "cli/commands/ReplayCommands.hpp"

#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tickwire/protocol/Sandbox.hpp>

#include "cli/commands/Findings.hpp"
#include "cli/commands/Progress.hpp"

namespace tickwire {
namespace {

namespace fs = std::filesystem;

Json toJson(const Divergence& divergence, const char* oldKey, const char* newKey) {
  Json fields = Json::array();
  for (const FieldDifference& each : divergence.fields) {
    Json& field = fields.emplace_back(
        Json{{"field", each.field}, {oldKey, each.recorded}, {newKey, each.now}});
    if (each.sprite) field.update({{"sprite", *each.sprite}, {"groups", each.groups}});
    if (!each.writers.empty()) field["writers"] = each.writers;
  }
  return {{"from_tick", divergence.from.count},
          {"to_tick", divergence.to.count},
          {"field_count", divergence.fieldCount},
          {"fields", fields}};
}

Json toJson(const Verification& report) {
  Json json{{"ok", report.ok()}, {"verdict", nameOf(report.verdict)}, {"ticks", report.ticks}};
  json["hash"] = report.hash ? Json(toString(*report.hash)) : Json();
  if (!report.game.empty()) json["game"] = report.game;
  if (report.divergence) json["divergence"] = toJson(*report.divergence, "recorded", "now");
  if (report.damage) json["damage"] = toJson(*report.damage);
  if (report.failedTick) json["failed_tick"] = report.failedTick->count;
  if (!report.cause.empty()) json["error"] = report.cause;
  json["notes"] = report.notes;
  return json;
}

Json toJson(const ReplayUpdate& update) {
  Json results = Json::array();
  for (const auto& [tick, recorded, now] : update.results) {
    results.push_back({{"tick", tick.count}, {"recorded", recorded}, {"now", now}});
  }
  Json json{{"updated", update.isChanged}, {"changed_results", results}};
  if (update.original) json["original"] = update.original->string();
  return json;
}

/// Does work that runs a game in a child process, so that new rules may crash or hang.
Finding findSafely(const std::string& label, double hangSeconds,
                   const std::function<Finding(const Watch&)>& find) {
  Progress progress{label};
  Sandbox sandbox;
  sandbox.hangLimit = Seconds{hangSeconds};
  return Finding::unpack(sandbox.ask(
      [&](const Watch& watch) {
        const Finding finding = find(watch);
        progress.wipe();
        return finding.packed();
      },
      [&](double part) { progress.show(part); }));
}

std::string signOf(const Verification& report) {
  if (!report.divergence) return report.failedTick ? report.cause : "";
  if (report.divergence->fields.empty()) return "first differs in a hash";
  const FieldDifference& first = report.divergence->fields.front();
  std::string sign = fmt::format(
      "first differs in {}{}", first.groups.empty() ? "" : first.groups.front() + " ", first.field);
  if (!first.writers.empty())
    sign += fmt::format(", written by {}", fmt::join(first.writers, ", "));
  return sign;
}

Finding findingOf(const Verification& report) {
  const Exit fault = report.verdict == Verdict::unreadable ? Exit::badInput : Exit::failed;
  return {report.ok() ? Exit::fine : fault, report.text(), toJson(report), report.verdict,
          signOf(report)};
}

/// Which matches a change altered, grouped by the first sign of it.
class Tally {
 public:
  void add(const fs::path& file, const Finding& finding) {
    ++counts_[finding.verdict];
    ++total_;
    if (!finding.sign.empty()) alike_[finding.sign].push_back(shown(file));
  }

  std::string text() const {
    std::vector<std::string> counts;
    counts.reserve(counts_.size());
    for (const auto& [verdict, count] : counts_)
      counts.push_back(fmt::format("{} {}", count, nameOf(verdict)));
    std::string text = fmt::format("{} {}: {}", total_, total_ == 1 ? "replay" : "replays",
                                   fmt::join(counts, ", "));
    for (const auto& [sign, files] : alike_) {
      text += fmt::format("\n  {} ({}):\n    {}", sign, files.size(), fmt::join(files, "\n    "));
    }
    return text;
  }

  Json json() const {
    Json counts = Json::object();
    for (const auto& [verdict, count] : counts_) counts[std::string{nameOf(verdict)}] = count;
    return {{"verdicts", counts}};
  }

 private:
  std::size_t total_ = 0;
  std::map<Verdict, std::size_t> counts_;
  std::map<std::string, std::vector<std::string>> alike_;
};

}  // namespace

Exit execute(const VerifyCommand& command, Games games) {
  FileReports reports{command.paths, command.json};
  const auto verify = [&](const fs::path& file, const std::string& label) {
    try {
      return findSafely(label, command.hangSeconds, [&](const Watch& watch) {
        return findingOf(verifyReplay(file, games, {command.ignore, watch}));
      });
    } catch (const Error& error) {
      return findingOf({.verdict = Verdict::unreadable, .cause = error.what()});
    }
  };
  Tally tally;
  for (std::size_t index = 0; const Finding& finding : findEach(reports, command.jobs, verify)) {
    tally.add(reports.files()[index++], finding);
  }
  return reports.finish(tally.text(), tally.json());
}

Exit execute(const DiffCommand& command, Games games) {
  const Finding finding = findSafely("diff", command.hangSeconds, [&](const Watch& watch) {
    ReplayReader first{command.first};
    ReplayReader second{command.second};
    const ReplayDiff diff = diffReplays(first, second, games, {command.ignore, watch});
    Json json{{"same", diff.same()}, {"differences", diff.differences}, {"notes", diff.notes}};
    if (diff.divergence) json["divergence"] = toJson(*diff.divergence, "first", "second");
    return Finding{diff.same() ? Exit::fine : Exit::failed, diff.text(), json};
  });
  if (command.json) {
    printJson(finding.details);
  } else {
    fmt::print("{} and {}: {}\n", shown(command.first), shown(command.second), finding.text);
  }
  return finding.outcome;
}

Exit execute(const UpdateCommand& command, Games games) {
  FileReports reports{command.paths, command.json};
  const auto update = [&](const fs::path& file, const std::string& label) {
    try {
      return findSafely(label, command.hangSeconds, [&](const Watch& watch) {
        try {
          const ReplayUpdate done = command.detail
                                        ? convertReplay(file, games, *command.detail, watch)
                                        : updateReplay(file, games, watch);
          return Finding{Exit::fine, done.text(), toJson(done)};
        } catch (const UnreadableReplay& error) {
          return Finding::error(Exit::badInput, error.cause);
        }
      });
    } catch (const Error& error) {
      return Finding::error(Exit::failed, fmt::format("left as it was: {}", error.what()));
    }
  };
  std::size_t updated = 0;
  std::size_t otherResults = 0;
  for (const Finding& finding : findEach(reports, command.jobs, update)) {
    if (finding.details.value("updated", false)) ++updated;
    if (!finding.details.value("changed_results", Json{}).empty()) ++otherResults;
  }
  std::string summary = fmt::format("{} of {} updated", updated, reports.files().size());
  if (otherResults > 0) summary += fmt::format(", {} with another result", otherResults);
  return reports.finish(summary, {{"updated", updated}});
}

}  // namespace tickwire
