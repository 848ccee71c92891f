// For LD_PRELOAD: the wall clock leaps a year forward and back again, every other second.

#include <ctime>

#include <sys/syscall.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the header's are reserved.
extern "C" int clock_gettime(clockid_t clock, timespec* time) noexcept {
  constexpr time_t year = time_t{366} * 24 * 3600;
  const auto status = static_cast<int>(syscall(SYS_clock_gettime, clock, time));
  if (status == 0 && clock == CLOCK_REALTIME && time->tv_sec % 2 == 1) time->tv_sec += year;
  return status;
}
