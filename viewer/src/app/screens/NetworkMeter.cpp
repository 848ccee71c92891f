#include "app/screens/NetworkMeter.hpp"

#include <fmt/format.h>

namespace tickwire::viewer {
namespace {

constexpr Seconds period{1};

std::string inMilliseconds(Duration span) {
  return fmt::format("{:.0f} ms", 1000 * toSeconds(span));
}

std::string wordsFor(Predicted predicted) {
  switch (predicted) {
    case Predicted::wholeGame:
      return "The whole game";
    case Predicted::ownSprites:
      return "Your own sprites";
    case Predicted::nothing:
      break;
  }
  return "Nothing";
}

}  // namespace

void NetworkMeter::add(const ClientStats& stats, Seconds elapsed) {
  since_ += elapsed;
  if (since_ < period) return;
  const auto perSecond = [&](std::uint64_t ClientStats::* total) {
    return static_cast<double>(stats.*total - before_.*total) / since_.count();
  };
  const auto bandwidth = [&](std::uint64_t ClientStats::* bytes) {
    return fmt::format("{:.1f} KB/s", perSecond(bytes) / 1000);
  };
  const auto often = [&](std::uint64_t ClientStats::* total) {
    return fmt::format("{:.0f} a second", perSecond(total));
  };
  panel_ = {"Network",
            {{"Round trip", inMilliseconds(stats.roundTrip)},
             {"Loss, incoming", fmt::format("{:.0f}%", 100 * stats.incomingLoss)},
             {"Loss, outgoing", fmt::format("{:.0f}%", 100 * stats.loss)},
             {"Receiving", bandwidth(&ClientStats::bytesReceived)},
             {"Sending", bandwidth(&ClientStats::bytesSent)},
             {"Snapshots", often(&ClientStats::snapshots)},
             {"Predicting", wordsFor(stats.predicted)}}};
  if (stats.predicted != Predicted::nothing) {
    const double rollbacks = perSecond(&ClientStats::rollbacks);
    const double depth = rollbacks > 0 ? perSecond(&ClientStats::ticksRolledBack) / rollbacks : 0;
    panel_.lines.push_back({"Rollbacks", often(&ClientStats::rollbacks)});
    panel_.lines.push_back({"Rollback depth", fmt::format("{:.1f} ticks", depth)});
    panel_.lines.push_back({"Corrections", often(&ClientStats::corrections)});
  }
  if (stats.predicted != Predicted::wholeGame)
    panel_.lines.push_back({"Drawn behind by", inMilliseconds(stats.interpolationDelay)});
  before_ = stats;
  since_ = {};
}

}  // namespace tickwire::viewer
