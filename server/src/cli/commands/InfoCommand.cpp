#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands/FileReports.hpp"
#include "cli/commands/ReplayCommands.hpp"

namespace tickwire {
namespace {

namespace fs = std::filesystem;

/// The first few who took a seat.
std::vector<std::string> playersOf(ReplayReader& replay) {
  constexpr std::size_t most = 2 * maxSeats;
  std::vector<std::string> names;
  std::set<std::pair<Seat, std::string>> seen;
  for (Tick tick = replay.firstTick() + 1; tick <= replay.lastTick(); ++tick) {
    for (const auto& [seat, occupant, name] : replay.inputsOf(tick).seatChanges) {
      if (names.size() == most) return names;
      if (occupant != Occupant::nobody && seen.emplace(seat, name).second) names.push_back(name);
    }
  }
  return names;
}

void describe(const fs::path& file, FileReports& reports) {
  ReplayReader replay{file};
  const ReplayHeader& header = replay.header();
  const std::int64_t ticks = replay.lastTick() - replay.firstTick();
  const std::int64_t seconds = ticks / header.stage.tickRate;
  const std::vector<std::string> players = playersOf(replay);
  const auto& [result, failure] = replay.ending();

  Json json{{"format", header.format},
            {"engine_version", header.engineVersion},
            {"game", header.game},
            {"rules_version", header.rulesVersion},
            {"seed", header.seed},
            {"settings", header.settings},
            {"detail", nameOf(header.detail)},
            {"ticks", ticks},
            {"first_tick", replay.firstTick().count},
            {"last_tick", replay.lastTick().count},
            {"tick_rate", header.stage.tickRate},
            {"bytes", fs::file_size(file)},
            {"players", players}};
  std::string text = fmt::format("{}, rules version {}, engine version {}", header.game,
                                 header.rulesVersion, header.engineVersion);
  const auto line = [&](std::string_view name, const std::string& value) {
    if (!value.empty()) text += fmt::format("\n  {:<9} {}", name, value);
  };
  line("file", fmt::format("{} bytes, format {}, {} detail", fs::file_size(file), header.format,
                           nameOf(header.detail)));
  line("ticks",
       fmt::format("{} to {}: {}:{:02} at {} a second", replay.firstTick().count,
                   replay.lastTick().count, seconds / 60, seconds % 60, header.stage.tickRate));
  if (const auto lastFull = replay.lastFullTick(); lastFull && header.detail == Detail::inputs) {
    line("detail", fmt::format("full up to tick {}", lastFull->count));
    json["last_full_tick"] = lastFull->count;
  }
  line("seed", std::to_string(static_cast<std::uint64_t>(header.seed)));
  line("settings", fmt::format("{}", fmt::join(header.settings, " ")));
  line("players", fmt::format("{:?}", fmt::join(players, ", ")));
  line("state", fmt::format("{} bytes, {} for each sprite, and {} types of component",
                            header.schema.globals.words * sizeof(Word),
                            header.schema.parts[Table::sprites].words * sizeof(Word),
                            header.schema.parts.size() - Table::firstComponent));
  line("result", result);
  if (!result.empty()) json["result"] = result;
  if (failure) {
    line("failure", fmt::format("at tick {}: {}", replay.lastTick().count + 1, failure->cause));
    json["failure"] = failure->cause;
  }
  if (replay.damage()) {
    line("damage", replay.damage()->text());
    json["damage"] = toJson(*replay.damage());
  }
  reports.add(file, replay.damage() ? Exit::failed : Exit::fine, text, json);
}

}  // namespace

Exit execute(const InfoCommand& command, Games /*games*/) {
  FileReports reports{command.paths, command.json};
  for (const fs::path& file : reports.files()) {
    try {
      describe(file, reports);
    } catch (const UnreadableReplay& error) {
      reports.addError(file, Exit::badInput, error.cause);
    } catch (const Error& error) {
      reports.addError(file, Exit::badInput, error.what());
    }
  }
  return reports.finish();
}

}  // namespace tickwire
