#include <tickwire/sim/detail/Vectorised.hpp>

#include <cstdlib>

namespace tickwire::detail {

bool useAvx2() {
#if defined(__x86_64__)
  static const bool use = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                          __builtin_cpu_supports("bmi2") &&
                          std::getenv("TICKWIRE_BASELINE") == nullptr;
  return use;
#else
  return false;
#endif
}

}  // namespace tickwire::detail
