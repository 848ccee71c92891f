// The bytes are 16-bit numbers, low byte first. Each letter has its code in two, its advance, its
// contours and its kerning. A list starts with its length, and a point's x is doubled, plus one for
// a control.

#include <tickwire/sim/Typeface.hpp>

#include <cstdlib>

#include <fmt/format.h>

#include <tickwire/sim/Error.hpp>

namespace tickwire {
namespace {

[[noreturn]] void refuseTypeface(std::string_view name, std::string_view fault) {
  throw Error(fmt::format("typeface {:?} is not usable: {}", name, fault));
}

void checkLetter(std::string_view name, char32_t code, const Typeface::Letter& letter) {
  const auto demand = [&](bool holds, std::string_view fault) {
    if (holds) return;
    refuseTypeface(name, fmt::format("its letter U+{:04X} {}", std::uint32_t{code}, fault));
  };
  std::size_t points = 0;
  for (const Typeface::Contour& contour : letter.contours) {
    points += contour.size();
    demand(!contour.empty(), "has an empty contour");
    bool mayPull = false;
    for (const auto& [x, y, isControl] : contour) {
      demand(std::max(std::abs(x), std::abs(y)) <= Typeface::farthest,
             "reaches over four times the text's height");
      demand(mayPull || !isControl, "has a control point that follows no plain one");
      mayPull = !isControl;
    }
  }
  demand(points <= Typeface::maxPointsInLetter, "has over 4096 points");
  demand(letter.kerning.size() <= 0x7fff, "is kerned with over 32767 others");
}

std::vector<std::uint8_t> packLetters(std::string_view name, const Typeface::Letters& letters) {
  std::vector<std::uint8_t> bytes;
  const auto put = [&](auto... numbers) {
    (bytes.insert(bytes.end(),
                  {static_cast<std::uint8_t>(numbers), static_cast<std::uint8_t>(numbers >> 8)}),
     ...);
  };
  for (const auto& [code, letter] : letters) {
    checkLetter(name, code, letter);
    put(code, code >> 16, letter.advance, letter.contours.size());
    for (const Typeface::Contour& contour : letter.contours) {
      put(contour.size());
      for (const auto& [x, y, isControl] : contour) put(2 * x + (isControl ? 1 : 0), y);
    }
    put(letter.kerning.size());
    for (const auto& [next, shift] : letter.kerning) put(next, next >> 16, shift);
  }
  return bytes;
}

class LetterReader {
 public:
  LetterReader(std::string_view name, std::span<const std::uint8_t> bytes)
      : name_(name), rest_(bytes) {}

  Typeface::Letters all() {
    Typeface::Letters letters;
    while (!rest_.empty()) {
      const char32_t code = letterCode();
      checkLetter(name_, code, letters[code] = letter());
    }
    return letters;
  }

 private:
  std::uint16_t natural() {
    if (rest_.size() < 2) refuseTypeface(name_, "it is cut short");
    const auto value = static_cast<std::uint16_t>(rest_[0] | rest_[1] << 8);
    rest_ = rest_.subspan(2);
    return value;
  }
  std::int16_t integer() { return static_cast<std::int16_t>(natural()); }
  char32_t letterCode() {
    const char32_t low = natural();
    return low | char32_t{natural()} << 16;
  }

  Typeface::Letter letter() {
    Typeface::Letter read{.advance = integer()};
    for (int contours = natural(); contours > 0; --contours) {
      Typeface::Contour& contour = read.contours.emplace_back();
      for (int points = natural(); points > 0; --points) {
        const std::int16_t x = integer();
        contour.push_back({static_cast<std::int16_t>(x >> 1), integer(), (x & 1) != 0});
      }
    }
    for (int pairs = natural(); pairs > 0; --pairs) {
      const char32_t next = letterCode();
      read.kerning[next] = integer();
    }
    return read;
  }

  std::string_view name_;
  std::span<const std::uint8_t> rest_;
};

}  // namespace

Typeface::Typeface(const std::string& name, const Letters& letters)
    : Typeface(name, packLetters(name, letters)) {}

Typeface::Typeface(std::string name, std::span<const std::uint8_t> bytes)
    : name_(std::move(name)),
      bytes_(std::make_shared<const std::vector<std::uint8_t>>(bytes.begin(), bytes.end())) {
  if (letters().empty()) refuseTypeface(name_, "it has no letters");
}

Typeface::Letters Typeface::letters() const { return LetterReader{name_, bytes()}.all(); }

bool Typeface::operator==(const Typeface& other) const {
  return name_ == other.name_ && (bytes_ == other.bytes_ || *bytes_ == *other.bytes_);
}

}  // namespace tickwire
