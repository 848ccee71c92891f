#pragma once

#include <tickwire/protocol/TableDelta.hpp>

#include "codec/ColumnCodec.hpp"
#include "codec/TableView.hpp"

// The sections of a table's delta. Slices keep their texts and ticks apart from their words.
namespace tickwire::snapshot {

/// How many ticks `later` comes after `earlier`. It holds any distance between two ticks.
constexpr std::uint64_t ticksBetween(Tick earlier, Tick later) {
  return static_cast<std::uint64_t>(later.count) - static_cast<std::uint64_t>(earlier.count);
}

/// Flat unless the ticks rise.
Slope slopeOf(Tick older, Tick newer, Tick target);

/// A missing `newer` is empty, and a missing `older` is `newer`.
struct TablePast {
  TableView newer{};
  TableView older = newer;
  /// Its masks are for the columns, and need them to be one block.
  Trend trend{};
};

/// For a table of `tick`, from baselines that hold their own ticks.
TablePast pastOf(Baselines baselines, Tick tick);

/// What a reader accepts.
struct TableLimits {
  std::size_t rows = maxSprites;
  std::size_t columns = maxTableColumns;
};

/// Throws if the table's shape is past a limit. Its texts need a look only when they change.
void requireCodable(const Table& table);
void requireCodable(std::string_view text);

/// The shape, the globals and the columns.
void writeWords(const TablePast& past, const TableView& table, BitWriter& out);
void readWords(const TablePast& past, TableLimits limits, Table& table, BitReader& in);

void writeParts(const TablePast& past, PartsView parts, BitWriter& out);
void readParts(const TablePast& past, std::size_t mostWords, std::vector<Columns>& parts,
               BitReader& in);

void writeTexts(const Texts& before, const Texts& texts, BitWriter& out);
void readTexts(const Table* newer, Texts& texts, BitReader& in);

}  // namespace tickwire::snapshot
