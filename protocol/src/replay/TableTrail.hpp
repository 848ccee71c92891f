#pragma once

#include <array>

#include <tickwire/protocol/TableDelta.hpp>

namespace tickwire::replay {

/// The last two tables of a run, against which the next is coded, and room for that next.
class TableTrail {
 public:
  Table& latest() { return tables_[latest_]; }
  Table& next() { return tables_[(latest_ + 1) % 3]; }

  /// For next().
  Baselines baselines() const {
    return {&tables_[latest_], hasOlder_ ? &tables_[(latest_ + 2) % 3] : nullptr};
  }
  /// Makes next() the latest.
  void advance() {
    latest_ = (latest_ + 1) % 3;
    hasOlder_ = true;
  }
  /// The latest table is a keyframe: a reader knows nothing before it.
  void restart() { hasOlder_ = false; }

 private:
  std::array<Table, 3> tables_;
  std::size_t latest_ = 0;
  bool hasOlder_ = false;
};

}  // namespace tickwire::replay
