#pragma once

#include <cstdint>
#include <istream>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include <tickwire/protocol/Replay.hpp>

// A .twr file as a preamble and then chunks, each checksummed and compressed.
namespace tickwire::replay {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

inline constexpr std::size_t preambleBytes = 16;
inline constexpr std::size_t chunkHeadBytes = 28;
/// Of one chunk, packed or not.
inline constexpr std::size_t maxChunkBytes = std::size_t{256} << 20;
inline constexpr std::int64_t maxChunkTicks = 4096;

enum class ChunkKind : std::uint16_t { header, keyframe, ticks, ending, lessDetail };

/// A chunk's head, and where it lies.
struct Chunk {
  ChunkKind kind{};
  /// The chunk leads from this tick to `last`. Only one of `ticks` leads anywhere.
  Tick start{};
  Tick last{};
  std::uint64_t offset = 0;
  std::uint32_t packedBytes = 0;
  std::uint64_t checksum = 0;

  std::uint64_t end() const { return offset + chunkHeadBytes + packedBytes; }
};

/// Thrown at bytes that cannot be read.
class DamageError : public Error {
 public:
  explicit DamageError(Damage found) : Error(found.text()), damage(std::move(found)) {}
  Damage damage;
};

void appendPreamble(Bytes& out, std::uint32_t format = replayFormat);
/// Throws if `plain` is too large.
void appendChunk(Bytes& out, ChunkKind kind, Tick start, Tick last, ByteView plain);
/// The same, for contents that are a zstd frame already.
void appendPacked(Bytes& out, ChunkKind kind, Tick start, Tick last, ByteView packed);

/// Bytes in memory are read as they are. A stream over them would add C++'s locales, a tenth of its
/// size, to the page.
using ChunkSource = std::variant<std::unique_ptr<std::istream>, Bytes>;

/// Reads chunks. What it throws is a DamageError, whose last good tick is `start` where it is
/// known.
class ChunkFile {
 public:
  /// Throws a plain Error unless the stream starts as a replay of a format that is known.
  explicit ChunkFile(ChunkSource in);

  std::uint32_t format() const { return format_; }
  std::uint64_t size() const { return size_; }
  /// Whether the stream has failed, so that what seemed damaged may be whole.
  bool hasFailed() const { return hasFailed_; }
  /// False only if it is sure that no chunk starts after `offset`.
  bool mayHaveChunkAfter(std::uint64_t offset);
  Chunk headAt(std::uint64_t offset);
  /// Checked against the checksum. Valid until the next call.
  ByteView packed(const Chunk& chunk);
  /// Aligned for FlatBuffers. Valid until the next call.
  ByteView plain(const Chunk& chunk);

 private:
  void read(std::uint64_t offset, std::span<std::uint8_t> into);

  ChunkSource in_;
  std::uint32_t format_ = 0;
  std::uint64_t size_ = 0;
  /// Where the stream stands, if that is known: a seek throws its buffer away.
  std::optional<std::uint64_t> position_;
  bool hasFailed_ = false;
  Bytes packed_;
  Bytes plain_;
};

}  // namespace tickwire::replay
