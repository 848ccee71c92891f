#include <algorithm>
#include <map>

#include "snapshot/Piece.hpp"
#include "snapshot/Turnover.hpp"

namespace tickwire {
namespace {

using snapshot::damaged;
using snapshot::PieceHeader;

/// No sender asks a receiver to hold this much.
constexpr std::size_t mostHeldBytes(SnapshotKind kind) {
  return std::size_t{kind == SnapshotKind::frames ? 1024U : 128U} << 20;
}

constexpr std::size_t mostStateColumns = 4096;

/// A version of a slice: its parts until all are in, and then its table.
struct Entry {
  bool keep = false;
  std::size_t bytes = 0;
  std::map<std::size_t, std::vector<std::uint8_t>> parts{};
  std::vector<DrawItem> records{};
  std::shared_ptr<Table> table{};
};

struct SliceState {
  std::map<Tick, Entry> entries{};
  Tick floor{};
  std::shared_ptr<const Table> newest{};
  std::size_t newestBytes = 0;
  std::size_t bytes = 0;

  const Table* find(std::optional<Tick> tick) const {
    const auto found = tick ? entries.find(*tick) : entries.end();
    return found == entries.end() ? nullptr : found->second.table.get();
  }
};

void requireSlice(const Table& table, std::size_t slice, SnapshotKind kind) {
  const Columns& columns = table.columns;
  if (slice > 0 && !(table.globals.empty() && table.parts.empty())) {
    damaged("only the first slice has globals and parts");
  }
  if (kind == SnapshotKind::frames) {
    if (columns.width() != Frame::columnCount) damaged("it is not a frame");
    if (table.texts.size() > sliceRows) damaged("a slice has more texts than rows");
    return;
  }
  const std::size_t rowsBefore = columns.rows() == 0 ? 0 : slice * sliceRows;
  if (table.bytes() + rowsBefore * columns.width() * sizeof(Word) > maxSnapshotStateBytes ||
      table.texts.size() > maxSnapshotStateTexts) {
    damaged("the state is too large");
  }
}

void applyRecords(std::span<const DrawItem> records, std::size_t slice, Columns& columns) {
  for (const DrawItem& item : records) {
    const std::size_t row = item.id.index % sliceRows;
    if (item.id.index / sliceRows != slice || row >= columns.rows()) {
      damaged("a new sprite is outside its slice");
    }
    columns.write(item, row);
  }
}

}  // namespace

class SnapshotReceiver::Impl {
 public:
  explicit Impl(SnapshotKind kind) : kind_(kind) {}

  std::span<const Slice> receive(const Snapshot& snapshot) {
    completed_.clear();
    completedBytes_ = 0;
    std::span bytes{snapshot.slices};
    std::span records{snapshot.sprites};
    if (snapshot.tick < Tick{}) damaged("a tick is before the first");
    while (!bytes.empty()) {
      const auto header = PieceHeader::read(snapshot.tick, bytes);
      if (header.records > records.size()) damaged("a new sprite's record is missing");
      if (header.due == 0) {
        count(header, 0);
      } else {
        take(header, bytes.first(header.bodyBytes), records.first(header.records));
      }
      bytes = bytes.subspan(header.bodyBytes);
      records = records.subspan(header.records);
    }
    return completed_;
  }

  Tick tick() const { return tick_; }
  bool isWhole() const { return whole_ && !slices_.empty() && slices_.front().newest; }

  Table table() const {
    Table whole = kind_ == SnapshotKind::frames ? Frame{}.table : Table{};
    if (!slices_.empty() && slices_.front().newest) whole = *slices_.front().newest;
    whole.tick = tick_;
    for (std::size_t index = 1; index < slices_.size(); ++index) {
      const Table* slice = slices_[index].newest.get();
      if (slice == nullptr || slice->columns.rows() == 0) continue;
      if (slice->columns.width() != whole.columns.width()) continue;
      whole.columns.resize(index * sliceRows + slice->columns.rows());
      for (std::size_t column = 0; column < whole.columns.width(); ++column) {
        std::ranges::copy(slice->columns[column], &whole.columns[column][index * sliceRows]);
      }
      whole.texts.takeAll(slice->texts);
    }
    return whole;
  }

 private:
  void take(const PieceHeader& header, std::span<const std::uint8_t> body,
            std::span<const DrawItem> records) {
    if (header.slice >= slices_.size()) slices_.resize(header.slice + 1);
    SliceState& slice = slices_[header.slice];
    slice.floor = std::max(slice.floor, header.floor);
    while (!slice.entries.empty() && slice.entries.begin()->first < slice.floor) {
      std::shared_ptr<Table>& table = slice.entries.begin()->second.table;
      if (table.use_count() == 1) spare_ = std::move(table);
      slice.entries.erase(slice.entries.begin());
    }
    // A piece from before the floor is late, and its sender has given up on it.
    if (header.oldestNeeded() < slice.floor || slice.find(header.tick) != nullptr) return;
    if (header.parts == 1) {
      decode(header, body, records, slice);
    } else {
      gather(header, body, records, slice);
    }
    bound(slice);
  }

  void gather(const PieceHeader& header, std::span<const std::uint8_t> body,
              std::span<const DrawItem> records, SliceState& slice) {
    Entry& entry = slice.entries[header.tick];
    entry.keep = header.keep;
    if (!entry.parts.try_emplace(header.part, body.begin(), body.end()).second) return;
    entry.bytes += snapshot::maxPieceBytes;
    if (header.part == 0) entry.records.assign(records.begin(), records.end());
    if (entry.parts.size() < header.parts) return;
    const Entry gathered = std::move(slice.entries.extract(header.tick).mapped());
    std::vector<std::uint8_t> joined;
    for (const auto& [part, bytes] : gathered.parts) {
      joined.insert(joined.end(), bytes.begin(), bytes.end());
    }
    decode(header, joined, gathered.records, slice);
  }

  void decode(const PieceHeader& header, std::span<const std::uint8_t> body,
              std::span<const DrawItem> records, SliceState& slice) {
    const Baselines baselines{slice.find(header.newer), slice.find(header.older)};
    if ((header.newer && baselines.newer == nullptr) ||
        (header.older && baselines.older == nullptr)) {
      damaged("it builds on a snapshot that never arrived");
    }
    auto table = spare_ ? std::move(spare_) : std::make_shared<Table>();
    table->tick = header.tick;
    const auto past = snapshot::pastOf(baselines, header.tick);
    const bool isFrame = kind_ == SnapshotKind::frames;
    snapshot::BitReader in{body};
    if (isFrame && header.newer) {
      readFrameWords(past, *table, in);
    } else {
      readWords(past, {sliceRows, isFrame ? Frame::columnCount : mostStateColumns}, *table, in);
    }
    if (!isFrame) readParts(past, maxSnapshotStateBytes / sizeof(Word), table->parts, in);
    readTexts(baselines.newer, table->texts, in);
    if (!isFrame && !records.empty()) damaged("a state has records");
    requireSlice(*table, header.slice, kind_);
    applyRecords(records, header.slice, table->columns);

    const std::size_t bytes = snapshot::footprint(*table);
    if (header.keep) slice.entries[header.tick] = {.keep = true, .bytes = bytes, .table = table};
    if (!slice.newest || slice.newest->tick < header.tick) {
      slice.newest = table;
      slice.newestBytes = bytes;
      count(header, 1);
    }
    completedBytes_ += bytes;
    completed_.push_back({header.slice, std::move(table)});
  }

  /// A tick is whole once as many slices have arrived for it as were due.
  void count(const PieceHeader& header, std::size_t slices) {
    if (header.tick < tick_) return;
    if (header.tick > tick_) arrived_ = 0;
    tick_ = header.tick;
    arrived_ += slices;
    whole_ = arrived_ == header.due;
  }

  /// Drops what no sender can still need, and refuses to hold more than any sender asks.
  void bound(SliceState& slice) {
    constexpr std::size_t mostPassing = 4;
    std::size_t kept = 0;
    std::size_t passing = 0;
    heldBytes_ -= slice.bytes;
    slice.bytes = slice.newestBytes;
    for (auto entry = slice.entries.end(); entry != slice.entries.begin();) {
      --entry;
      if (entry->second.keep ? ++kept > snapshot::maxKept : ++passing > mostPassing) {
        entry = slice.entries.erase(entry);
      } else {
        slice.bytes += entry->second.bytes;
      }
    }
    heldBytes_ += slice.bytes;
    if (heldBytes_ + completedBytes_ <= mostHeldBytes(kind_)) return;
    *this = Impl{kind_};
    damaged("it takes too much memory");
  }

  SnapshotKind kind_;
  std::vector<SliceState> slices_;
  std::size_t heldBytes_ = 0;
  /// A baseline that is needed no more. The next version takes its storage.
  std::shared_ptr<Table> spare_;
  std::vector<Slice> completed_;
  std::size_t completedBytes_ = 0;
  Tick tick_{};
  std::size_t arrived_ = 0;
  bool whole_ = false;
};

SnapshotReceiver::SnapshotReceiver(SnapshotKind kind) : impl_(std::make_unique<Impl>(kind)) {}
SnapshotReceiver::SnapshotReceiver(SnapshotReceiver&&) noexcept = default;
SnapshotReceiver& SnapshotReceiver::operator=(SnapshotReceiver&&) noexcept = default;
SnapshotReceiver::~SnapshotReceiver() = default;

std::span<const Slice> SnapshotReceiver::receive(const Snapshot& snapshot) {
  return impl_->receive(snapshot);
}

Tick SnapshotReceiver::tick() const { return impl_->tick(); }
bool SnapshotReceiver::isWhole() const { return impl_->isWhole(); }
Table SnapshotReceiver::table() const { return impl_->table(); }

}  // namespace tickwire
