#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include <tickwire/sim/Visitor.hpp>

namespace tickwire {

/// A visitor, with the sprites that it is limited to.
template <class Kind>
struct Pass {
  std::shared_ptr<const Kind> visitor;
  std::string_view name;
  detail::Mask filter = 0;
  /// The visitor's detail::typeKey.
  std::size_t type = 0;
  bool isPredicted = false;
};

/// Decides the order in which a world's sprites are visited. It holds no state. In any scene they
/// are drawn by layer, and then by index.
class AbstractScene {
 public:
  virtual ~AbstractScene() = default;

  /// Runs the passes in turn. Neighbouring local visitors share each batch while it is in cache.
  void accept(std::span<const Pass<Visitor>> passes, World& world, std::size_t batchSize) const;
  void accept(const Pass<DrawingVisitor>& pass, const World& world, std::span<const Sight> sights,
              Frame& frame) const;

  /// Throws if one of these sprite layers has no place in the scene.
  virtual void checkLayers(std::span<const Word> layers) const = 0;

 private:
  /// Every row, in visit order; or nothing, for the order of the indexes.
  virtual std::span<const std::uint32_t> order(World& world) const = 0;
};

/// Visits by index. A sprite may have any layer.
class SimpleScene : public AbstractScene {
 public:
  void checkLayers(std::span<const Word> /*layers*/) const override {}

 private:
  std::span<const std::uint32_t> order(World& /*world*/) const override { return {}; }
};

/// Visits from layer 0 up, and by index within a layer.
///
///     engine.setScene(LayeredScene{3});  // layers 0, 1 and 2
class LayeredScene : public AbstractScene {
 public:
  static constexpr int maxLayers = 256;

  explicit LayeredScene(int layers);

  void checkLayers(std::span<const Word> layers) const override;

 private:
  std::span<const std::uint32_t> order(World& world) const override;

  int layers_;
};

}  // namespace tickwire
