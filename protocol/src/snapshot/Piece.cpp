#include "snapshot/Piece.hpp"

namespace tickwire::snapshot {
namespace {

// The orders of the numbers, chosen for their usual sizes.
constexpr unsigned ageOrder = 2;
constexpr unsigned bodyOrder = 4;

/// Reads how long before `later` a tick is, and gives that tick. Ticks start at 0.
Tick readBefore(Tick later, BitReader& in, unsigned order = 0) {
  if (later < Tick{}) damaged("a tick is before the first");
  return later - static_cast<std::int64_t>(in.number(ticksBetween(Tick{}, later), order));
}

}  // namespace

void PieceHeader::write(Tick now, std::vector<std::uint8_t>& out) const {
  BitWriter writer{out};
  writer.number(due);
  if (due != 0) {
    writer.number(slice);
    writer.number(ticksBetween(tick, now));
    writer.flag(newer.has_value());
    if (newer) {
      writer.number(ticksBetween(*newer, tick - 1), ageOrder);
      writer.flag(older.has_value());
      if (older) writer.number(ticksBetween(*older, *newer - 1));
    }
    writer.number(ticksBetween(floor, oldestNeeded()), ageOrder);
    writer.flag(keep);
    writer.number(parts - 1);
    if (parts > 1) writer.number(part);
    if (part == 0) writer.number(records);
    writer.number(bodyBytes, bodyOrder);
  }
  writer.finish();
}

PieceHeader PieceHeader::read(Tick now, std::span<const std::uint8_t>& bytes) {
  BitReader in{bytes};
  PieceHeader header{.due = in.number(maxSlices), .tick = now};
  if (header.due != 0) {
    header.slice = in.number(maxSlices - 1);
    header.tick = readBefore(now, in);
    if (in.flag()) {
      header.newer = readBefore(header.tick - 1, in, ageOrder);
      if (in.flag()) header.older = readBefore(*header.newer - 1, in);
    }
    header.floor = readBefore(header.oldestNeeded(), in, ageOrder);
    header.keep = in.flag();
    header.parts = in.number(maxParts - 1) + 1;
    if (header.parts > 1) header.part = in.number(header.parts - 1);
    if (header.part == 0) header.records = in.number(maxRecords);
    header.bodyBytes = in.number(maxPieceBytes, bodyOrder);
  }
  bytes = in.rest();
  if (header.bodyBytes > bytes.size()) damaged("it ends too soon");
  return header;
}

std::size_t footprint(const Table& table) {
  std::size_t bytes = sizeof table + table.bytes();
  for (const auto& entry : table.texts) bytes += 4 * sizeof entry + entry.second.size();
  return bytes;
}

}  // namespace tickwire::snapshot
