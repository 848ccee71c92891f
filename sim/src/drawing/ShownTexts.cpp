// Which texts a frame shows, at a cost that follows what has changed.

#include <algorithm>

#include <tickwire/sim/Table.hpp>
#include <tickwire/sim/detail/Vectorised.hpp>

namespace tickwire::detail {
namespace {

/// Takes those of `ids`, which rise, that a handle names.
void takeNamed(Texts& shown, const Texts& all, std::span<const TextId> ids,
               std::span<const Word> handles) {
  if (ids.empty()) return;
  const auto least = std::max(static_cast<std::uint32_t>(ids.front()), 1U);
  const auto mayBeOne = [least, most = static_cast<std::uint32_t>(ids.back())](Word handle) {
    return std::clamp(static_cast<std::uint32_t>(handle), least, std::max(least, most)) ==
           static_cast<std::uint32_t>(handle);
  };
  const auto next = [&](std::size_t row) {
    return vectorised([&] { return findWord(handles, row, mayBeOne); });
  };
  for (std::size_t row = 0; (row = next(row)) < handles.size(); ++row) {
    const auto id = static_cast<TextId>(handles[row]);
    if (std::ranges::binary_search(ids, id)) shown.take(all, id);
  }
}

}  // namespace

void followShownTexts(Texts& shown, const Texts& all, std::span<const TextId> changed,
                      std::span<const Word> before, std::span<const Word> handles) {
  if (all.empty()) return shown.clear();
  constexpr std::size_t block = 256;
  const auto at = [](std::span<const Word> column, std::size_t row) {
    return row < column.size() ? static_cast<TextId>(column[row]) : TextId::none;
  };
  std::vector<TextId> left;
  const std::size_t rows = std::max(before.size(), handles.size());
  for (std::size_t first = 0; first < rows; first += block) {
    const std::size_t end = std::min(first + block, rows);
    const std::size_t both = std::min({end, before.size(), handles.size()});
    const bool isSame =
        first < both && std::equal(&before[first], before.data() + both, &handles[first]);
    for (std::size_t row = isSame ? both : first; row < end; ++row) {
      const TextId old = at(before, row);
      const TextId id = at(handles, row);
      if (id == old) continue;
      if (old != TextId::none) left.push_back(old);
      if (id != TextId::none) shown.take(all, id);
    }
  }
  // Another row may show the same text.
  std::ranges::sort(left);
  for (const TextId id : left) shown.erase(id);
  takeNamed(shown, all, left, handles);
  takeNamed(shown, all, changed, handles);
}

void TextMemo::bring(Texts& drawn, const Texts& all, std::span<const Word> handles) {
  if (done_ == passes_.size()) passes_.emplace_back();
  Pass& pass = passes_[done_];
  if (all.empty()) handles = {};
  followShownTexts(pass.shown, all, all.changedSince(pass.all), pass.handles, handles);
  pass.all = all;
  pass.handles.assign(handles.begin(), handles.end());

  // What a visitor of the game's own has put there stays.
  const Texts earlier = std::exchange(drawn, pass.shown);
  const Texts none;
  for (const TextId id : earlier.changedSince(done_ > 0 ? passes_[done_ - 1].shown : none)) {
    drawn.take(earlier, id);
  }
  // Any more passes share the last place.
  constexpr std::size_t mostPasses = 8;
  done_ = std::min(done_ + 1, mostPasses - 1);
}

}  // namespace tickwire::detail
