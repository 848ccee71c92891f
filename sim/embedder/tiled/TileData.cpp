#include "embedder/tiled/TileData.hpp"

#include <charconv>
#include <limits>

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

namespace tickwire::embedder {
namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr std::string_view blanks = " \t\r\n";

std::vector<Gid> fromCsv(std::string_view text) {
  std::vector<Gid> tiles;
  for (std::size_t at = 0; (at = text.find_first_not_of(", \t\r\n", at)) < text.size();) {
    const char* const first = &text[at];
    const auto [end, error] =
        std::from_chars(first, std::to_address(text.end()), tiles.emplace_back().bits);
    if (error != std::errc{}) {
      throw Error(fmt::format("its tiles have {:?} in place of a number", text.substr(at, 12)));
    }
    at += static_cast<std::size_t>(end - first);
  }
  return tiles;
}

Bytes fromBase64(std::string_view text) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  Bytes bytes;
  std::size_t held = 0;
  int heldBits = 0;
  for (const char letter : text) {
    if (letter == '=' || blanks.find(letter) != std::string_view::npos) continue;
    const std::size_t digit = digits.find(letter);
    if (digit == std::string_view::npos) {
      throw Error(fmt::format("its tiles have {:?}, which is not base64", letter));
    }
    held = held << 6 | digit;
    heldBits += 6;
    if (heldBits < 8) continue;
    heldBits -= 8;
    bytes.push_back(static_cast<std::uint8_t>(held >> heldBits));
  }
  return bytes;
}

/// Nothing, if they are damaged or come to more than `most` bytes.
std::optional<Bytes> inflated(Bytes packed, std::size_t most) {
  Bytes bytes(most);
  z_stream stream{};
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = bytes.data();
  stream.avail_out = static_cast<uInt>(most);
  constexpr int eitherHeader = 32;
  const bool isWhole = inflateInit2(&stream, MAX_WBITS + eitherHeader) == Z_OK &&
                       inflate(&stream, Z_FINISH) == Z_STREAM_END;
  bytes.resize(stream.total_out);
  inflateEnd(&stream);
  return isWhole ? std::optional{bytes} : std::nullopt;
}

std::optional<Bytes> fromZstd(const Bytes& packed, std::size_t most) {
  Bytes bytes(most);
  const std::size_t size = ZSTD_decompress(bytes.data(), most, packed.data(), packed.size());
  if (ZSTD_isError(size) != 0) return {};
  bytes.resize(size);
  return bytes;
}

std::vector<Gid> fromBytes(const Bytes& packed, std::string_view compression, std::size_t count) {
  std::optional<Bytes> bytes = packed;
  if (compression == "zlib" || compression == "gzip") {
    bytes = inflated(packed, 4 * count);
  } else if (compression == "zstd") {
    bytes = fromZstd(packed, 4 * count);
  } else if (!compression.empty()) {
    throwUnsupported(fmt::format("the compression {:?}", compression), "choose CSV");
  }
  if (!bytes || bytes->size() % 4 != 0) throw Error("its tiles are damaged, or too many");
  std::vector<Gid> tiles(bytes->size() / 4);
  for (std::size_t i = 0; i < bytes->size(); ++i) {
    tiles[i / 4].bits |= std::uint32_t{(*bytes)[i]} << (i % 4 * 8);
  }
  return tiles;
}

}  // namespace

std::vector<Gid> decodeTiles(const Element& data, const Element& part, std::size_t count) {
  const std::string encoding = data.string("encoding");
  std::vector<Gid> tiles;
  if (encoding == "csv") {
    tiles = fromCsv(part.text);
  } else if (encoding == "base64") {
    tiles = fromBytes(fromBase64(part.text), data.string("compression"), count);
  } else if (encoding.empty()) {
    constexpr std::uint32_t most = std::numeric_limits<std::uint32_t>::max();
    for (const Element* tile : part.all("tile")) {
      tiles.push_back({static_cast<std::uint32_t>(tile->whole("gid", 0, most, 0))});
    }
  } else {
    throwUnsupported(fmt::format("the encoding {:?}", encoding), "choose CSV");
  }
  if (tiles.size() != count) {
    throw Error(fmt::format("it has {} tiles, and its size calls for {}", tiles.size(), count));
  }
  return tiles;
}

}  // namespace tickwire::embedder
