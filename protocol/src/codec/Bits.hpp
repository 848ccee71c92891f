#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

namespace tickwire::snapshot {

static_assert(std::endian::native == std::endian::little, "Bits are moved eight bytes at a time.");

/// Throws an Error that calls the data damaged, and says how.
[[noreturn]] void damaged(const char* how);

constexpr std::uint64_t lowBits(unsigned width) { return (std::uint64_t{1} << width) - 1; }
constexpr unsigned widthOf(std::uint64_t value) {
  return static_cast<unsigned>(std::bit_width(value));
}

/// The order of the code for the gaps between `count` rows out of `rows`.
constexpr unsigned gapOrder(std::size_t rows, std::size_t count) {
  return std::max(widthOf(rows), widthOf(count) + 1) - widthOf(count) - 1;
}

/// Makes small words of either sign small codes.
constexpr std::uint32_t zigzag(std::uint32_t value) { return value << 1 ^ (0 - (value >> 31)); }
constexpr std::uint32_t unzigzag(std::uint32_t code) { return code >> 1 ^ (0 - (code & 1)); }

/// Appends to a byte vector, lowest bit first. The vector is valid again after finish().
class BitWriter {
 public:
  static constexpr std::size_t mostNumberBytes = 16;

  /// Writes where there is known to be room. As a local it stays in registers, where a member
  /// might alias the bytes.
  class Burst {
   public:
    /// The low `width` bits of `value`; at most 56.
    void bits(std::uint64_t value, unsigned width) {
      pending_ |= (value & lowBits(width)) << used_;
      used_ += width;
      std::memcpy(data_ + byte_, &pending_, sizeof pending_);
      byte_ += used_ / 8;
      pending_ >>= used_ & ~7U;
      used_ %= 8;
    }
    [[gnu::always_inline]] void number(std::uint64_t value, unsigned order = 0) {
      value += std::uint64_t{1} << order;
      const unsigned tail = widthOf(value) - 1;
      const unsigned zeros = tail - order;
      if (zeros + tail < 56) return bits((value << 1 | 1) << zeros, zeros + 1 + tail);
      *this = afterLongNumber(*this, value, zeros, tail);
    }
    /// Any value but 0, at five bits more than it needs.
    void sized(std::uint32_t value) {
      const unsigned tail = widthOf(value | 1) - 1;
      bits(std::uint64_t{value} << 5 | tail, 5 + tail);
    }

   private:
    friend class BitWriter;

    [[gnu::noinline]] static Burst afterLongNumber(Burst out, std::uint64_t value, unsigned zeros,
                                                   unsigned tail) {
      for (const auto& [part, width] :
           {std::pair{std::uint64_t{1} << zeros, zeros + 1}, {value, tail}}) {
        out.bits(part, std::min(width, 32U));
        if (width > 32) out.bits(part >> 32, width - 32);
      }
      return out;
    }

    std::uint8_t* data_ = nullptr;
    std::size_t byte_ = 0;
    std::uint64_t pending_ = 0;
    unsigned used_ = 0;
  };

  explicit BitWriter(std::vector<std::uint8_t>& out) : out_(out) { at_.byte_ = out.size(); }

  /// Calls `write(Burst&)`, which may write so many bytes.
  template <class Write>
  [[gnu::always_inline]] void burst(std::size_t bytes, const Write& write) {
    if (at_.byte_ + bytes + 8 > out_.size()) [[unlikely]]
      grow(bytes);
    Burst out = at_;
    out.data_ = out_.data();
    write(out);
    at_ = out;
  }

  void bits(std::uint64_t value, unsigned width) {
    burst(0, [=](Burst& out) { out.bits(value, width); });
  }
  void flag(bool value) { bits(value ? 1 : 0, 1); }

  /// An Exp-Golomb code, for values below 2^63: short for those below about 2^order.
  [[gnu::always_inline]] void number(std::uint64_t value, unsigned order = 0) {
    burst(mostNumberBytes, [=](Burst& out) { out.number(value, order); });
  }

  void sized(std::uint32_t value) {
    burst(0, [=](Burst& out) { out.sized(value); });
  }

  void packed(std::span<const std::uint32_t> values, unsigned width) {
    burst(values.size_bytes(), [&](Burst& out) {
      // Narrow values go four to a store.
      for (; width <= 14 && values.size() >= 4; values = values.subspan(4)) {
        std::uint64_t four = 0;
        for (unsigned i = 0; i < 4; ++i) four |= (values[i] & lowBits(width)) << i * width;
        out.bits(four, 4 * width);
      }
      for (const std::uint32_t value : values) out.bits(value, width);
    });
  }

  /// Pads the last byte with zeros.
  void finish() { out_.resize(at_.byte_ + (at_.used_ > 0 ? 1 : 0)); }

 private:
  [[gnu::noinline]] void grow(std::size_t bytes) {
    const std::size_t size = at_.byte_ + bytes + 64;
    // resize() would double the size and not the capacity, and finish() keeps the size small.
    if (size > out_.capacity()) out_.reserve(std::max(size, 2 * out_.capacity()));
    out_.resize(size);
  }

  std::vector<std::uint8_t>& out_;
  Burst at_;
};

/// Reads what a BitWriter wrote. Throws rather than read past the end.
class BitReader {
 public:
  explicit BitReader(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  std::uint32_t bits(unsigned width) {
    const std::uint64_t value = peek(position_) & lowBits(width);
    skip(width);
    return static_cast<std::uint32_t>(value);
  }
  bool flag() { return bits(1) != 0; }

  /// Throws if the number is above `most`.
  template <std::unsigned_integral Number>
  Number number(Number most, unsigned order = 0) {
    const std::uint64_t window = peek(position_);
    auto zeros = static_cast<unsigned>(std::countr_zero(window | 1ULL << 32));
    if (zeros == 32) zeros += static_cast<unsigned>(std::countr_zero(peek(position_ + 32)));
    const unsigned tail = zeros + order;
    if (tail > 63) damaged("a number is too long");
    std::uint64_t value = lowBits(tail) - lowBits(order);
    if (zeros + tail < 56) {
      value += window >> (zeros + 1) & lowBits(tail);
      skip(zeros + 1 + tail);
    } else {
      skip(zeros + 1);
      value += bits(std::min(tail, 32U));
      if (tail > 32) value += std::uint64_t{bits(tail - 32)} << 32;
    }
    if (value > most) damaged("a number is past its limit");
    return static_cast<Number>(value);
  }

  std::uint32_t sized() {
    const unsigned tail = bits(5);
    return std::uint32_t{1} << tail | bits(tail);
  }

  void packed(std::span<std::uint32_t> values, unsigned width) {
    std::size_t position = position_;
    skip(values.size() * width);
    // Narrow values come four to a load.
    for (; width <= 14 && values.size() >= 4; values = values.subspan(4)) {
      const std::uint64_t four = peek(position);
      for (unsigned i = 0; i < 4; ++i) {
        values[i] = static_cast<std::uint32_t>(four >> i * width & lowBits(width));
      }
      position += std::size_t{4} * width;
    }
    for (std::uint32_t& value : values) {
      value = static_cast<std::uint32_t>(peek(position) & lowBits(width));
      position += width;
    }
  }

  /// The bytes after the last one that was read from.
  std::span<const std::uint8_t> rest() const { return bytes_.subspan((position_ + 7) / 8); }

 private:
  /// At least 57 bits, which are zero past the end.
  std::uint64_t peek(std::size_t position) const {
    const std::size_t byte = position / 8;
    std::uint64_t window = 0;
    if (byte + sizeof window <= bytes_.size()) {
      std::memcpy(&window, bytes_.data() + byte, sizeof window);
    } else {
      for (std::size_t at = bytes_.size(); at > byte; --at) window = window << 8 | bytes_[at - 1];
    }
    return window >> position % 8;
  }
  void skip(std::size_t width) {
    position_ += width;
    if (position_ > bytes_.size() * 8) damaged("it ends too soon");
  }

  std::span<const std::uint8_t> bytes_;
  std::size_t position_ = 0;
};

}  // namespace tickwire::snapshot
