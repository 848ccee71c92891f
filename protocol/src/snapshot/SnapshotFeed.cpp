#include <algorithm>
#include <utility>

#include <tickwire/sim/Components.hpp>
#include <tickwire/sim/Error.hpp>
#include <tickwire/sim/World.hpp>
#include <tickwire/sim/detail/Vectorised.hpp>

#include "snapshot/Census.hpp"
#include "snapshot/History.hpp"
#include "snapshot/Viewpoint.hpp"

namespace tickwire {
namespace {

/// Whether the world has a sprite or a sound that the frame does not show to everyone.
bool hidesAnything(const World& world, const Frame& frame) {
  const auto isPublic = [](Audience audience) { return audience == Audience::everyone; };
  const auto isHidden = [&](const detail::KeptSound& echo) {
    return echo.sound != SoundId::none && !isPublic(echo.audience);
  };
  if (std::ranges::any_of(world.echoes().slots(), isHidden)) return true;
  const detail::SpriteStore& store = world.store();
  const auto audiences =
      frame.table.columns[Frame::audience].first(std::min(store.rows(), frame.rows()));
  const std::uint32_t shown = detail::vectorised([=] {
    std::uint32_t count = 0;
    for (const Word each : audiences) count += isPublic(static_cast<Audience>(each)) ? 1U : 0U;
    return count;
  });
  return shown != store.mostMatches(detail::SpriteStore::exists);
}

/// The newest frame of a history, without its texts.
Frame newestOf(const snapshot::History& history) {
  Frame frame;
  for (std::size_t first = 0; const auto& slice : history.slices()) {
    const snapshot::ColumnsView& words = slice->words().columns;
    frame.table.columns.resize(first + words.rows);
    for (std::size_t column = 0; column < words.width; ++column) {
      std::copy_n(words[column], words.rows, frame.table.columns[column].subspan(first).begin());
    }
    first += sliceRows;
  }
  return frame;
}

}  // namespace

/// A history lasts for as long as it has senders. All audiences share one until a frame has shown
/// them different things.
struct SnapshotFeed::Histories {
  struct Stream {
    snapshot::History history;
    /// None while frames can go as they are.
    std::unique_ptr<snapshot::Viewpoint> viewpoint{};

    void publish(const Table& table, const snapshot::DrawnRows& drawn, Audience audience,
                 const detail::Owners* owners) {
      history.publish(viewpoint ? viewpoint->see(table, drawn, audience, owners).table : table);
    }
  };
  struct Watchers {
    std::size_t senders = 0;
    /// The common one, or their own.
    snapshot::History* history = nullptr;
    std::unique_ptr<Stream> own{};
    /// So many of the senders need only every `stride`th tick.
    std::size_t thinned = 0;
    int stride = 1;

    bool need(Tick tick) const { return thinned < senders || tick.count % stride == 0; }
  };

  Stream newStream() const {
    return {snapshot::History{kind}, conceals ? std::make_unique<snapshot::Viewpoint>() : nullptr};
  }

  void conceal() {
    if (std::exchange(conceals, true) || !common) return;
    common->viewpoint = std::make_unique<snapshot::Viewpoint>(
        newestOf(common->history), common->history.tick() ? census.nextGeneration() : 1);
  }

  void split() {
    isSplit = true;
    for (auto& [audience, each] : watchers) {
      each.own = std::make_unique<Stream>(Stream{
          common->history.branch(), std::make_unique<snapshot::Viewpoint>(*common->viewpoint)});
      each.history = &each.own->history;
    }
    common.reset();
  }

  void publish(const Table& table, const detail::Owners* owners) {
    const bool takesFrames = kind == SnapshotKind::frames;
    if (takesFrames && table.columns.width() != Frame::columnCount)
      throw Error("a feed of frames got a state");
    if (takesFrames && !isSplit && hasSecrets(table.columns[Frame::audience])) {
      conceal();
      split();
    }
    const auto needsIt = [&](const auto& each) { return each.second.need(table.tick); };
    if (!common && std::ranges::none_of(watchers, needsIt)) return;
    // One for all feeds stays in the cache.
    thread_local snapshot::DrawnRows drawn;
    if (takesFrames && conceals) drawn.find(table.columns);
    if (common) return common->publish(table, drawn, Audience::everyone, owners);
    for (auto& [audience, each] : watchers) {
      if (each.need(table.tick)) each.own->publish(table, drawn, audience, owners);
    }
  }

  SnapshotKind kind;
  // Neither ends, as rows and generations go on telling of what was hidden.
  bool conceals = false;
  bool isSplit = false;
  /// Of the last frame that went as it is.
  snapshot::Census census{};
  std::map<Audience, Watchers> watchers{};
  std::optional<Stream> common{};
};

SnapshotFeed::SnapshotFeed(SnapshotKind kind)
    : histories_(std::make_shared<Histories>(Histories{kind})) {}

std::shared_ptr<snapshot::History* const> SnapshotFeed::historyFor(Audience audience) const {
  Histories& all = *histories_;
  const auto [place, isNew] = all.watchers.try_emplace(audience);
  Histories::Watchers& watchers = place->second;
  if (isNew && all.isSplit) watchers.own = std::make_unique<Histories::Stream>(all.newStream());
  if (!all.isSplit && !all.common) all.common.emplace(all.newStream());
  watchers.history = all.isSplit ? &watchers.own->history : &all.common->history;
  ++watchers.senders;
  return {&watchers.history, [feed = histories_, left = place](auto* /*history*/) {
            if (--left->second.senders == 0) feed->watchers.erase(left);
            if (feed->watchers.empty()) feed->common.reset();
          }};
}

std::shared_ptr<void> SnapshotFeed::thinOut(Audience audience, int stride) const {
  Histories::Watchers& watchers = histories_->watchers.at(audience);
  watchers.stride = stride;
  ++watchers.thinned;
  return {&watchers, [](Histories::Watchers* left) { --left->thinned; }};
}

void SnapshotFeed::publish(const Frame& frame, const World& world) const {
  Histories& all = *histories_;
  const detail::Owners owners{world};
  const bool viewsDiffer = world.declares<CameraComponent>() || owners.areKept();
  if (!all.conceals &&
      (viewsDiffer || hidesAnything(world, frame) || all.census.hasMissedAny(world)))
    all.conceal();
  if (!all.conceals) all.census.take(world);
  // It spares a large world the search for secrets.
  if (viewsDiffer && !all.isSplit) all.split();
  all.publish(frame.table, owners.areKept() ? &owners : nullptr);
}

void SnapshotFeed::publish(const Table& table) const { histories_->publish(table, nullptr); }

void SnapshotFeed::listAliases(Audience audience, std::vector<detail::Alias>& aliases) const {
  const Histories::Watchers& watchers = histories_->watchers.at(audience);
  if (!watchers.own) throw Error("no frame of a game that predicts own sprites was published");
  watchers.own->viewpoint->listAliases(aliases);
}

bool SnapshotFeed::hasSenders() const { return !histories_->watchers.empty(); }

std::size_t SnapshotFeed::historyBytes() const {
  if (histories_->common) return histories_->common->history.bytes();
  std::size_t total = 0;
  for (const auto& [audience, each] : histories_->watchers) total += each.history->bytes();
  return total;
}

}  // namespace tickwire
