#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace tickwire::detail {

class SpriteTrees;

/// Which rows may have moved, or changed their size or components, since the queries last looked.
/// It is not state, and a copy starts afresh.
class Moves {
 public:
  Moves() = default;
  Moves(const Moves& /*other*/) {}
  Moves(Moves&&) = default;
  Moves& operator=(const Moves& other) { return *this = Moves{other}; }
  Moves& operator=(Moves&&) = default;

  void note(std::size_t row) {
    if (room_ != 0) append(row);
  }
  /// For code that writes whole columns. No game code runs meanwhile, so loans end here.
  void noteAll() {
    room_ = 0;
    if (!lent_.empty()) endLoans();
  }
  /// The game has a reference to the row's collider, and may write through it at any time.
  void noteLoan(std::size_t row);

  /// Starts a list of up to `room` rows, unless one is being kept. Gives that list's number.
  std::uint64_t follow(std::size_t room);
  std::span<const std::uint32_t> noted() const { return noted_; }
  std::span<const std::uint32_t> lent() const { return lent_; }

  /// What the queries keep.
  std::shared_ptr<SpriteTrees> trees;

 private:
  void append(std::size_t row);
  void endLoans();

  std::uint64_t list_ = 0;
  /// Zero once the list is incomplete.
  std::size_t room_ = 0;
  std::vector<std::uint32_t> noted_, lent_;
  std::vector<bool> isLent_;
};

}  // namespace tickwire::detail
