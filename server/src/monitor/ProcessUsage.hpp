#pragma once

#include <cstdint>
#include <vector>

// What Linux tells a process about itself.
namespace tickwire {

std::vector<int> openDescriptors();
std::uint64_t descriptorLimit();
std::uint64_t residentBytes();
/// Of all its threads, in user and kernel code.
double cpuSeconds();

}  // namespace tickwire
