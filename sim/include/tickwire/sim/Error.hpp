#pragma once

#include <stdexcept>

namespace tickwire {

/// Misuse or bad input. The message is one line that names the cause and, if any, the remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace tickwire
