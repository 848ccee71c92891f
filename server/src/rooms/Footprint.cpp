#include "rooms/Footprint.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace tickwire {
namespace {

constexpr std::size_t lineBytes = 64;
/// Bounds on the cost of the hint. The hardware finds the rest of a longer block by itself.
constexpr std::size_t mostBlocks = 512;
constexpr std::size_t mostLines = 32;
constexpr std::size_t growth = 32;
constexpr int countBits = 8;

std::uintptr_t addressOf(const void* block) { return std::bit_cast<std::uintptr_t>(block); }

}  // namespace

Footprint::Scope::Scope(Footprint* footprint) : outer_(std::exchange(current, footprint)) {}

Footprint::Scope::~Scope() { current = outer_; }

void Footprint::add(const void* block, std::size_t bytes) {
  if (blocks_.size() == mostBlocks) return;
  const std::size_t lines = (addressOf(block) % lineBytes + bytes + lineBytes - 1) / lineBytes;
  const std::uintptr_t entry = addressOf(block) << countBits | std::min(lines, mostLines);
  // The list's own growth must not come back here.
  const Scope unlisted{nullptr};
  if (blocks_.size() == blocks_.capacity()) blocks_.reserve(blocks_.size() + growth);
  blocks_.insert(std::ranges::lower_bound(blocks_, entry), entry);
}

void Footprint::remove(const void* block) {
  const auto found = std::ranges::lower_bound(blocks_, addressOf(block) << countBits);
  if (found != blocks_.end() && *found >> countBits == addressOf(block)) blocks_.erase(found);
}

void Footprint::prefetch() const {
  // GCC drops a call to a function that it can see does nothing but prefetch.
  asm volatile("");
  // Neighbouring blocks share lines.
  std::uintptr_t line = 0;
  for (const std::uintptr_t entry : blocks_) {
    const std::uintptr_t first = (entry >> countBits) / lineBytes;
    for (line = std::max(line, first); line < first + entry % (1 << countBits); ++line) {
      __builtin_prefetch(std::bit_cast<const void*>(line * lineBytes), 1, 2);
    }
  }
}

}  // namespace tickwire
