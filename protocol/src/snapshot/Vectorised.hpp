#pragma once

#include <tickwire/sim/detail/ColumnLoop.hpp>

namespace tickwire::snapshot {

template <class Work>
#if defined(__x86_64__)
[[gnu::target("avx2")]]
#endif
[[gnu::flatten]] auto
withAvx2(const Work& work) {
  return work();
}

/// Runs `work`, with all that it calls compiled for the widest vectors that the engine uses.
template <class Work>
auto vectorised(const Work& work) {
  return detail::useAvx2() ? withAvx2(work) : work();
}

}  // namespace tickwire::snapshot
