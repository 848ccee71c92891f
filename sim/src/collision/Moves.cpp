#include <tickwire/sim/detail/Moves.hpp>

namespace tickwire::detail {

std::uint64_t Moves::follow(std::size_t room) {
  if (room_ != 0) return list_;
  room_ = room;
  noted_.clear();
  return ++list_;
}

void Moves::append(std::size_t row) {
  noted_.push_back(static_cast<std::uint32_t>(row));
  --room_;
}

void Moves::noteLoan(std::size_t row) {
  if (row >= isLent_.size()) isLent_.resize(row + 1);
  if (!isLent_[row]) lent_.push_back(static_cast<std::uint32_t>(row));
  isLent_[row] = true;
}

void Moves::endLoans() {
  for (const std::uint32_t row : lent_) isLent_[row] = false;
  lent_.clear();
}

}  // namespace tickwire::detail
