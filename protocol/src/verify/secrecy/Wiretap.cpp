#include "verify/secrecy/Wiretap.hpp"

#include <bit>

#include "channel/OwnSender.hpp"

namespace tickwire::secrecy {

Heard tapRoom(Match& match, Audience viewer, std::size_t moments,
              const std::function<void(std::size_t)>& pose) {
  const SnapshotFeed frames{SnapshotKind::frames};
  SnapshotSender sender{frames, viewer};
  // A viewer of the seat that does not predict, so that no tick's frame is left out.
  const SnapshotSender unthinned{frames, viewer};
  std::optional<OwnSender> own;
  if (match.engine().predictionPlan().isOn && viewer != Audience::spectators) {
    const int seat = std::countr_zero(static_cast<std::uint32_t>(viewer));
    own.emplace(match.engine(), frames, Seat{static_cast<std::uint32_t>(seat)});
  }
  Heard heard;
  for (std::size_t moment = 0; moment < moments; ++moment) {
    pose(moment);
    frames.publish(match.draw(), match.world());
    for (Snapshot snapshot;
         sender.pending() && sender.write(heard.size(), Snapshot::fullBudget, snapshot);) {
      sender.acked(heard.size());
      heard.push_back(snapshot);
    }
    if (!own) continue;
    own->publish(match.world(), match.world().save(), {});
    for (Snapshot table; own->pending(match.tick());) {
      own->write(heard.size(), Snapshot::fullBudget, table.slices);
      own->acked(heard.size());
      heard.push_back(table);
    }
  }
  return heard;
}

}  // namespace tickwire::secrecy
