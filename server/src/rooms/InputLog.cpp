#include "rooms/InputLog.hpp"

#include <tickwire/protocol/TableDelta.hpp>

#include "channel/Messages.hpp"

namespace tickwire {

InputLog::InputLog(const Match& match)
    : match_(match),
      tickRate_(match.stage().tickRate),
      codec_(match.stage()),
      start_(match.tick()),
      newest_(start_) {}

void InputLog::add(const TickInputs& applied) {
  ++newest_;
  ByteWriter writer;
  // Whoever needs a tick that no datagram holds is then sent a state.
  if (!codec_.write(applied, writer)) return forget(newest_);
  surprising_ = applied.seatChanges.empty() ? 0 : ~0U;
  const ByteSpan bytes = writer.bytes();
  if (bytes.empty()) return;

  for (Seat seat; seat.index < applied.inputs.size(); ++seat.index) {
    if (match_.world().occupant(seat) == Occupant::person)
      surprising_ |= codec_.changedSeats() & 1U << seat.index;
  }
  entries_.push_back({newest_, static_cast<std::uint32_t>(bytes_.size()),
                      static_cast<std::uint32_t>(bytes.size())});
  bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
}

void InputLog::hash(const Table& state) {
  feed::requireSendable(state);
  hashed_ = newest_;
  digest_ = feed::digestOf(state);
}

void InputLog::forget(Tick needless) {
  start_ = std::max({start_, needless, newest_ - feed::keptSeconds * tickRate_});
  const auto kept = std::ranges::upper_bound(entries_, start_, {}, &Entry::tick);
  // What is kept moves only once that costs no more than what goes.
  if (kept - entries_.begin() < entries_.end() - kept) return;
  const auto gone =
      static_cast<std::uint32_t>(kept == entries_.end() ? bytes_.size() : kept->offset);
  entries_.erase(entries_.begin(), kept);
  bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(gone));
  for (Entry& entry : entries_) entry.offset -= gone;
}

std::optional<feed::Digest> InputLog::digestAt(Tick tick) const {
  return hashed_ == feed::lastBeat(tick, tickRate_) ? std::optional{digest_} : std::nullopt;
}

std::shared_ptr<const Bytes> InputLog::stateNotice(bool isRepair) const {
  const Table table = match_.world().save();
  feed::requireSendable(table);
  wire::State state{.tick = newest_, .held = codec_.held(), .isRepair = isRepair};
  encodeTable(table, {}, state.table);
  return wire::writeNotice(std::move(state));
}

}  // namespace tickwire
