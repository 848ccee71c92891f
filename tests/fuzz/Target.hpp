#pragma once

#include <string_view>
#include <vector>

#include <tickwire/sim/Match.hpp>

#include "channel/Buffers.hpp"

namespace tickwire::fuzz {

// Each target defines these two.

/// Gives `input` to the code under test, and returns whether that took it as valid. A finding is
/// an exception that gets out, a broken promise, or whatever a sanitizer sees.
bool exercise(ByteSpan input);
/// Valid inputs to start from.
std::vector<Bytes> seeds();

// What targets share.

/// Aborts unless the promise is kept.
void expect(bool isKept, std::string_view promise);
/// Of an error or a status: that it cannot break a line or steer a terminal.
void expectOneLine(std::string_view text);

/// The shipped games, with swarm held to a size that is quick.
const std::vector<Game>& smallGames();
/// One of them at tick 0, for any `choice`.
const Match& openingOf(std::size_t choice);
/// With a small asset for each of its own, and at least one of a kind, so that few mutations are
/// spent on them. Names and sheets stay, as a viewer that predicts runs the game on them.
Stage withSmallAssets(Stage stage);

/// Inputs are cut into parts at a marker, as lengths would not survive mutation. The first byte of
/// a part says what the rest is.
struct Part {
  std::uint8_t kind = 0;
  Bytes bytes{};
};

/// The first 64 of them.
std::vector<Part> partsOf(ByteSpan input);
Bytes joined(const std::vector<Part>& parts);

}  // namespace tickwire::fuzz
