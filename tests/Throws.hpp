#pragma once

#include <gmock/gmock.h>

#include <tickwire/sim/Error.hpp>

namespace tickwire {

/// Matches a function that throws an Error whose message has these words.
inline auto throwsAbout(const std::string& words) {
  return ::testing::ThrowsMessage<Error>(::testing::HasSubstr(words));
}

}  // namespace tickwire
