#pragma once

#include <algorithm>

#include <gmock/gmock.h>

#include "tests/e2e/Process.hpp"

namespace tickwire::e2e {

using Words = std::vector<std::string>;

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// A server on a free port.
struct Served {
  explicit Served(const Words& arguments, const Words& environment = {})
      : process(Words{"tickwire", "serve", "--port", "0"} + arguments, environment),
        address(process.awaitOutput("(\\S+#[0-9a-f]{32})\n")) {}

  std::string place() const { return address.substr(0, address.find('#')); }
  std::string port() const { return place().substr(place().rfind(':') + 1); }
  std::string fingerprint() const { return address.substr(address.find('#')); }

  Process process;
  std::string address;
};

/// Runs tickwire, which must end with `status` and one line that holds `words`.
inline void expectError(const Words& arguments, int status, const std::string& words) {
  const Outcome outcome = run(Words{"tickwire"} + arguments);
  EXPECT_EQ(outcome.status, status) << words;
  EXPECT_THAT(outcome.err, ::testing::HasSubstr(words));
  EXPECT_EQ(std::count(outcome.err.begin(), outcome.err.end(), '\n'), 1) << outcome.err;
}

}  // namespace tickwire::e2e
