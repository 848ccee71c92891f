#include "snapshot/History.hpp"
#include "snapshot/Viewpoint.hpp"

namespace tickwire {

/// A history lasts for as long as it has senders.
struct SnapshotFeed::Histories {
  struct Own {
    Own(SnapshotKind kind, Audience audience) : history(kind), viewpoint(audience) {}

    snapshot::History history;
    snapshot::Viewpoint viewpoint;
    std::size_t senders = 0;
  };

  SnapshotKind kind;
  Interest interest;
  /// For Interest::inSight.
  std::map<Audience, Own> own{};
  std::size_t commonSenders = 0;
  std::optional<snapshot::History> common{};
};

SnapshotFeed::SnapshotFeed(SnapshotKind kind, Interest interest)
    : histories_(std::make_shared<Histories>(Histories{kind, interest})) {}

std::shared_ptr<snapshot::History> SnapshotFeed::historyFor(Audience audience) const {
  Histories& all = *histories_;
  if (all.interest == Interest::everything) {
    if (all.commonSenders++ == 0) all.common.emplace(all.kind);
    return {&*all.common, [feed = histories_](snapshot::History* /*left*/) {
              if (--feed->commonSenders == 0) feed->common.reset();
            }};
  }
  const auto own = all.own.try_emplace(audience, all.kind, audience).first;
  ++own->second.senders;
  return {&own->second.history, [feed = histories_, own](snapshot::History* /*left*/) {
            if (--own->second.senders == 0) feed->own.erase(own);
          }};
}

void SnapshotFeed::publish(const Table& table) const {
  if (histories_->common) histories_->common->publish(table);
  for (auto& [audience, own] : histories_->own) own.history.publish(own.viewpoint.see(table).table);
}

bool SnapshotFeed::hasSenders() const {
  return histories_->commonSenders > 0 || !histories_->own.empty();
}

std::size_t SnapshotFeed::historyBytes() const {
  std::size_t total = histories_->common ? histories_->common->bytes() : 0;
  for (const auto& [audience, own] : histories_->own) total += own.history.bytes();
  return total;
}

}  // namespace tickwire
