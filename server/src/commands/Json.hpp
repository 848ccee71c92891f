#pragma once

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace tickwire {

using Json = nlohmann::ordered_json;

/// One line on stdout. Names and paths need not be valid UTF-8.
inline void printJson(const Json& json) {
  fmt::print("{}\n", json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace tickwire
