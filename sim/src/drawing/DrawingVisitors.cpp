#include <tickwire/sim/DrawingVisitors.hpp>

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <tickwire/sim/detail/RowsWhere.hpp>

#include "drawing/Styles.hpp"

namespace tickwire {
namespace {

using Store = detail::SpriteStore;

/// Copies sprites into the frame, a block of rows and a column at a time, which vectorises.
class Painter {
 public:
  Painter(const World& world, const Batch& batch, const Grid& grid, Frame& frame)
      : world_(world), sprites_(world.store().columns), batch_(batch), grid_(grid), frame_(frame) {}

  void paint() {
    for (first_ = batch_.begin; first_ < batch_.end; first_ += blockRows) {
      count_ = std::min(blockRows, batch_.end - first_);
      detail::vectorised([&] {
        findViewers();
        hideWithParents();
        choose();
        copyChosen();
      });
    }
    drawStyles(world_, batch_, grid_, frame_);
    frame_.textMemo.bring(frame_.table.texts, world_.texts(), frame_.table.columns[Frame::textId]);
  }

 private:
  static constexpr std::size_t blockRows = 1024;

  const Word* block(Store::Column column) const { return sprites_[column].data() + first_; }

  /// Who may see each row of the block, and has it in sight.
  void findViewers() {
    constexpr auto everyone = static_cast<Word>(Audience::everyone);
    const std::size_t count = count_;
    std::fill_n(viewers_.begin(), count, batch_.sights.empty() ? everyone : 0);
    if (!batch_.sights.empty()) addSights();
    const Word filter = batch_.filter;
    const Word *masks = block(Store::mask), *spaces = block(Store::space);
    for (std::size_t i = 0; i < count; ++i) {
      const Word onScreen = spaces[i] == static_cast<Word>(Space::screen) ? everyone : 0;
      viewers_[i] = (viewers_[i] | onScreen) & ((masks[i] & filter) == filter ? everyone : 0);
    }
    world_.components<SpriteGraphicsComponent>().forEachValue(
        first_, first_ + count,
        [this, first = first_](std::size_t row, SpriteGraphicsComponent each) {
          viewers_[row - first] &= static_cast<Word>(each.audience);
        });
  }

  [[gnu::noinline]] void hideWithParents() {
    if (!world_.declares<AttachedComponent>()) return;
    const Batch children{world_.maskOf<AttachedComponent>(), first_, first_ + count_};
    children.forEach(world_, [this](SpriteId id) {
      const SpriteId parent = world_.get<AttachedComponent>(id).parent;
      Word& viewers = viewers_[id.index - first_];
      if (!world_.contains(parent)) {
        viewers = 0;
      } else if (world_.has<SpriteGraphicsComponent>(parent)) {
        viewers &= static_cast<Word>(world_.get<SpriteGraphicsComponent>(parent).audience);
      }
    });
  }

  void addSights() {
    // All lengths are quartered, so that no sum overflows.
    constexpr int quarter = 2;
    const Word *xs = block(Store::x), *ys = block(Store::y), *widths = block(Store::width),
               *heights = block(Store::height), *shapes = block(Store::shape);
    const std::size_t count = count_;
    std::array<Word, blockRows> lefts, rights, tops, bottoms;
    for (std::size_t i = 0; i < count; ++i) {
      // However it is turned and pivoted, a look reaches no further than its width plus its height.
      const Word reach = std::abs(widths[i] >> quarter) + std::abs(heights[i] >> quarter);
      const bool anyWidth = (widths[i] | (shapes[i] ^ static_cast<Word>(Shape::text))) == 0;
      lefts[i] = anyWidth ? Fixed::lowest().raw() : (xs[i] >> quarter) - reach;
      rights[i] = anyWidth ? Fixed::highest().raw() : (xs[i] >> quarter) + reach;
      tops[i] = (ys[i] >> quarter) - reach;
      bottoms[i] = (ys[i] >> quarter) + reach;
    }
    for (const Sight& sight : batch_.sights) {
      const Vec2 center = grid_.toGrid(sight.box.center());
      const Vec2 span = half(sight.box.size()) / grid_.cellSize;
      const auto isOff = [](Word low, Word high, Fixed middle, Fixed reach) {
        const Word at = middle.raw() >> quarter, room = reach.raw() >> quarter;
        return -Word{low > at + room} | -Word{high < at - room};
      };
      const auto audience = static_cast<Word>(sight.audience);
      for (std::size_t i = 0; i < count; ++i) {
        viewers_[i] |= audience & ~(isOff(lefts[i], rights[i], center.x, span.x) |
                                    isOff(tops[i], bottoms[i], center.y, span.y));
      }
    }
  }

  /// Lists the rows that somebody sees, unless they are so many that the whole block is faster.
  void choose() {
    const std::span<const Word> viewers{viewers_.data(), count_};
    const auto isSeen = [](Word word) { return word != 0; };
    std::uint32_t seen = 0;
    for (const Word word : viewers) seen += isSeen(word) ? 1U : 0U;
    isWhole_ = seen > 2 + count_ / 8;
    chosenCount_ = 0;
    if (isWhole_ || seen == 0) return;
    detail::forEachRowWhere(viewers, isSeen, [this](std::size_t i) {
      chosen_[chosenCount_++] = static_cast<std::uint32_t>(i);
    });
  }

  void copyChosen() {
    checkLooks();
    fill(Frame::index, [first = static_cast<Word>(first_)](std::size_t i) {
      return first + static_cast<Word>(i);
    });
    fill(Frame::audience, [this](std::size_t i) { return viewers_[i]; });
    place(Store::x, Frame::x, grid_.origin.x);
    place(Store::y, Frame::y, grid_.origin.y);
    place(Store::width, Frame::width, 0);
    place(Store::height, Frame::height, 0);
    for (std::size_t word = 0; word < wordCount<Look>; ++word)
      copy(Store::look + word, Frame::look + word);
    copy(Store::angle, Frame::angle);
    copy(Store::generation, Frame::generation);
    copy(Store::jumps, Frame::jumps);
    copy(Store::layer, Frame::layer);
  }

  /// Throws for a look that cannot be drawn as it is meant.
  void checkLooks() {
    const Word *textures = block(Store::texture), *texts = block(Store::text),
               *shapes = block(Store::shape), *frames = block(Store::frame);
    const auto known = static_cast<std::uint32_t>(world_.stage().textures.size());
    const auto isOdd = [=](std::size_t i) {
      const auto shape = static_cast<std::uint32_t>(shapes[i]);
      return Word{static_cast<std::uint32_t>(textures[i]) > known} |
             Word{shape > static_cast<std::uint32_t>(Shape::text)} |
             (shape != static_cast<std::uint32_t>(Shape::text) ? texts[i] : 0);
    };
    Word needsCare = 0;
    forEachChosen([&](std::size_t i, Word keep) { needsCare |= (isOdd(i) | frames[i]) & keep; });
    if (needsCare == 0) return;
    forEachChosen([&](std::size_t i, Word keep) {
      if (keep == 0) return;
      if (isOdd(i) != 0 || static_cast<std::uint32_t>(frames[i]) >
                               checkedFrames_[static_cast<std::size_t>(textures[i])]) {
        checkLook(first_ + i);
      }
    });
  }

  [[gnu::noinline]] void checkLook(std::size_t row) {
    const auto look = sprites_.read<Look>(row, Store::look);
    try {
      if (look.text != TextId::none && look.shape != Shape::text) {
        throw Error(
            "a look has a text that its shape does not show: use Shape::text, or TextId::none");
      }
      if (look.shape > Shape::tiles) {
        throw Error("a look has a shape that only the engine makes: use a camera or a Sound");
      }
      world_.stage().requireAssetsOf(look);
    } catch (const Error& error) {
      throw Error(fmt::format("sprite {}: {}", row, error.what()));
    }
    if (look.shape != Shape::tiles)
      checkedFrames_[static_cast<std::size_t>(look.texture)] = look.frame;
  }

  void copy(std::size_t from, std::size_t to) {
    fill(to, [source = sprites_[from].data() + first_](std::size_t i) { return source[i]; });
  }

  /// Copies from the grid's units to the world's.
  void place(Store::Column from, Frame::Column to, Fixed origin) {
    if (origin == 0 && grid_.cellSize == 1) return copy(from, to);
    fill(to, [source = block(from), origin, scale = grid_.cellSize](std::size_t i) {
      return (origin + Fixed::fromRaw(source[i]) * scale).raw();
    });
  }

  template <class WordAt>
  void fill(std::size_t column, WordAt wordAt) {
    Word* target = frame_.table.columns[column].data() + first_;
    forEachChosen(
        [=](std::size_t i, Word keep) { target[i] = (wordAt(i) & keep) | (target[i] & ~keep); });
  }

  /// Calls `visit(i, keep)`, where `keep` is all ones if that row of the block is chosen, else
  /// zero.
  template <class Visit>
  void forEachChosen(Visit visit) const {
    if (isWhole_) {
      for (std::size_t i = 0, count = count_; i < count; ++i)
        visit(i, viewers_[i] != 0 ? ~Word{} : 0);
    } else {
      for (const std::uint32_t i : std::span{chosen_}.first(chosenCount_)) visit(i, ~Word{});
    }
  }

  const World& world_;
  const Columns& sprites_;
  const Batch& batch_;
  Grid grid_;
  Frame& frame_;

  std::size_t first_ = 0;
  std::size_t count_ = 0;
  std::array<Word, blockRows> viewers_;
  std::array<std::uint32_t, blockRows> chosen_;
  std::size_t chosenCount_ = 0;
  bool isWhole_ = false;
  /// By texture, a frame that its sheet is known to have.
  std::array<std::uint32_t, Stage::maxAssets + 1> checkedFrames_{};
};

}  // namespace

detail::Mask SimpleDrawingVisitor::prepare(World& world) const {
  return prepareGroup(world, only<SpriteGraphicsComponent>);
}

void SimpleDrawingVisitor::draw(const World& world, const Batch& batch, Frame& frame) const {
  Painter{world, batch, {}, frame}.paint();
}

detail::Mask GridDrawingVisitor::prepare(World& world) const {
  return prepareGroup(world, only<SpriteGraphicsComponent>);
}

void GridDrawingVisitor::draw(const World& world, const Batch& batch, Frame& frame) const {
  Painter{world, batch, grid_, frame}.paint();
}

}  // namespace tickwire
