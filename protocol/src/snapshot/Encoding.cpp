#include "snapshot/Encoding.hpp"

#include "snapshot/Turnover.hpp"

namespace tickwire::snapshot {
namespace {

/// Every item of a frame's slice, or none if they are too many.
std::vector<DrawItem> recordsOf(const ColumnsView& slice) {
  std::vector<DrawItem> records;
  for (std::size_t row = 0; row < slice.rows; ++row) {
    if (slice[Frame::audience][row] == 0) continue;
    if (records.size() == maxRecords) return {};
    Words<DrawItem> words;
    for (std::size_t column = 0; column < words.size(); ++column)
      words[column] = slice[column][row];
    records.push_back(fromWords<DrawItem>(words));
  }
  return records;
}

}  // namespace

void Encoding::code(SnapshotKind kind, const Held& target, const Held& newer, const Held& older) {
  records = std::vector<DrawItem>{};
  TableView words = target.version->words();
  // It grows to the longest body once, and each body then takes only what it needs.
  thread_local std::vector<std::uint8_t> scratch;
  scratch.clear();
  BitWriter out{scratch};
  TablePast past;
  if (newer) past = {newer.version->words()};
  if (older) {
    past.older = older.version->words();
    past.trend.slope = slopeOf(older.tick, newer.tick, target.tick);
  }
  if (kind == SnapshotKind::states) {
    writeWords(past, words, out);
    writeParts(past, words.parts, out);
  } else if (newer) {
    writeFrameWords(past, words, out);
  } else {
    records = recordsOf(words.columns);
    static constexpr std::array<Word, sliceRows> zeros{};
    if (!records.empty()) words.columns = {Frame::columnCount, words.columns.rows, zeros.data()};
    writeWords(past, words, out);
  }
  const Texts none;
  writeTexts(newer ? newer.version->texts() : none, target.version->texts(), out);
  out.finish();
  body = scratch;
}

std::size_t Encoding::parts() const {
  return (records.size() * sizeof(Words<DrawItem>) + body.size() - 1) / maxPieceBytes + 1;
}

std::span<const std::uint8_t> Encoding::bodyOf(std::size_t part) const {
  const std::size_t recordBytes = records.size() * sizeof(Words<DrawItem>);
  const std::size_t begin = part == 0 ? 0 : part * maxPieceBytes - recordBytes;
  const std::size_t end = std::min((part + 1) * maxPieceBytes - recordBytes, body.size());
  return std::span{body}.subspan(begin, end - begin);
}

}  // namespace tickwire::snapshot
