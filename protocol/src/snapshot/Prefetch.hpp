#pragma once

#include <algorithm>
#include <cstddef>

#include "snapshot/TableView.hpp"

// A server's rooms take turns, so each finds the cache cold, and waiting for memory is most of what
// a small room's snapshots cost. Loads that are begun together wait together.
namespace tickwire::snapshot {

/// Of a large block only the start: the processor sees the rest coming.
inline void prefetch(const void* start, std::size_t bytes = 1) {
  constexpr std::size_t line = 64;
  for (std::size_t at = 0; at < std::min(bytes, 48 * line); at += line) {
    __builtin_prefetch(static_cast<const char*>(start) + at);
  }
  // Else g++ takes a function that only prefetches to do nothing, and drops the call.
  asm volatile("");
}

/// All but the base.
inline void prefetch(const TableView& table) {
  const ColumnsView& columns = table.columns;
  const std::size_t owned = columns.width - static_cast<std::size_t>(std::popcount(columns.shared));
  prefetch(table.globals.data(), table.globals.size_bytes());
  prefetch(columns.own, owned * columns.stride * sizeof(Word));
}

}  // namespace tickwire::snapshot
