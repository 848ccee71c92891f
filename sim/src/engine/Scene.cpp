#include <tickwire/sim/Scene.hpp>

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include <fmt/core.h>

#include <tickwire/sim/detail/Vectorised.hpp>

namespace tickwire {

bool detail::useAvx2() {
#if defined(__x86_64__)
  static const bool use =
      __builtin_cpu_supports("avx2") && std::getenv("TICKWIRE_BASELINE") == nullptr;
  return use;
#else
  return false;
#endif
}

void AbstractScene::accept(std::span<const Pass<Visitor>> passes, World& world,
                           std::size_t batchSize) const {
  while (!passes.empty()) {
    const std::size_t rows = world.store().rows();
    std::size_t local = 0;
    while (local < passes.size() && passes[local].visitor->isLocal()) ++local;
    for (std::size_t begin = 0; begin < rows; begin += batchSize) {
      for (const auto& pass : passes.first(local)) {
        pass.visitor->visitBatch(world, {pass.filter, begin, std::min(begin + batchSize, rows)});
      }
    }
    if (local == passes.size()) return;
    const auto& whole = passes[local];
    whole.visitor->visitBatch(world, {whole.filter, 0, rows, order(world), isLayered()});
    passes = passes.subspan(local + 1);
  }
}

void AbstractScene::accept(const Pass<DrawingVisitor>& pass, const World& world,
                           std::span<const Sight> sights, Frame& frame) const {
  pass.visitor->draw(world, {pass.filter, 0, world.store().rows(), {}, isLayered(), sights}, frame);
}

LayeredScene::LayeredScene(int layers) : layers_(layers) {
  if (layers < 1 || layers > maxLayers) {
    throw Error(fmt::format("a LayeredScene has 1 to {} layers, not {}", maxLayers, layers));
  }
}

void LayeredScene::checkLayers(std::span<const Word> layers) const {
  Word lowest = 0;
  Word highest = 0;
  for (const Word layer : layers) {
    lowest = std::min(lowest, layer);
    highest = std::max(highest, layer);
  }
  if (lowest < 0 || highest >= layers_) {
    throw Error(fmt::format("layer {} is out of range: the scene has layers 0 to {}",
                            lowest < 0 ? lowest : highest, layers_ - 1));
  }
}

std::vector<std::uint32_t> LayeredScene::order(const World& world) const {
  const std::span<const Word> layers = world.store().columns[detail::SpriteStore::layer];
  checkLayers(layers);
  std::vector<std::uint32_t> next(static_cast<std::size_t>(layers_));
  for (const Word layer : layers) ++next[static_cast<std::size_t>(layer)];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
  std::vector<std::uint32_t> rows(layers.size());
  for (std::uint32_t row = 0; row < rows.size(); ++row) {
    rows[next[static_cast<std::size_t>(layers[row])]++] = row;
  }
  return rows;
}

}  // namespace tickwire
