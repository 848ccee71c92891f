#pragma once

#include <array>

#include <tickwire/protocol/TableDelta.hpp>

namespace tickwire::replay {

/// The last two tables of a run, against which the next is coded.
class TableTrail {
 public:
  Table& latest() { return tables_[latest_]; }

  Baselines baselines() const {
    return {&tables_[latest_], hasOlder_ ? &tables_[1 - latest_] : nullptr};
  }
  /// Makes the latest the older. Returns the place of the new latest, for the caller to fill.
  Table& advance() {
    latest_ = 1 - latest_;
    hasOlder_ = true;
    return latest();
  }
  /// Makes a copy the latest.
  void add(const Table& table) { advance() = table; }
  /// The latest table is a keyframe: a reader knows nothing before it.
  void restart() { hasOlder_ = false; }

 private:
  std::array<Table, 2> tables_;
  std::size_t latest_ = 0;
  bool hasOlder_ = false;
};

}  // namespace tickwire::replay
