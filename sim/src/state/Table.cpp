#include <tickwire/sim/Table.hpp>

#include <algorithm>
#include <cstring>

#include <fmt/format.h>
#include <xxhash.h>

namespace tickwire {
namespace {

/// The room for columns that grow from `before` rows to `rows`. Short ones stay tight, as a server
/// holds thousands. Long ones take an odd number of cache lines, so that neighbours use different
/// cache sets.
std::size_t strideFor(std::size_t before, std::size_t rows) {
  constexpr std::size_t line = 16;
  if (rows <= 4 * line) return (rows + 3) / 4 * 4;
  return ((std::max(rows, before + before / 2) + line - 1) / line | 1) * line;
}

/// Not inlined: where g++ knows a bound, it copies with an instruction that is slow to start.
[[gnu::noinline]] void copyBytes(const std::byte* from, std::size_t size, std::byte* to) {
  std::copy_n(from, size, to);
}

/// Hashes the pieces of a table. Short ones are gathered first, as each call has a fixed cost.
class Hasher {
 public:
  explicit Hasher(Hash seed) : hash_(static_cast<std::uint64_t>(seed)) {}

  void add(const void* bytes, std::size_t size) {
    if (used_ + size > room) flush();
    if (size > room) return mix({static_cast<const std::byte*>(bytes), size});
    copyBytes(static_cast<const std::byte*>(bytes), size, gathered_.data() + used_);
    used_ += size;
  }
  void add(std::uint64_t number) { addShort(&number, sizeof number, sizeof number); }
  void add(const Columns& columns) {
    const std::size_t size = columns.rows() * sizeof(Word);
    for (std::size_t i = 0; size != 0 && i < columns.width(); ++i) {
      // A column has room for a multiple of four words.
      if (size <= 8 * shortStep) {
        addShort(columns[i].data(), size, shortStep);
      } else {
        add(columns[i].data(), size);
      }
    }
  }

  Hash finish() {
    flush();
    return Hash{hash_};
  }

 private:
  static constexpr std::size_t room = 4096;
  static constexpr std::size_t shortStep = 4 * sizeof(Word);

  /// Reads whole steps, and so perhaps past the end.
  void addShort(const void* bytes, std::size_t size, std::size_t step) {
    if (used_ + size > room) flush();
    std::byte* const to = gathered_.data() + used_;
    for (std::size_t at = 0; at < size; at += step) {
      std::memcpy(to + at, static_cast<const std::byte*>(bytes) + at, step);
    }
    used_ += size;
  }
  void mix(std::span<const std::byte> bytes) {
    const std::array both{hash_, XXH3_64bits(bytes.data(), bytes.size())};
    hash_ = XXH3_64bits(both.data(), sizeof both);
  }
  void flush() { mix(std::span{gathered_}.first(std::exchange(used_, 0))); }

  std::uint64_t hash_;
  std::array<std::byte, room + shortStep> gathered_;
  std::size_t used_ = 0;
};

}  // namespace

void Columns::resize(std::size_t rows) {
  constexpr std::size_t fewRows = 64;
  if (rows > stride_ || std::max(rows, fewRows) < stride_ / 4) {
    Columns moved;
    moved.width_ = width_;
    moved.rows_ = std::min(rows_, rows);
    moved.stride_ = strideFor(moved.rows_, rows);
    moved.words_.resize(width_ * moved.stride_);
    for (std::size_t column = 0; column < width_; ++column) {
      std::ranges::copy((*this)[column].first(moved.rows_), moved[column].begin());
    }
    *this = std::move(moved);
  }
  // What lies past the last row is kept zero, so that growing writes nothing.
  for (std::size_t column = 0; rows < rows_ && column < width_; ++column) {
    std::ranges::fill((*this)[column].subspan(rows), 0);
  }
  rows_ = rows;
}

bool Columns::operator==(const Columns& other) const {
  if (width_ != other.width_ || rows_ != other.rows_) return false;
  for (std::size_t column = 0; column < width_; ++column) {
    if (!std::ranges::equal((*this)[column], other[column])) return false;
  }
  return true;
}

std::size_t Table::bytes() const {
  std::size_t words = globals.size() + columns.width() * columns.rows();
  for (const Columns& part : parts) words += part.width() * part.rows();
  return words * sizeof(Word);
}

std::optional<std::size_t> findRow(const Columns& part, std::size_t key) {
  const std::span<const Word> keys = part[0];
  const auto asKey = [](Word word) { return std::size_t{static_cast<std::uint32_t>(word)}; };
  const auto found = std::ranges::lower_bound(keys, key, {}, asKey);
  if (found == keys.end() || asKey(*found) != key) return {};
  return static_cast<std::size_t>(found - keys.begin());
}

Hash hashOf(const Table& table, Hash previous) {
  Hasher hasher{previous};
  hasher.add(static_cast<std::uint64_t>(table.tick.count));
  hasher.add(table.globals.size());
  hasher.add(table.columns.width());
  hasher.add(table.columns.rows());
  hasher.add(table.globals.data(), table.globals.size() * sizeof(Word));
  hasher.add(table.columns);
  for (const Columns& part : table.parts) {
    hasher.add(std::uint64_t{part.width()} << 32 | part.rows());
    hasher.add(part);
  }
  for (const auto& [id, text] : table.texts) {
    hasher.add(static_cast<std::uint64_t>(id) << 32 | text.size());
    hasher.add(text.data(), text.size());
  }
  return hasher.finish();
}

std::string toString(Hash hash) { return fmt::format("{:016x}", static_cast<std::uint64_t>(hash)); }

}  // namespace tickwire
