#include "replay/Framing.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include <fmt/format.h>
#include <xxhash.h>
#include <zstd.h>

namespace tickwire::replay {
namespace {

static_assert(std::endian::native == std::endian::little, "Numbers are stored as they lie.");

/// As in PNG, a transfer that alters line ends or high bits alters this.
constexpr std::array<std::uint8_t, 8> magic{0x89, 'T', 'W', 'R', '\r', '\n', 0x1a, '\n'};
constexpr std::int64_t maxTick = std::int64_t{1} << 60;

std::uint64_t checksumOf(ByteView bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

template <class T>
void put(Bytes& out, T value) {
  out.resize(out.size() + sizeof value);
  std::memcpy(&out[out.size() - sizeof value], &value, sizeof value);
}

template <class T>
T take(ByteView& bytes) {
  T value{};
  std::memcpy(&value, bytes.data(), sizeof value);
  bytes = bytes.subspan(sizeof value);
  return value;
}

/// A head's last four bytes check the rest.
void seal(Bytes& head) { put(head, static_cast<std::uint32_t>(checksumOf(head))); }

bool isSealed(ByteView head) {
  ByteView check = head.last(4);
  return take<std::uint32_t>(check) ==
         static_cast<std::uint32_t>(checksumOf(head.first(head.size() - 4)));
}

// A context holds megabytes, so a thread's recordings share one.
ZSTD_CCtx* compressor() {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx};
  return context.get();
}

ZSTD_DCtx* decompressor() {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx};
  return context.get();
}

[[noreturn]] void throwDamaged(const Chunk& chunk, std::string cause) {
  throw DamageError({false, chunk.offset, chunk.start, std::move(cause)});
}

std::uint32_t formatIn(ByteView found) {
  const auto start = found.first(std::min(found.size(), magic.size()));
  const bool marked = std::ranges::equal(start, std::span{magic}.first(start.size()));
  if (marked && found.size() < preambleBytes) {
    throw Error(fmt::format("cut short at offset {}, before its first tick", found.size()));
  }
  std::uint32_t format = 0;
  Bytes expected;
  if (found.size() == preambleBytes) {
    ByteView rest = found.subspan(magic.size());
    format = take<std::uint32_t>(rest);
    appendPreamble(expected, format);
  }
  if (!marked &&
      (expected.empty() || !std::ranges::equal(found.last(4), ByteView{expected}.last(4)))) {
    throw Error("not a Tickwire replay: give a .twr file that --record wrote");
  }
  const bool isKnown = format >= 1 && format <= replayFormat;
  const std::string formats =
      fmt::format("replay format {}, and this program reads formats 1 to {}", format, replayFormat);
  if (!std::ranges::equal(found, expected)) {
    throw Error(fmt::format("damaged at offset 0: the checksum of its first bytes is wrong{}",
                            isKnown ? "" : "; they claim " + formats));
  }
  if (!isKnown) throw Error(fmt::format("it is of {}: update Tickwire", formats));
  return format;
}

}  // namespace

void appendPreamble(Bytes& out, std::uint32_t format) {
  Bytes preamble{magic.begin(), magic.end()};
  put(preamble, format);
  seal(preamble);
  out.insert(out.end(), preamble.begin(), preamble.end());
}

void appendChunk(Bytes& out, ChunkKind kind, Tick start, Tick last, ByteView plain) {
  const std::size_t bound = ZSTD_compressBound(plain.size());
  if (bound > maxChunkBytes) {
    throw Error(fmt::format("a chunk of {} bytes is too large: the limit is {}", plain.size(),
                            maxChunkBytes));
  }
  Bytes packed(bound);
  const std::size_t size = ZSTD_compressCCtx(compressor(), packed.data(), bound, plain.data(),
                                             plain.size(), ZSTD_CLEVEL_DEFAULT);
  if (ZSTD_isError(size) != 0) throw Error(ZSTD_getErrorName(size));
  appendPacked(out, kind, start, last, ByteView{packed}.first(size));
}

void appendPacked(Bytes& out, ChunkKind kind, Tick start, Tick last, ByteView packed) {
  Bytes head;
  put(head, kind);
  put(head, static_cast<std::uint16_t>(last - start));
  put(head, static_cast<std::uint32_t>(packed.size()));
  put(head, start.count);
  put(head, checksumOf(packed));
  seal(head);
  out.insert(out.end(), head.begin(), head.end());
  out.insert(out.end(), packed.begin(), packed.end());
}

ChunkFile::ChunkFile(ChunkSource in) : in_(std::move(in)) {
  const Bytes* bytes = std::get_if<Bytes>(&in_);
  const std::streamoff size =
      bytes ? std::ssize(*bytes)
            : std::streamoff{std::get<0>(in_)->seekg(0, std::ios::end).tellg()};
  if (size < 0) throw Error("cannot seek in it: give a plain file");
  size_ = static_cast<std::uint64_t>(size);
  Bytes preamble(static_cast<std::size_t>(std::min<std::uint64_t>(size_, preambleBytes)));
  read(0, preamble);
  format_ = formatIn(preamble);
}

void ChunkFile::read(std::uint64_t offset, std::span<std::uint8_t> into) {
  if (const Bytes* bytes = std::get_if<Bytes>(&in_)) {
    if (offset + into.size() > size_) throwDamaged({.offset = offset}, "reading failed");
    std::copy_n(bytes->data() + offset, into.size(), into.data());
    return;
  }
  std::istream& in = *std::get<0>(in_);
  in.clear();
  if (std::exchange(position_, {}) != offset) in.seekg(static_cast<std::streamoff>(offset));
  if (!in.read(reinterpret_cast<char*>(into.data()), std::ssize(into))) {
    hasFailed_ = true;
    throwDamaged({.offset = offset}, "reading failed");
  }
  position_ = offset + into.size();
}

bool ChunkFile::mayHaveChunkAfter(std::uint64_t offset) {
  constexpr std::uint64_t longestSearch = 1 << 20;
  if (size_ - offset > longestSearch) return true;
  Bytes tail(static_cast<std::size_t>(size_ - offset));
  read(offset, tail);
  for (std::size_t at = 1; at + chunkHeadBytes <= tail.size(); ++at) {
    if (isSealed(ByteView{tail}.subspan(at, chunkHeadBytes))) return true;
  }
  return false;
}

Chunk ChunkFile::headAt(std::uint64_t offset) {
  const auto requireUpTo = [&](std::uint64_t end) {
    if (end <= size_) return;
    throw DamageError(
        {true, offset, {}, offset == size_ ? "it has no ending" : "half a chunk follows"});
  };
  requireUpTo(offset + chunkHeadBytes);
  std::array<std::uint8_t, chunkHeadBytes> head{};
  read(offset, head);
  Chunk chunk{.offset = offset};
  if (!isSealed(head)) throwDamaged(chunk, "the checksum of a chunk's head is wrong");

  ByteView rest = head;
  chunk.kind = take<ChunkKind>(rest);
  const auto ticks = take<std::uint16_t>(rest);
  chunk.packedBytes = take<std::uint32_t>(rest);
  const auto start = take<std::int64_t>(rest);
  chunk.checksum = take<std::uint64_t>(rest);
  if (chunk.packedBytes > maxChunkBytes || ticks > maxChunkTicks) {
    throwDamaged(chunk,
                 fmt::format("a chunk claims {} bytes and {} ticks, past the limits of {} and {}",
                             chunk.packedBytes, ticks, maxChunkBytes, maxChunkTicks));
  }
  if (chunk.kind > ChunkKind::lessDetail || (chunk.kind == ChunkKind::ticks) != (ticks > 0) ||
      start < 0 || start > maxTick) {
    throwDamaged(chunk, "a chunk's head makes no sense");
  }
  chunk.start = {start};
  chunk.last = chunk.start + ticks;
  requireUpTo(chunk.end());
  return chunk;
}

ByteView ChunkFile::packed(const Chunk& chunk) {
  packed_.resize(chunk.packedBytes);
  read(chunk.offset + chunkHeadBytes, packed_);
  if (checksumOf(packed_) != chunk.checksum) throwDamaged(chunk, "a chunk's checksum is wrong");
  return packed_;
}

ByteView ChunkFile::plain(const Chunk& chunk) {
  const ByteView bytes = packed(chunk);
  const auto claimed = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (claimed >= ZSTD_CONTENTSIZE_ERROR) throwDamaged(chunk, "a chunk does not state its size");
  // A zstd block takes four bytes at least.
  const std::size_t limit =
      std::min(maxChunkBytes / ZSTD_BLOCKSIZE_MAX, bytes.size() / 4) * ZSTD_BLOCKSIZE_MAX;
  if (claimed > limit) {
    throwDamaged(chunk,
                 fmt::format("a chunk claims {} bytes, past its limit of {}", claimed, limit));
  }
  plain_.resize(static_cast<std::size_t>(claimed));
  const std::size_t size =
      ZSTD_decompressDCtx(decompressor(), plain_.data(), plain_.size(), bytes.data(), bytes.size());
  if (size != claimed) throwDamaged(chunk, "a chunk does not decompress");
  return plain_;
}

}  // namespace tickwire::replay
