#include "channel/InputCodec.hpp"

#include <tickwire/sim/Error.hpp>
#include <tickwire/sim/detail/StickSteps.hpp>

namespace tickwire {
namespace {

/// In the byte that counts the clicks, the bits from this one up say which have a place on screen.
constexpr unsigned firstOnScreen = 0x10;

void writePoint(ByteWriter& writer, Vec2 point) {
  writer.put(std::bit_cast<std::uint32_t>(point.x)).put(std::bit_cast<std::uint32_t>(point.y));
}

Vec2 readPoint(ByteReader& reader) {
  const auto coordinate = [&] {
    return clamp(std::bit_cast<Fixed>(reader.get<std::uint32_t>()), -worldLimit, worldLimit);
  };
  return {coordinate(), coordinate()};
}

void writeTilt(ByteWriter& writer, Fixed tilt) {
  writer.put(static_cast<std::uint8_t>(detail::stickStepOf(tilt)));
}

Fixed readTilt(ByteReader& reader) {
  return clamp(detail::tiltOfStep(static_cast<std::int8_t>(reader.get<std::uint8_t>())), -1, 1);
}

}  // namespace

InputCodec::InputCodec(const Controls& controls)
    : hasPointer_(controls.pointer),
      hasClicks_(controls.clicks),
      hasLag_(controls.mostLag != 0),
      mostLineBytes_(controls.line ? controls.line->mostBytes : 0) {
  std::ranges::copy_if(padSticks, std::back_inserter(sticks_),
                       [&](PadStick stick) { return controls.reads(stick); });
  const Keys declared = controls.keys();
  for (std::uint8_t value = 0; value < keyCount; ++value) {
    if (declared.has(Key{value})) keys_.push_back(Key{value});
  }
}

void InputCodec::write(ByteWriter& writer, Keys keys) const {
  const auto bytes = writer.extend((keys_.size() + 7) / 8);
  std::ranges::fill(bytes, 0);
  for (std::size_t bit = 0; bit < keys_.size(); ++bit) {
    if (keys.has(keys_[bit])) bytes[bit / 8] |= static_cast<std::uint8_t>(1U << (bit % 8));
  }
}

Keys InputCodec::readKeys(ByteReader& reader) const {
  const ByteSpan bytes = reader.take((keys_.size() + 7) / 8);
  Keys keys;
  for (std::size_t bit = 0; reader.ok() && bit < keys_.size(); ++bit) {
    keys.set(keys_[bit], (bytes[bit / 8] & (1U << (bit % 8))) != 0);
  }
  return keys;
}

std::size_t InputCodec::roomFor(const Input& input) {
  constexpr std::size_t keys = 2 * ((keyCount + 7) / 8);
  constexpr std::size_t points = 1 + sizeof(Vec2) * (1 + 2 * Clicks::capacity);
  return keys + points + 2 * padSticks.size() + 2 + input.line.text().size();
}

void InputCodec::write(ByteWriter& writer, const Input& input) const {
  write(writer, input.held);
  write(writer, input.pressed);
  if (hasPointer_) writePoint(writer, input.pointer);
  for (const PadStick stick : sticks_) {
    writeTilt(writer, input.sticks[stick].x);
    writeTilt(writer, input.sticks[stick].y);
  }
  if (hasLag_) writer.put(static_cast<std::uint8_t>(std::min(input.lag, maxLagTicks)));
  if (mostLineBytes_ != 0) {
    const TypedLine line = input.line.cutTo(mostLineBytes_);
    writer.put(static_cast<std::uint8_t>(line.text().size())).put(bytesOf(line.text()));
  }
  if (!hasClicks_) return;
  const Clicks& clicks = input.clicks;
  std::size_t head = clicks.size();
  for (std::size_t i = 0; i < clicks.size(); ++i)
    head |= clicks.onScreen(i) ? firstOnScreen << i : 0;
  writer.put(static_cast<std::uint8_t>(head));
  for (std::size_t i = 0; i < clicks.size(); ++i) {
    writePoint(writer, clicks.at(i));
    if (const auto place = clicks.onScreen(i)) writePoint(writer, *place);
  }
}

Input InputCodec::read(ByteReader& reader) const {
  Input input{.held = readKeys(reader), .pressed = readKeys(reader)};
  if (hasPointer_) input.pointer = readPoint(reader);
  for (const PadStick stick : sticks_) input.sticks[stick] = {readTilt(reader), readTilt(reader)};
  if (hasLag_) input.lag = reader.get<std::uint8_t>();
  if (const std::size_t size = mostLineBytes_ != 0 ? reader.get<std::uint8_t>() : 0; size != 0) {
    requireAtMost(size, mostLineBytes_, "bytes in a typed line");
    const ByteSpan bytes = reader.take(size);
    input.line = TypedLine{std::string(bytes.begin(), bytes.end())};
  }
  const unsigned head = hasClicks_ ? reader.get<std::uint8_t>() : 0U;
  for (unsigned i = 0; i < head % firstOnScreen; ++i) {
    const Vec2 point = readPoint(reader);
    input.clicks.push(
        point, (head & firstOnScreen << i) != 0 ? std::optional{readPoint(reader)} : std::nullopt);
  }
  if (!reader.ok()) throw Error("an input is cut short");
  return input;
}

}  // namespace tickwire
