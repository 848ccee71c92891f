#include "cli/load/BotGroup.hpp"

#include <algorithm>
#include <thread>

#include <fmt/format.h>
#include <sys/resource.h>

#include "udp/Hosts.hpp"
#include "udp/UdpSocket.hpp"

namespace tickwire {
namespace {

constexpr Duration frameTime = fromSeconds(1.0 / BotGroup::frameRate);
/// About one a millisecond. A prime, so that the turns do not fall in step with a server's rooms.
constexpr std::size_t mostTurnsInFrame = 17;
/// Half the handshakes that a server admits.
constexpr std::size_t startsInFrame = 500 / BotGroup::frameRate;

void allowSockets(std::size_t count) {
  constexpr rlim_t otherDescriptors = 32;
  const rlim_t needed = count + otherDescriptors;
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  if (limit.rlim_cur >= needed) return;
  limit.rlim_cur = needed;
  if (setrlimit(RLIMIT_NOFILE, &limit) == 0) return;
  throw Error(
      fmt::format("{} bots need {} descriptors and the hard limit is {}: raise it (ulimit -Hn), or "
                  "run fewer in "
                  "each process",
                  count, needed, limit.rlim_max));
}

double ratio(std::uint64_t count, double whole) {
  return whole > 0 ? static_cast<double>(count) / whole : 0;
}

}  // namespace

BotGroup::BotGroup(const BotCommand& command, Games games)
    : BotGroup(command, games, Invitation::parse(command.address)) {}

BotGroup::BotGroup(const BotCommand& command, Games games, const Invitation& invitation)
    : command_(command),
      games_(games),
      address_(invitation.address),
      servers_(resolve(address_.host, address_.port)),
      options_(command.client) {
  options_.follow(invitation);
  if (options_.name.empty()) options_.name = "Bot";
  options_.password = command.password.read();
  allowSockets(command.count);
  members_.reserve(command.count);
  addBot();
}

void BotGroup::addBot() {
  options_.decoding = members_.size() < command_.decode ? Decoding::world : Decoding::none;
  if (command_.dump && members_.empty()) options_.decoding = Decoding::frames;
  try {
    members_.push_back(
        {{UdpClient{address_, servers_, options_, games_, command_.link}, games_, command_.idle}});
  } catch (const std::system_error& error) {
    throw Error(fmt::format("cannot open a socket for bot {}: {}; run fewer on this machine",
                            members_.size() + 1, error.code().message()));
  }
  if (members_.size() < command_.count) return;
  start_ = Instant::clock::now();
  cpuAtStart_ = std::clock();
}

void BotGroup::playFrame() {
  if (start_) ++frames_;
  const std::size_t turns = std::min(command_.count, mostTurnsInFrame);
  for (std::size_t turn = 0; turn < turns; ++turn) {
    if (!start_ && turn % (mostTurnsInFrame / startsInFrame) == 0) addBot();
    std::this_thread::sleep_until(nextTurn_);
    const Instant now = Instant::clock::now();
    // A short delay is made up for, so that the frame rate holds.
    nextTurn_ = std::max(nextTurn_ + frameTime / static_cast<int>(turns), now - frameTime / 2);
    for (std::size_t index = turn; index < members_.size(); index += turns) {
      play(members_[index], now);
    }
  }
}

void BotGroup::play(Member& member, Instant now) {
  member.bot.poll();
  Client& client = member.bot.client();
  for (Result& result : client.takeResults()) {
    if (!firstResult_) firstResult_ = std::move(result);
  }
  const ClientStats stats = client.stats();
  if (!start_ || stats.snapshots == 0 || client.phase() != Client::Phase::joined) return;
  if (!member.baseline) member.baseline = {now, stats};
  roundTrips_.add(1000 * toSeconds(stats.roundTrip));
}

double BotGroup::seconds() const { return start_ ? toSeconds(Instant::clock::now() - *start_) : 0; }

bool BotGroup::isClosed() const {
  return std::ranges::all_of(members_, [](const Member& member) {
    return member.bot.client().phase() == Client::Phase::closed;
  });
}

const Client* BotGroup::find(Client::Phase phase) const {
  for (const Member& member : members_) {
    if (member.bot.client().phase() == phase) return &member.bot.client();
  }
  return nullptr;
}

LoadReport BotGroup::report() const {
  const Instant now = Instant::clock::now();
  LoadReport report{.seconds = seconds(), .roundTripMilliseconds = roundTrips_.percentiles()};
  Distribution snapshotRates;
  Distribution latePercents;
  std::uint64_t bytes = 0;
  double botSeconds = 0;
  for (const auto& [bot, baseline] : members_) {
    const ClientStats stats = bot.client().stats();
    if (bot.client().phase() == Client::Phase::joined) ++report.connected;
    report.snapshots += stats.snapshots;
    report.lastTick = std::max(report.lastTick, stats.lastTick);
    if (!baseline) continue;

    const ClientStats& before = baseline->stats;
    const double elapsed = toSeconds(now - baseline->time);
    snapshotRates.add(ratio(stats.snapshots - before.snapshots, elapsed));
    bytes += stats.bytesReceived - before.bytesReceived;
    botSeconds += elapsed;

    const std::uint64_t onTime = stats.inputs.onTime - before.inputs.onTime;
    const std::uint64_t late = stats.inputs.late - before.inputs.late;
    if (onTime + late > 0) latePercents.add(100 * ratio(late, static_cast<double>(onTime + late)));
    report.inputs.onTime += onTime;
    report.inputs.late += late;
    report.inputs.unknown += stats.inputs.unknown - before.inputs.unknown;
  }
  report.snapshotRate = snapshotRates.percentiles();
  report.latePercent = latePercents.percentiles();
  report.bytesPerSecond = ratio(bytes, botSeconds);
  report.frameRate = ratio(frames_, report.seconds);
  report.cpu = ratio(static_cast<std::uint64_t>(std::clock() - cpuAtStart_),
                     report.seconds * CLOCKS_PER_SEC);
  return report;
}

}  // namespace tickwire
