#include "verify/secrecy/Wiretap.hpp"

namespace tickwire::secrecy {

Heard tapRoom(Match& match, Audience viewer, std::size_t moments,
              const std::function<void(std::size_t)>& pose) {
  const SnapshotFeed frames{SnapshotKind::frames};
  SnapshotSender sender{frames, viewer};
  Heard heard;
  for (std::size_t moment = 0; moment < moments; ++moment) {
    pose(moment);
    frames.publish(match.draw(), match.world());
    for (Snapshot snapshot;
         sender.pending() && sender.write(heard.size(), Snapshot::fullBudget, snapshot);) {
      sender.acked(heard.size());
      heard.push_back(snapshot);
    }
  }
  return heard;
}

}  // namespace tickwire::secrecy
