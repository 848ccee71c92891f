#include <tickwire/sim/DrawingVisitors.hpp>

#include <algorithm>
#include <array>

#include <fmt/core.h>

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
      detail::vectorised([&] { findViewers(); });
      choose();
      if (chosenCount_ > 0) detail::vectorised([&] { copyChosen(); });
    }
  }

 private:
  static constexpr std::size_t blockRows = 1024;

  const Word* block(Store::Column column) const { return sprites_[column].data() + first_; }

  /// Who has each row of the block in sight.
  void findViewers() {
    constexpr auto everyone = static_cast<Word>(Audience::everyone);
    const std::size_t count = count_;
    std::fill_n(viewers_.begin(), count, batch_.sights.empty() ? everyone : 0);
    for (const Sight& sight : batch_.sights) addSight(sight);
    const Word filter = batch_.filter;
    const Word *masks = block(Store::mask), *spaces = block(Store::space);
    for (std::size_t i = 0; i < count; ++i) {
      const Word onScreen = spaces[i] == static_cast<Word>(Space::screen) ? everyone : 0;
      viewers_[i] = (viewers_[i] | onScreen) & ((masks[i] & filter) == filter ? everyone : 0);
    }
  }

  void addSight(const Sight& sight) {
    // All lengths are quartered, so that no sum overflows.
    constexpr int quarter = 2;
    const Vec2 center = grid_.toGrid(sight.box.center());
    const Vec2 span = half(sight.box.size()) / grid_.cellSize;
    const auto audience = static_cast<Word>(sight.audience);
    const Word *xs = block(Store::x), *ys = block(Store::y), *widths = block(Store::width),
               *heights = block(Store::height), *shapes = block(Store::shape);
    const auto gap = [](Word place, Fixed middle, Fixed reach) {
      return std::abs((place >> quarter) - (middle.raw() >> quarter)) - (reach.raw() >> quarter);
    };
    for (std::size_t i = 0, count = count_; i < count; ++i) {
      // However it is turned and pivoted, a look reaches no further than its width plus its height.
      const Word reach = std::abs(widths[i] >> quarter) + std::abs(heights[i] >> quarter);
      const bool anyWidth = (widths[i] | (shapes[i] ^ static_cast<Word>(Shape::text))) == 0;
      const Word across = gap(xs[i], center.x, span.x) & (anyWidth ? 0 : ~Word{});
      viewers_[i] |= std::max(across, gap(ys[i], center.y, span.y)) <= reach ? audience : 0;
    }
  }

  void choose() {
    const std::span<const Word> viewers{viewers_.data(), count_};
    const auto isSeen = [](Word word) { return word != 0; };
    const auto& graphics = world_.components<SpriteGraphicsComponent>();
    chosenCount_ = 0;
    for (std::size_t i = 0; (i = findWord(viewers, i, isSeen)) < count_; ++i) {
      const auto row = static_cast<std::uint32_t>(first_ + i);
      const Audience audience = graphics[row].audience & static_cast<Audience>(viewers[i]);
      if (audience == Audience::nobody) continue;
      chosen_[chosenCount_++] = row;
      frame_.table.columns.write(row, row, Frame::index);
      frame_.table.columns.write(audience, row, Frame::audience);
      bringAssets(row);
    }
  }

  void bringAssets(std::uint32_t row) {
    if (sprites_.read<std::uint32_t>(row, Store::texture) > world_.stage().textures.size()) {
      throw Error(
          fmt::format("sprite {} has a missing texture: take handles from World::texture", row));
    }
    const auto id = sprites_.read<TextId>(row, Store::text);
    if (id == TextId::none) return;
    const std::string_view text = world_.text(id);
    if (!text.empty()) frame_.table.texts.try_emplace(id, text);
  }

  void copyChosen() {
    const auto same = [](Fixed word) { return word; };
    const auto scaled = [size = grid_.cellSize](Fixed length) { return length * size; };
    copy(Store::x, Frame::x, [grid = grid_](Fixed x) { return grid.toWorld({x, 0}).x; });
    copy(Store::y, Frame::y, [grid = grid_](Fixed y) { return grid.toWorld({0, y}).y; });
    copy(Store::width, Frame::width, scaled);
    copy(Store::height, Frame::height, scaled);
    // The angle and the look lie side by side in both.
    for (std::size_t word = 0; word <= wordCount<Look>; ++word)
      copy(Store::angle + word, Frame::angle + word, same);
    copy(Store::generation, Frame::generation, same);
    copy(Store::jumps, Frame::jumps, same);
    if (batch_.layered) copy(Store::layer, Frame::layer, same);
  }

  template <class Map>
  void copy(std::size_t from, std::size_t to, Map map) {
    const Word* source = sprites_[from].data();
    Word* target = frame_.table.columns[to].data();
    const auto copyRow = [&](std::size_t row) {
      target[row] = map(Fixed::fromRaw(source[row])).raw();
    };
    if (chosenCount_ == count_) {
      for (std::size_t row = first_, end = first_ + count_; row < end; ++row) copyRow(row);
    } else {
      for (const std::uint32_t row : std::span{chosen_}.first(chosenCount_)) copyRow(row);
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

void AnimationVisitor::visit(Sprite& sprite, AnimationComponent& animation, SpriteId id,
                             World& world) const {
  const std::uint32_t cell = animation.age++ / std::max(animation.ticksEach, 1U);
  if (cell < animation.count) {
    sprite.look.frame = animation.first + cell;
  } else if (animation.loops) {
    sprite.look.frame = animation.first;
    animation.age = 1;
  } else {
    world.remove(id);
  }
}

}  // namespace tickwire
