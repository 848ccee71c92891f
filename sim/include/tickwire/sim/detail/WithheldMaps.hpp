#pragma once

#include <bitset>
#include <memory>

#include <tickwire/sim/Stage.hpp>

namespace tickwire::detail {

/// The tile maps that are blank in the Stage, as not everyone may see them.
struct WithheldMaps {
  using Set = std::bitset<Stage::maxAssets>;

  /// As the setup made it, if any map is withheld.
  std::shared_ptr<const Stage> wholeStage{};
  Set all{};
  /// Those whose patches are known to hold every tile. It is no state: it only saves looking.
  Set laid{};
};

}  // namespace tickwire::detail
