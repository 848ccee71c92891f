#include "snapshot/History.hpp"
#include "snapshot/Viewpoint.hpp"

namespace tickwire {

struct SnapshotFeed::Histories {
  /// Without a viewpoint, it is everyone's. It ends with its last sender.
  struct Entry {
    Audience audience;
    std::weak_ptr<snapshot::History> history;
    std::unique_ptr<snapshot::Viewpoint> viewpoint;
  };

  void dropUnwatched() {
    std::erase_if(entries, [](const Entry& entry) { return entry.history.expired(); });
  }

  SnapshotKind kind;
  Interest interest;
  std::vector<Entry> entries;
};

SnapshotFeed::SnapshotFeed(SnapshotKind kind, Interest interest)
    : histories_(std::make_shared<Histories>(Histories{kind, interest, {}})) {}

std::shared_ptr<snapshot::History> SnapshotFeed::historyFor(Audience audience) const {
  histories_->dropUnwatched();
  const bool isOwn = histories_->interest == Interest::inSight;
  for (const Histories::Entry& entry : histories_->entries) {
    if (!isOwn || entry.audience == audience) return entry.history.lock();
  }
  auto history = std::make_shared<snapshot::History>(histories_->kind);
  histories_->entries.push_back(
      {audience, history, isOwn ? std::make_unique<snapshot::Viewpoint>(audience) : nullptr});
  return history;
}

void SnapshotFeed::publish(const Table& table) const {
  histories_->dropUnwatched();
  for (const auto& [audience, history, viewpoint] : histories_->entries) {
    history.lock()->publish(viewpoint ? viewpoint->see(table).table : table);
  }
}

bool SnapshotFeed::hasSenders() const {
  histories_->dropUnwatched();
  return !histories_->entries.empty();
}

std::size_t SnapshotFeed::historyBytes() const {
  histories_->dropUnwatched();
  std::size_t total = 0;
  for (const Histories::Entry& entry : histories_->entries) total += entry.history.lock()->bytes();
  return total;
}

}  // namespace tickwire
