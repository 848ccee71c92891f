#include <algorithm>

#include "snapshot/History.hpp"
#include "snapshot/Viewpoint.hpp"

namespace tickwire {

struct SnapshotFeed::Histories {
  /// Without a viewpoint, it is everyone's.
  struct Entry {
    std::shared_ptr<snapshot::History> history;
    std::optional<snapshot::Viewpoint> viewpoint;
  };

  SnapshotKind kind;
  Interest interest;
  std::map<Audience, Entry> entries;
};

SnapshotFeed::SnapshotFeed(SnapshotKind kind, Interest interest)
    : histories_(std::make_shared<Histories>(Histories{kind, interest, {}})) {}

std::shared_ptr<snapshot::History> SnapshotFeed::historyFor(Audience audience) const {
  const bool isOwn = histories_->interest == Interest::inSight;
  Histories::Entry& entry = histories_->entries[isOwn ? audience : Audience::everyone];
  if (!entry.history) {
    entry.history = std::make_shared<snapshot::History>(histories_->kind);
    if (isOwn) entry.viewpoint.emplace(audience);
  }
  return entry.history;
}

void SnapshotFeed::publish(const Table& table) const {
  std::erase_if(histories_->entries,
                [](const auto& each) { return !each.second.history->hasSenders(); });
  for (auto& [audience, entry] : histories_->entries) {
    entry.history->publish(entry.viewpoint ? entry.viewpoint->see(table).table : table);
  }
}

bool SnapshotFeed::hasSenders() const {
  return std::ranges::any_of(histories_->entries,
                             [](const auto& each) { return each.second.history->hasSenders(); });
}

std::size_t SnapshotFeed::historyBytes() const {
  std::size_t total = 0;
  for (const auto& [audience, entry] : histories_->entries) total += entry.history->bytes();
  return total;
}

}  // namespace tickwire
