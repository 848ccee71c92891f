#include "verify/secrecy/OtherValues.hpp"

namespace tickwire::secrecy {
namespace {

/// Digits stay digits, and a byte of a longer character stays as it is.
char otherLetter(char letter, Chance& chance) {
  for (const auto& [first, count] : {std::pair{'0', 10}, {'a', 26}, {'A', 26}}) {
    if (letter < first || letter >= first + count) continue;
    return static_cast<char>(first + (letter - first + 1 + chance.below(count - 1)) % count);
  }
  return letter;
}

/// From 1 up to, but not including, `size`, if there is such a number.
Word otherSize(std::int64_t size, Word least, Chance& chance) {
  if (size == 0) return least;
  return size == 1 ? 0 : 1 + chance.below(size - 1);
}

Vec2 otherPoint(Vec2 point, Chance& chance) {
  const auto other = [&](Fixed value) {
    const Word size = otherSize(std::abs(std::int64_t{value.raw()}), Fixed::rawOne, chance);
    return Fixed::fromRaw(value < 0 ? -size : size);
  };
  return {other(point.x), other(point.y)};
}

}  // namespace

void alterCell(const FieldCell& cell, Word& holder, Chance& chance) {
  const Word value = cell.read(holder);
  const FieldKind kind = cell.field->kind;
  if (kind == FieldKind::text) {
    return cell.write(holder, otherLetter(static_cast<char>(value), chance));
  }
  const bool isNegative = value < 0 && (kind == FieldKind::integer || kind == FieldKind::fixed);
  const std::int64_t size = isNegative ? -std::int64_t{value} : static_cast<std::uint32_t>(value);
  const Word other = otherSize(size, kind == FieldKind::fixed ? Fixed::rawOne : 1, chance);
  cell.write(holder, isNegative ? -other : other);
}

bool canReplace(const Look& old, const Look& look, const Stage& stage) {
  if (look.shape != old.shape && std::max(look.shape, old.shape) >= Shape::text) return false;
  if (look.shape > Shape::text) return look.frame == old.frame && look.texture == old.texture;
  const std::size_t texture = static_cast<std::size_t>(look.texture) - 1;
  return look.texture == TextureId::none ||
         (texture < stage.textures.size() && look.frame < stage.textures[texture].sheet().cells());
}

std::string otherText(std::string text, Chance& chance) {
  for (char& letter : text) letter = otherLetter(letter, chance);
  if (text.size() < maxTextBytes) text += '1';
  return text;
}

detail::KeptSound otherSound(detail::KeptSound sound, bool moves, const Stage& stage,
                             Chance& chance) {
  sound.sound = static_cast<SoundId>(1 + chance.below(std::ssize(stage.sounds)));
  --sound.tick;
  if (moves) sound.place = otherPoint(sound.place, chance);
  sound.volume = sound.volume < 0.5 ? Fixed{1} : Fixed{0.25};
  sound.pitch = sound.pitch < 1 ? Fixed{2} : Fixed{0.5};
  return sound;
}

Input otherInput(Input input, const Controls& controls, Chance& chance) {
  // Opposite keys cancel out, so not all are turned over.
  const auto someKeys = [&] {
    const auto half = [&] {
      return static_cast<std::uint32_t>(chance.below(std::int64_t{1} << 32));
    };
    const std::uint64_t high = half();
    return high << 32 | half();
  };
  input.held.bits ^= someKeys();
  input.pressed.bits ^= someKeys();
  input.pointer = otherPoint(input.pointer, chance);
  input.clicks = input.clicks.empty() ? Input::clicking(input.pointer).clicks : Clicks{};
  for (const PadStick stick : padSticks)
    input.sticks[stick] = otherPoint(input.sticks[stick], chance);
  input.line = TypedLine{otherText(std::string{input.line.text()}, chance)};
  input.lag = input.lag == 0 ? 1 : input.lag / 2;
  return controls.filter(input);
}

}  // namespace tickwire::secrecy
