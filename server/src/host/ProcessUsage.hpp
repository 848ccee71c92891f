#pragma once

#include <cstdint>

// What Linux tells a process about itself.
namespace tickwire {

std::uint64_t openDescriptors();
std::uint64_t descriptorLimit();
/// As far as the process may. Returns the new limit.
std::uint64_t raiseDescriptorLimit();
std::uint64_t residentBytes();
/// Of all its threads, in user and kernel code.
double cpuSeconds();

}  // namespace tickwire
