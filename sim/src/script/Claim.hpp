#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <tickwire/sim/Match.hpp>

namespace tickwire::script {

/// A match between two ticks, as a claim sees it.
struct Moment {
  Match& match;
  const Table& state;
  const std::optional<Result>& latestResult;
};

/// Gives nothing if the claim holds, and otherwise what is so instead.
using Claim = std::function<std::optional<std::string>(const Moment&)>;

/// Reads what follows `expect`. Throws on a mistake, such as a field that the schema lacks.
Claim parseClaim(std::string_view text, const Schema& schema);

}  // namespace tickwire::script
