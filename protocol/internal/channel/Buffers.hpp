#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <stdexcept>
#include <string_view>

#include <tickwire/protocol/Network.hpp>

namespace tickwire {

template <std::size_t size>
using ByteArray = std::array<std::uint8_t, size>;

inline ByteSpan bytesOf(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// A random T, for a T of which any bits are a value.
template <class T>
T draw(const Entropy& entropy) {
  ByteArray<sizeof(T)> bytes;
  entropy(bytes);
  return std::bit_cast<T>(bytes);
}

std::string toHex(ByteSpan bytes);
/// Whether `text` was exactly the digits that fill `bytes`.
bool fromHex(std::string_view text, std::span<std::uint8_t> bytes);

/// Builds at most one datagram, little-endian, on the stack.
class ByteWriter {
 public:
  // Leaves the storage uninitialised: clearing it would cost more than the usual packet.
  ByteWriter() {}  // NOLINT(modernize-use-equals-default)

  template <std::unsigned_integral T>
  ByteWriter& put(T value) {
    for (std::uint8_t& byte : extend(sizeof(T))) {
      byte = static_cast<std::uint8_t>(value);
      value = static_cast<T>(std::uint64_t{value} >> 8);
    }
    return *this;
  }
  ByteWriter& put(ByteSpan bytes) {
    std::ranges::copy(bytes, extend(bytes.size()).begin());
    return *this;
  }
  /// Seven bits a byte, lowest first. The top bit says that more follow.
  ByteWriter& putVarying(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) put(static_cast<std::uint8_t>(value | 0x80));
    return put(static_cast<std::uint8_t>(value));
  }
  /// Room for the caller to fill.
  std::span<std::uint8_t> extend(std::size_t count) {
    if (count > room()) throw std::length_error("a datagram would be too large");
    size_ += count;
    return bytes().last(count);
  }

  std::size_t room() const { return storage_.size() - size_; }
  std::span<std::uint8_t> bytes() { return {storage_.data(), size_}; }

 private:
  ByteArray<maxDatagramBytes> storage_;
  std::size_t size_ = 0;
};

/// Reads untrusted bytes. Past the end it gives zeros and nothing, and is no longer ok().
class ByteReader {
 public:
  explicit ByteReader(ByteSpan bytes) : rest_(bytes) {}

  ByteSpan take(std::size_t count) {
    if (count > rest_.size()) ok_ = false;
    const ByteSpan taken = rest_.first(ok_ ? count : 0);
    rest_ = rest_.subspan(taken.size());
    return taken;
  }
  template <std::unsigned_integral T>
  T get() {
    std::uint64_t value = 0;
    const ByteSpan bytes = take(sizeof(T));
    for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::uint64_t{bytes[i]} << (8 * i);
    return static_cast<T>(value);
  }
  /// One that is above `most` counts as past the end.
  std::uint64_t getVarying(std::uint64_t most) {
    std::uint64_t value = 0;
    std::uint64_t byte = 0x80;
    for (int shift = 0; byte >= 0x80 && shift < 63; shift += 7) {
      byte = get<std::uint8_t>();
      value |= (byte & 0x7f) << shift;
    }
    if (byte >= 0x80 || value > most) ok_ = false;
    return ok_ ? value : 0;
  }
  template <class Array>
  Array array() {
    Array bytes{};
    std::ranges::copy(take(bytes.size()), bytes.begin());
    return bytes;
  }

  ByteSpan rest() const { return rest_; }
  bool ok() const { return ok_; }

 private:
  ByteSpan rest_;
  bool ok_ = true;
};

/// The number nearest to `near` that ends in the bits of `low`.
template <std::unsigned_integral Low>
constexpr std::uint64_t widen(Low low, std::uint64_t near) {
  const auto distance = static_cast<std::make_signed_t<Low>>(low - static_cast<Low>(near));
  return near + static_cast<std::uint64_t>(std::int64_t{distance});
}

}  // namespace tickwire
