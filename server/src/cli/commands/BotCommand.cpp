#include "cli/commands/BotCommand.hpp"

#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "cli/commands/Json.hpp"
#include "cli/load/BotGroup.hpp"
#include "os/Interruption.hpp"

namespace tickwire {
namespace {

using Phase = Client::Phase;

double toNumber(Fixed value) { return static_cast<double>(value.raw()) / Fixed{1}.raw(); }

Json toJson(const Frame& frame) {
  Json items = Json::array();
  for (const DrawItem& item : frame.items()) {
    items.push_back({{"index", item.id.index},
                     {"generation", item.id.generation},
                     {"x", toNumber(item.position.x)},
                     {"y", toNumber(item.position.y)},
                     {"width", toNumber(item.size.x)},
                     {"height", toNumber(item.size.y)},
                     {"angle", toNumber(item.angle)},
                     {"shape", nameOf(item.look.shape)},
                     {"color", fmt::format("#{:08x}", static_cast<std::uint32_t>(item.look.color))},
                     {"texture", item.look.texture},
                     {"text", frame.text(item.look.text)},
                     {"frame", item.look.frame},
                     {"screen", item.look.space == Space::screen},
                     {"layer", item.layer}});
  }
  Json json{{"tick", frame.table.tick.count}, {"sprites", std::move(items)}};
  if (const auto camera = frame.camera()) {
    json["camera"] = {toNumber(camera->min.x), toNumber(camera->min.y), toNumber(camera->max.x),
                      toNumber(camera->max.y)};
  }
  return json;
}

void printAscii(const Json& json) {
  fmt::print("{}\n", json.dump(-1, ' ', true, Json::error_handler_t::replace));
}

Json toJson(const std::optional<Percentiles>& spread) {
  if (!spread) return {};
  const auto rounded = [](double value) { return std::round(value * 100) / 100; };
  return {{"min", rounded(spread->min)}, {"p1", rounded(spread->p1)},
          {"p50", rounded(spread->p50)}, {"p90", rounded(spread->p90)},
          {"p99", rounded(spread->p99)}, {"max", rounded(spread->max)}};
}

Json toJson(const LoadReport& report, const std::optional<Result>& result) {
  return {{"connected", report.connected},
          {"snapshots", report.snapshots},
          {"last_tick", report.lastTick.count},
          {"result", result ? Json(result->summary) : Json()},
          {"seconds", report.seconds},
          {"snapshot_rate", toJson(report.snapshotRate)},
          {"round_trip_ms", toJson(report.roundTripMilliseconds)},
          {"late_percent", toJson(report.latePercent)},
          {"inputs",
           {{"on_time", report.inputs.onTime},
            {"late", report.inputs.late},
            {"unknown", report.inputs.unknown}}},
          {"bytes_per_second", std::lround(report.bytesPerSecond)},
          {"frame_rate", report.frameRate},
          {"cpu", report.cpu}};
}

void printTable(const LoadReport& report, std::size_t count) {
  fmt::print("{} of {} connected, {} snapshots, last tick {}\n", report.connected, count,
             report.snapshots, report.lastTick.count);
  fmt::print("{:<18}{:>8}{:>8}{:>8}{:>8}{:>8}{:>8}\n", fmt::format("over {:.1f} s", report.seconds),
             "min", "p1", "p50", "p90", "p99", "max");
  const auto row = [](std::string_view name, const std::optional<Percentiles>& spread) {
    if (!spread) return;
    fmt::print("{:<18}{:8.1f}{:8.1f}{:8.1f}{:8.1f}{:8.1f}{:8.1f}\n", name, spread->min, spread->p1,
               spread->p50, spread->p90, spread->p99, spread->max);
  };
  row("snapshots a second", report.snapshotRate);
  row("round trip, ms", report.roundTripMilliseconds);
  row("late inputs, %", report.latePercent);
  fmt::print("inputs: {} on time, {} late, {} unknown\n", report.inputs.onTime, report.inputs.late,
             report.inputs.unknown);
  fmt::print(
      "each bot got {:.0f} bytes and ran {:.1f} frames a second; all used {:.0f}% of a core\n",
      report.bytesPerSecond, report.frameRate, 100 * report.cpu);
}

void printReport(const BotCommand& command, const BotGroup& bots) {
  const LoadReport report = bots.report();
  if (command.json) {
    printAscii(toJson(report, bots.firstResult()));
  } else if (command.untilResult && bots.firstResult()) {
    fmt::print("{}\n", bots.firstResult()->summary);
  } else if (!command.dump && report.snapshots > 0) {
    printTable(report, command.count);
  }
  if (const auto trouble = bots.firstClient().predictionTrouble()) {
    fmt::print(stderr, "bot: {}\n", *trouble);
  }
  if (command.count > 1 && report.connected > 0 && report.seconds >= 1 &&
      report.frameRate < 0.95 * BotGroup::frameRate) {
    fmt::print(stderr,
               "bot: the bots ran only {:.0f} of their {} frames a second, so the figures are "
               "theirs more than the server's; run fewer in each process\n",
               report.frameRate, BotGroup::frameRate);
  }
}

Exit reportTrouble(const BotCommand& command, const BotGroup& bots, bool wasStopped) {
  for (const Phase phase : {Phase::closed, Phase::reconnecting, Phase::connecting}) {
    const Client* client = bots.find(phase);
    if (client == nullptr) continue;
    fmt::print(stderr,
               fmt::runtime(phase == Phase::closed
                                ? "bot: {}\n"
                                : "bot: still {} at the end: check that the server is running, "
                                  "UDP forwarding and firewalls\n"),
               client->status());
    return Exit::failed;
  }
  if (!command.untilResult || bots.firstResult()) return Exit::fine;
  fmt::print(stderr, "bot: no result came {}\n",
             wasStopped ? "before it was stopped" : "in time; allow more --seconds");
  return Exit::failed;
}

}  // namespace

Exit execute(const BotCommand& command, Games games) {
  if (command.count == 0) throw Error("--count is 0: choose 1 or more");
  if (command.seconds && !(*command.seconds > 0)) throw Error("--seconds must be above 0");
  BotGroup bots{command, games};
  catchInterruptions(OnRepeat::carryOn);
  std::optional<Tick> lastDumped;
  const auto isDone = [&] {
    return bots.isClosed() || (command.untilResult && bots.firstResult()) ||
           (command.seconds && bots.seconds() > *command.seconds);
  };
  while (!isInterrupted() && !isDone()) {
    bots.playFrame();
    const Frame* frame = command.dump ? bots.firstClient().frame() : nullptr;
    if (frame != nullptr && std::exchange(lastDumped, frame->table.tick) != frame->table.tick) {
      printAscii(toJson(*frame));
      flushOutput();
    }
  }
  printReport(command, bots);
  return reportTrouble(command, bots, isInterrupted());
}

}  // namespace tickwire
