#pragma once

#include "collision/Boxes.hpp"

namespace tickwire {

/// Horizontal bands, cut into cells, that cover some boxes. A key is a band's number and then a
/// cell's, so that keys go band by band and from left to right.
class Bands {
 public:
  /// `some` is not empty.
  Bands(const Boxes& some, const Boxes& others);

  int keyBits() const { return keyBits_; }
  std::uint32_t bandAt(Word y) const { return std::min(gap(top_, y), height_) >> bandShift_; }
  std::uint32_t bandOf(std::uint32_t key) const { return key >> cellBits_; }
  std::uint32_t keyOf(std::uint32_t band, Word left, Word right) const {
    return cellAt(band, left) | (right <= left ? flatBit_ : 0);
  }
  /// The last key in the band that a box may meet among those after it; negative if none.
  Word lastKeyOf(std::uint32_t band, Word left, Word right) const {
    return static_cast<Word>(cellAt(band, right) | flatBit_) | -Word{right <= left};
  }
  Word topOf(std::uint32_t band) const {
    return static_cast<Word>(static_cast<std::uint32_t>(top_) + (band << bandShift_));
  }
  /// From a key to that of the cell below.
  std::uint32_t keysInBand() const { return 1U << cellBits_; }

 private:
  std::uint32_t cellAt(std::uint32_t band, Word x) const {
    return band << cellBits_ | std::min(gap(left_, x), width_) >> cellShift_ << flatBit_;
  }

  // Of the area in which boxes have their top left corners.
  Word left_ = 0;
  Word top_ = 0;
  std::uint32_t width_ = 0;
  std::uint32_t height_ = 0;

  /// 1 if some boxes have no width. Those come last in their cell and look for nothing, so that a
  /// heap of points, which never meet each other, costs little.
  std::uint32_t flatBit_ = 0;
  int bandShift_ = 0;
  int cellShift_ = 0;
  int cellBits_ = 0;
  int keyBits_ = 0;
};

/// Boxes in the order of their keys, once for each band that they lie in.
class Dealt {
 public:
  /// Each column goes on this far past `count`, with keys greater than any.
  static constexpr std::size_t padding = 8;

  /// `names` are what the boxes are called in `places`.
  void deal(const Boxes& from, const Places& names, const Bands& bands);

  std::size_t count = 0;
  Boxes boxes;
  std::vector<Word> keys;
  Places places;

 private:
  void listEntries(const Boxes& from, const Bands& bands);

  // For each box, its first key and how many more bands it lies in.
  std::vector<std::uint32_t> firstKeys_, moreBands_;
  /// A key and a box.
  std::vector<Pair> entries_;
  PairSorter sorter_;
};

}  // namespace tickwire
