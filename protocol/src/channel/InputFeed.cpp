#include "channel/InputFeed.hpp"

#include <fmt/format.h>

#include "channel/Messages.hpp"
#include "codec/TableCodec.hpp"

namespace tickwire::feed {
namespace {

// A message's first byte. A FlatBuffer's is a multiple of four.
constexpr std::uint8_t feedMark = 0x01;
constexpr std::uint8_t digestMark = 0x02;
/// With a seat's index: its occupant changes, and not its input.
constexpr std::uint8_t occupantMark = 0x80;

constexpr std::int64_t longestSpan = (keptSeconds + 1) * Stage::maxTickRate;
static_assert(longestSpan < 1 << 14, "Header::mostBytes and Change::overhead count two bytes.");

void writeTicks(ByteWriter& writer, std::int64_t count) {
  writer.putVarying(static_cast<std::uint64_t>(count));
}

std::int64_t readTicks(ByteReader& reader, std::int64_t most) {
  return static_cast<std::int64_t>(reader.getVarying(static_cast<std::uint64_t>(most)));
}

ByteSpan readSized(ByteReader& reader, std::size_t most) {
  return reader.take(static_cast<std::size_t>(reader.getVarying(most)));
}

void requireWellFormed(bool holds) {
  if (!holds) throw Error("the feed of inputs is malformed");
}

}  // namespace

Digest digestOf(const Table& state) { return Digest{static_cast<std::uint32_t>(hashOf(state))}; }

void Header::write(ByteWriter& writer) const {
  writer.put(static_cast<std::uint8_t>(feedMark | (digest ? digestMark : 0)));
  writeTicks(writer, through.count);
  writeTicks(writer, through - from);
  writer.put(lateInputs);
  if (digest) writer.put(static_cast<std::uint32_t>(*digest));
}

std::optional<Header> Header::read(ByteReader& reader) {
  const auto marks = reader.get<std::uint8_t>();
  if ((marks & feedMark) == 0) return {};
  Header header{.through = Tick{readTicks(reader, wire::lastTick.count)}};
  header.from = header.through - readTicks(reader, std::min(longestSpan, header.through.count));
  header.lateInputs = reader.get<std::uint8_t>();
  if ((marks & digestMark) != 0) header.digest = Digest{reader.get<std::uint32_t>()};
  requireWellFormed(reader.ok());
  return header;
}

void Change::write(ByteWriter& writer, const Header& header) const {
  writeTicks(writer, header.through - tick);
  writer.putVarying(bytes.size()).put(bytes);
}

Change Change::read(ByteReader& reader, const Header& header) {
  const Tick tick = header.through - readTicks(reader, longestSpan);
  const ByteSpan bytes = readSized(reader, maxChangeBytes);
  requireWellFormed(reader.ok() && tick > header.from);
  return {tick, bytes};
}

ChangeCodec::ChangeCodec(const Stage& stage)
    : inputs_(stage.controls), last_{.inputs = std::vector<Input>(stage.seats)} {}

bool ChangeCodec::write(const TickInputs& applied, ByteWriter& writer) {
  bool fits = true;
  const auto makeRoom = [&](std::size_t bytes) {
    return fits = fits && writer.bytes().size() + bytes <= maxChangeBytes;
  };
  for (const auto& [seat, occupant, name] : applied.seatChanges) {
    if (!makeRoom(4 + name.size())) break;
    writer.put(static_cast<std::uint8_t>(seat.index | occupantMark));
    writer.put(static_cast<std::uint8_t>(occupant)).putVarying(name.size()).put(bytesOf(name));
  }
  changedSeats_ = 0;
  for (std::size_t seat = 0; seat < last_.inputs.size(); ++seat) {
    const Input& input = applied.inputs[seat];
    Input& expected = last_.inputs[seat];
    if (input == expected) continue;
    expected = input.continued();
    changedSeats_ |= 1U << seat;
    if (makeRoom(1 + InputCodec::roomFor(input)))
      inputs_.write(writer.put(static_cast<std::uint8_t>(seat)), input);
  }
  return fits;
}

void ChangeCodec::read(ByteSpan bytes) {
  last_.seatChanges.clear();
  for (Input& input : last_.inputs) input = input.continued();
  for (ByteReader reader{bytes}; !reader.rest().empty();) {
    const auto head = reader.get<std::uint8_t>();
    const Seat seat{head & (occupantMark - 1U)};
    requireWellFormed(seat.index < last_.inputs.size());
    if ((head & occupantMark) == 0) {
      last_.inputs[seat.index] = inputs_.read(reader);
      continue;
    }
    const Occupant occupant{reader.get<std::uint8_t>()};
    const ByteSpan name = readSized(reader, maxChangeBytes);
    requireWellFormed(reader.ok() && occupant <= Occupant::away);
    last_.seatChanges.push_back({seat, occupant, {name.begin(), name.end()}});
  }
}

Bytes ChangeCodec::held() const {
  ByteWriter writer;
  for (std::size_t seat = 0; seat < last_.inputs.size(); ++seat) {
    inputs_.write(writer.put(static_cast<std::uint8_t>(seat)), last_.inputs[seat].continued());
  }
  return {writer.bytes().begin(), writer.bytes().end()};
}

void ChangeCodec::startFrom(ByteSpan held) {
  requireWellFormed(held.size() <= maxChangeBytes);
  std::ranges::fill(last_.inputs, Input{});
  read(held);
}

void requireSendable(const Table& state) {
  if (state.bytes() <= maxSnapshotStateBytes && state.texts.size() <= maxSnapshotStateTexts) return;
  throw Error(fmt::format(
      "a state of {} bytes and {} texts is past the limits of {} and {}: turn prediction off",
      state.bytes(), state.texts.size(), maxSnapshotStateBytes, maxSnapshotStateTexts));
}

Table decodeState(ByteSpan bytes, Tick tick) {
  // As decodeTable(), but a few bytes cannot claim hundreds of megabytes.
  const snapshot::TablePast past = snapshot::pastOf({}, tick);
  snapshot::BitReader reader{bytes};
  Table state{.tick = tick};
  readWords(past, {.rows = 0, .columns = 0}, state, reader);
  readParts(past, maxSnapshotStateBytes / sizeof(Word), state.parts, reader);
  readTexts(nullptr, state.texts, reader);
  requireSendable(state);
  return state;
}

}  // namespace tickwire::feed
