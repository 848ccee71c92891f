#include "snapshot/Version.hpp"

#include <array>
#include <limits>

#include <tickwire/sim/detail/Vectorised.hpp>

namespace tickwire::snapshot {
namespace {

constexpr std::array axes{Frame::x, Frame::y};

void roundToSixteenths(std::span<const Word> exact, Word* rounded) {
  constexpr Word step = Fixed::rawOne / 16;
  constexpr Word highest = std::numeric_limits<Word>::max() - step / 2;
  detail::vectorised([&] {
    for (const Word word : exact) *rounded++ = (std::min(word, highest) + step / 2) & -step;
  });
}

const Word* exactAxis(const Version& version, std::size_t axis) {
  return (version.exact ? (*version.exact)[axis] : version.words.columns[axes[axis]]).data();
}

/// A sprite has its record once. If that is lost, the columns of later ticks make up for it.
std::vector<std::size_t> recordRows(const Held& target, const Held& newer) {
  const Version& version = *target.version;
  std::vector<std::size_t> rows;
  if (!newer) {
    const auto audiences = version.words.columns[Frame::audience];
    for (std::size_t row = 0; row < audiences.size() && rows.size() <= maxRecords; ++row) {
      if (audiences[row] != 0) rows.push_back(row);
    }
  } else if (version.words.tick == target.tick) {
    rows = version.born;
  }
  if (rows.size() > maxRecords) rows.clear();
  return rows;
}

const Table* wordsOf(const Held& held) { return held ? &held.version->words : nullptr; }

}  // namespace

std::size_t Version::bytes() const {
  return footprint(words) + (exact ? exact->width() * exact->rows() * sizeof(Word) : 0);
}

Version Version::rounded() const {
  Version copy = *this;
  copy.exact.emplace(axes.size(), words.columns.rows());
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const auto original = words.columns[axes[axis]];
    std::copy_n(original.data(), original.size(), (*copy.exact)[axis].data());
    roundToSixteenths(original, copy.words.columns[axes[axis]].data());
  }
  return copy;
}

Encoding::Encoding(SnapshotKind kind, const Held& target, const Held& newer, const Held& older) {
  const TablePast past{{wordsOf(newer), wordsOf(older)},
                       older ? slopeOf(older.tick, newer.tick, target.tick) : Slope{}};
  const Table& words = target.version->words;
  // The rows that have records are coded as unchanged, which costs least.
  std::optional<Table> rest;
  if (kind == SnapshotKind::frames) {
    for (const std::size_t row : recordRows(target, newer)) {
      if (!rest) rest = words;
      records.push_back(words.columns.read<DrawItem>(row));
      const Columns& before = past.newer.columns;
      rest->columns.write(
          row < before.rows() ? before.read<Words<DrawItem>>(row) : Words<DrawItem>{}, row);
    }
  }
  body.reserve(std::min(words.bytes(), maxPieceBytes));
  BitWriter out{body};
  writeWords(past, rest ? *rest : words, out);
  writeTexts(newer ? *newer.version->texts : past.newer.texts, *target.version->texts, out);
  out.finish();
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

PositionCosts::PositionCosts(const Held& target, const Held& newer, const Held& older) {
  const std::array versions{target.version.get(), newer.version.get(), older.version.get()};
  std::size_t rows = sliceRows;
  for (const Version* version : versions) rows = std::min(rows, version->words.columns.rows());
  const Slope slope = slopeOf(older.tick, newer.tick, target.tick);
  for (std::size_t axis = 0; axis < axes.size() && rows > 0; ++axis) {
    std::array<const Word*, 3> fine{};
    std::array<std::array<Word, sliceRows>, 3> coarse{};
    for (std::size_t i = 0; i < versions.size(); ++i) {
      fine[i] = exactAxis(*versions[i], axis);
      roundToSixteenths({fine[i], rows}, coarse[i].data());
    }
    exact += columnBits({fine[1], fine[2], slope}, {fine[0], rows});
    rounded += columnBits({coarse[1].data(), coarse[2].data(), slope}, {coarse[0].data(), rows});
  }
}

bool PositionCosts::favorRounding(bool roundingNow) const {
  constexpr std::size_t leastSaving = 256;
  return rounded + leastSaving + (roundingNow ? 0 : rounded / 2) < exact;
}

}  // namespace tickwire::snapshot
