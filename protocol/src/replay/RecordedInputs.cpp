#include "replay/RecordedInputs.hpp"

#include <limits>
#include <utility>

#include <tickwire/sim/detail/StickSteps.hpp>

namespace tickwire::replay {
namespace {

using snapshot::BitReader;
using snapshot::BitWriter;

constexpr unsigned stepOrder = 2;
constexpr std::uint64_t maxNatural = std::numeric_limits<std::uint32_t>::max();
/// Far more than play gives. They keep a few bytes from claiming much memory.
constexpr std::size_t maxSeatChanges = std::size_t{1} << 18;
constexpr std::size_t maxSeatNameBytes = std::size_t{1} << 16;
/// In place of the number of clicks, which then comes after the sticks, the line and the lag.
/// Each click may then have a place on the screen. Format 1 never has it.
constexpr std::uint64_t extrasFollow = Clicks::capacity + 1;

/// A step to each key, and then a step of 0.
void writeKeys(std::uint64_t bits, BitWriter& out) {
  for (unsigned passed = 0; bits != 0; bits &= bits - 1) {
    const auto next = static_cast<unsigned>(std::countr_zero(bits)) + 1;
    out.number(next - std::exchange(passed, next));
  }
  out.number(0);
}

std::uint64_t readKeys(BitReader& in) {
  std::uint64_t bits = 0;
  std::uint64_t passed = 0;
  while (const std::uint64_t step = in.number(64 - passed)) {
    passed += step;
    bits |= std::uint64_t{1} << (passed - 1);
  }
  return bits;
}

void writePoint(Vec2 point, BitWriter& out) {
  for (const Word word : toWords(point)) out.bits(static_cast<std::uint32_t>(word), 32);
}

Vec2 readPoint(BitReader& in) {
  Words<Vec2> words{};
  for (Word& word : words) word = static_cast<Word>(in.bits(32));
  return fromWords<Vec2>(words);
}

void writeText(std::string_view text, BitWriter& out) {
  out.number(text.size());
  for (const char byte : text) out.bits(static_cast<std::uint8_t>(byte), 8);
}

std::string readText(BitReader& in, std::size_t mostBytes) {
  std::string text(static_cast<std::size_t>(in.number(mostBytes)), ' ');
  for (char& byte : text) byte = static_cast<char>(in.bits(8));
  return text;
}

/// A flag, and unless the stick stayed, a byte for each axis if both are on steps, else a point.
void writeStick(Vec2 expected, Vec2 way, BitWriter& out) {
  out.flag(way != expected);
  if (way == expected) return;
  const bool isOnSteps = detail::onStickSteps(way) == way;
  out.flag(isOnSteps);
  if (!isOnSteps) return writePoint(way, out);
  for (const Fixed tilt : {way.x, way.y}) {
    out.bits(static_cast<std::uint8_t>(detail::stickStepOf(tilt)), 8);
  }
}

void readStick(Vec2& way, BitReader& in) {
  const auto tilt = [&] { return detail::tiltOfStep(static_cast<std::int8_t>(in.bits(8))); };
  if (in.flag()) way = in.flag() ? Vec2{tilt(), tilt()} : readPoint(in);
}

void writeInput(const Input& expected, const Input& input, BitWriter& out) {
  writeKeys(expected.held.bits ^ input.held.bits, out);
  writeKeys(input.pressed.bits, out);
  const Clicks& clicks = input.clicks;
  bool hasExtras =
      input.sticks != expected.sticks || !input.line.empty() || input.lag != expected.lag;
  for (std::size_t i = 0; i < clicks.size(); ++i) hasExtras = hasExtras || clicks.onScreen(i);
  if (hasExtras) {
    out.number(extrasFollow);
    for (const PadStick stick : padSticks)
      writeStick(expected.sticks[stick], input.sticks[stick], out);
    writeText(input.line.text(), out);
    out.number(input.lag);
  }
  out.number(clicks.size());
  for (std::size_t i = 0; i < clicks.size(); ++i) {
    writePoint(clicks.at(i), out);
    const std::optional<Vec2> onScreen = clicks.onScreen(i);
    if (hasExtras) out.flag(onScreen.has_value());
    if (onScreen) writePoint(*onScreen, out);
  }
  out.flag(input.pointer != expected.pointer);
  if (input.pointer != expected.pointer) writePoint(input.pointer, out);
}

/// `input` starts as what was expected.
void readInput(Input& input, BitReader& in) {
  input.held.bits ^= readKeys(in);
  input.pressed.bits = readKeys(in);
  std::uint64_t clicks = in.number(extrasFollow);
  const bool hasExtras = clicks == extrasFollow;
  if (hasExtras) {
    for (const PadStick stick : padSticks) readStick(input.sticks[stick], in);
    input.line = TypedLine{readText(in, TypedLine::capacity)};
    input.lag = static_cast<std::uint32_t>(in.number(maxNatural));
    clicks = in.number(Clicks::capacity);
  }
  for (; clicks > 0; --clicks) {
    const Vec2 point = readPoint(in);
    input.clicks.push(point, hasExtras && in.flag() ? std::optional{readPoint(in)} : std::nullopt);
  }
  if (in.flag()) input.pointer = readPoint(in);
}

void writeChange(const SeatChange& change, BitWriter& out) {
  out.number(change.seat.index);
  out.bits(static_cast<std::uint8_t>(change.occupant), 2);
  writeText(std::string_view{change.name}.substr(0, maxSeatNameBytes), out);
}

SeatChange readChange(BitReader& in) {
  SeatChange change;
  change.seat.index = static_cast<std::uint32_t>(in.number(maxNatural));
  change.occupant = static_cast<Occupant>(in.bits(2));
  change.name = readText(in, maxSeatNameBytes);
  return change;
}

}  // namespace

void InputEncoder::add(const TickInputs& tick) {
  static constexpr Input idle{};
  const auto inputOf = [&](std::size_t seat) -> const Input& {
    return seat < tick.inputs.size() ? tick.inputs[seat] : idle;
  };
  ++step_;
  bool eventful = !tick.seatChanges.empty();
  for (std::size_t seat = 0; seat < expected_.size(); ++seat) {
    eventful = eventful || inputOf(seat) != expected_[seat];
  }
  if (!eventful) return;

  out_.number(std::exchange(step_, 0), stepOrder);
  out_.number(tick.seatChanges.size());
  for (const SeatChange& change : tick.seatChanges) writeChange(change, out_);
  for (std::size_t seat = 0; seat < expected_.size(); ++seat) {
    const Input& input = inputOf(seat);
    out_.flag(input != expected_[seat]);
    if (input != expected_[seat]) writeInput(expected_[seat], input, out_);
    expected_[seat] = input.continued();
  }
}

Bytes InputEncoder::finish() {
  out_.number(0, stepOrder);
  out_.finish();
  return std::move(bytes_);
}

void decodeInputs(ByteView bytes, std::size_t seats, std::span<TickInputs> ticks) {
  BitReader in{bytes};
  std::uint64_t step = in.number(ticks.size(), stepOrder);
  std::size_t changesLeft = maxSeatChanges;
  for (std::size_t index = 0; index < ticks.size(); ++index) {
    auto& [changes, inputs] = ticks[index];
    changes.clear();
    inputs.resize(seats);
    for (std::size_t seat = 0; seat < seats; ++seat) {
      inputs[seat] = index > 0 ? ticks[index - 1].inputs[seat].continued() : Input{};
    }
    if (step == 0) continue;
    if (--step > 0) continue;

    for (auto left = in.number(changesLeft); left > 0; --left) changes.push_back(readChange(in));
    changesLeft -= changes.size();
    for (Input& input : inputs) {
      if (in.flag()) readInput(input, in);
    }
    step = in.number(ticks.size() - index - 1, stepOrder);
  }
}

}  // namespace tickwire::replay
