#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <tickwire/sim/Table.hpp>

namespace tickwire {

/// Reads one value of a saved state as a person would: a text as a whole, and nothing where a list
/// has ended or an optional is empty. It outlives the layout.
class CellReader {
 public:
  /// Gives the words that a layout names.
  using WordAt = std::function<Word(std::size_t)>;
  static WordAt run(std::span<const Word> words) {
    return [words](std::size_t word) { return words[word]; };
  }
  static WordAt row(const Columns& columns, std::size_t row, std::size_t firstColumn) {
    return [=, &columns](std::size_t word) { return columns[firstColumn + word][row]; };
  }

  CellReader(const FieldLayout& layout, FieldCell cell);

  FieldKind kind() const { return value_.field.kind; }
  bool isInUse(const WordAt& words) const { return closedGuard(words) == nullptr; }
  /// Of a cell that is not in use, such as "Game.deck.size is 3".
  std::string whyUnused(const WordAt& words) const;
  /// Of a cell that is not in use: how many of its indexes pick the list or the optional. No later
  /// cell that shares those is in use.
  std::size_t unusedDepth(const WordAt& words) const {
    return closedGuard(words)->field.extents.size();
  }

  Word number(const WordAt& words) const { return value_.read(words); }
  /// Of a cell of the kind `text`.
  std::string text(const WordAt& words) const;
  /// A number, a text in quotes, or "none".
  std::string show(const WordAt& words) const;

 private:
  struct OwnCell {
    Field field;
    std::uint32_t offset = 0;

    Word read(const WordAt& words, std::uint32_t further = 0) const;
  };
  /// A size or a flag, which must be above `index`.
  struct Guard : OwnCell {
    std::uint32_t index = 0;
  };

  /// The outermost, or null.
  const Guard* closedGuard(const WordAt& words) const;

  OwnCell value_;
  /// Innermost first.
  std::vector<Guard> guards_;
};

}  // namespace tickwire
