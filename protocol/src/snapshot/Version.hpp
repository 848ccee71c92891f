#pragma once

#include <memory>

#include "codec/TableView.hpp"

namespace tickwire::snapshot {

/// What a slice holds for one tick or more, as a viewer gets it. Most columns seldom change, so
/// successive versions keep them in a base that they share, and own only the rest.
class Version {
 public:
  Version() = default;
  Version(const Version&) = delete;
  Version& operator=(const Version&) = delete;
  ~Version() = default;

  // These fill a version that is new or cleared.

  /// Becomes what follows `before`, which may be null. False, and no change, if that is the same.
  bool follow(const Version* before, const TableView& words, const Texts& texts);
  /// Becomes a frame's slice with positions to the nearest 1/16, and the angles of small sprites to
  /// 1/64.
  void round(std::shared_ptr<const Version> exact);
  /// Lets go of all that it shares, and keeps its own storage for the next use.
  void clear();

  const TableView& words() const { return words_; }
  const Texts& texts() const { return texts_; }
  /// What it was rounded from, if it was.
  const std::shared_ptr<const Version>& exact() const { return exact_; }
  bool isRounded() const { return exact_ != nullptr; }
  /// Its own, and its share of its base.
  std::size_t bytes() const;

  /// Gives up its memory, and says how much that frees. It can be a baseline no more.
  std::size_t evict();
  bool isEvicted() const { return base_ == nullptr || (exact_ && exact_->base_ == nullptr); }

  /// No two exact versions of a feed have the same. A rounded one has that of its original.
  std::uint64_t serial = 0;
  /// The last tick at which the slice still held this.
  Tick lastCurrent{};

 private:
  using Base = std::shared_ptr<const std::vector<Word>>;

  void fill(const TableView& words, Base base, std::uint64_t shared, Texts texts);
  void takeParts(const Version* before, PartsView parts);
  static Base baseOf(const ColumnsView& columns);
  bool hasBesidesColumns(const TableView& words, const Texts& texts) const;
  std::size_t ownBytes() const;

  Texts texts_;
  std::shared_ptr<const Version> exact_;
  TableView words_;
  /// The globals, and then the columns that are not shared.
  std::vector<Word> own_;
  Base base_;
  /// Shared with the versions before and after, for as long as each stays the same.
  std::vector<std::shared_ptr<Columns>> parts_;
  /// How many columns were copied unchanged since the base was made, for want of a newer one.
  std::size_t waste_ = 0;
};

/// A version that a viewer holds, and the tick under which it does.
struct Held {
  Tick tick{};
  std::shared_ptr<const Version> version{};

  explicit operator bool() const { return version != nullptr; }
};

}  // namespace tickwire::snapshot
