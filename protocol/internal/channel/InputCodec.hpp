#pragma once

#include <tickwire/sim/Input.hpp>

#include "channel/Buffers.hpp"

namespace tickwire {

/// Inputs as bytes. Only what the game declares takes room: two bytes an input, for Pong.
class InputCodec {
 public:
  explicit InputCodec(const Controls& controls);

  /// The most bytes that write() may take for it.
  static std::size_t roomFor(const Input& input);
  void write(ByteWriter& writer, const Input& input) const;
  /// Throws if the bytes are no input. Points are clamped to the reach of any world, and a line
  /// is cleaned.
  Input read(ByteReader& reader) const;

 private:
  void write(ByteWriter& writer, Keys keys) const;
  Keys readKeys(ByteReader& reader) const;

  /// Those that the game reads, in order. Each has a bit.
  std::vector<Key> keys_;
  bool hasPointer_;
  bool hasClicks_;
  bool hasLag_;
  std::vector<PadStick> sticks_;
  /// Zero if it takes no lines.
  std::size_t mostLineBytes_;
};

}  // namespace tickwire
