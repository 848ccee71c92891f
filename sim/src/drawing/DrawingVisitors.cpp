#include <tickwire/sim/DrawingVisitors.hpp>

#include <functional>

#include <fmt/core.h>

namespace tickwire {
namespace {

using Store = detail::SpriteStore;

/// Copies a batch into the frame a column at a time, which vectorises.
class Painter {
 public:
  Painter(const World& world, const Batch& batch, Frame& frame)
      : world_(world), frame_(frame), chosen_(batch.end) {
    const Columns& sprites = world.store().columns;
    batch.forEach(world, [&](SpriteId id) {
      const Audience audience = world.get<SpriteGraphicsComponent>(id).audience;
      if (audience == Audience::nobody) return;
      chosen_[id.index] = ~Word{};
      frame.table.columns.write(id.index, id.index, Frame::index);
      frame.table.columns.write(audience, id.index, Frame::audience);
      bringAssets(id, sprites.read<Look>(id.index, Store::shape));
    });
    copy(Store::generation, Frame::generation);
    copy(Store::angle, Frame::angle);
    copy(Store::shape, Frame::shape);
    copy(Store::color, Frame::color);
    copy(Store::texture, Frame::texture);
    copy(Store::text, Frame::textId);
    copy(Store::jumps, Frame::jumps);
    if (batch.layered) copy(Store::layer, Frame::layer);
  }

  template <class Map = std::identity>
  void copy(Store::Column from, Frame::Column to, Map map = {}) {
    const std::span<const Word> source = world_.store().columns[from];
    const std::span<Word> target = frame_.table.columns[to];
    for (std::size_t row = 0; row < chosen_.size(); ++row) {
      const Word mapped = map(Fixed::fromRaw(source[row])).raw();
      target[row] ^= (target[row] ^ mapped) & chosen_[row];
    }
  }

 private:
  void bringAssets(SpriteId id, const Look& look) {
    if (static_cast<std::size_t>(look.texture) > world_.stage().textures.size()) {
      throw Error(fmt::format("sprite {} has a missing texture: take handles from World::texture",
                              id.index));
    }
    if (look.text == TextId::none) return;
    const std::string_view text = world_.text(look.text);
    if (!text.empty()) frame_.table.texts.try_emplace(look.text, text);
  }

  const World& world_;
  Frame& frame_;
  /// All ones in each row to draw.
  std::vector<Word> chosen_;
};

}  // namespace

detail::Mask SimpleDrawingVisitor::prepare(World& world) const {
  return prepareGroup(world, only<SpriteGraphicsComponent>);
}

void SimpleDrawingVisitor::draw(const World& world, const Batch& batch, Frame& frame) const {
  Painter painter{world, batch, frame};
  painter.copy(Store::x, Frame::x);
  painter.copy(Store::y, Frame::y);
  painter.copy(Store::width, Frame::width);
  painter.copy(Store::height, Frame::height);
}

detail::Mask GridDrawingVisitor::prepare(World& world) const {
  return prepareGroup(world, only<SpriteGraphicsComponent>);
}

void GridDrawingVisitor::draw(const World& world, const Batch& batch, Frame& frame) const {
  const auto scaled = [&](Fixed length) { return length * grid_.cellSize; };
  Painter painter{world, batch, frame};
  painter.copy(Store::x, Frame::x, [&](Fixed x) { return grid_.toWorld({x, 0}).x; });
  painter.copy(Store::y, Frame::y, [&](Fixed y) { return grid_.toWorld({0, y}).y; });
  painter.copy(Store::width, Frame::width, scaled);
  painter.copy(Store::height, Frame::height, scaled);
}

}  // namespace tickwire
