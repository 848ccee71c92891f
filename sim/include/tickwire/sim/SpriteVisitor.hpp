#pragma once

#include <tickwire/sim/Visitor.hpp>
#include <tickwire/sim/detail/ColumnLoop.hpp>
#include <tickwire/sim/detail/Parameters.hpp>

namespace tickwire {

/// Makes a visitor of a type with a constant `visit`.
///
///     struct Friction : SpriteVisitor<Friction> {
///       void visit(Sprite& sprite) const { sprite.velocity *= 0.98; }
///     };
///
/// A `visit` that takes only the sprite is vectorised, and must do nothing but change that sprite.
/// It may instead take, in any order, `Sprite&`, `SpriteId`, `World&` and references to components.
/// It then gets the sprites that have those components, one by one in the scene's order.
///
/// `Needs` are further components that a sprite must have.
template <class Self, class... Needs>
class SpriteVisitor : public Visitor {
 public:
  detail::Mask prepare(World& world) const override {
    if (dynamic_cast<const Self*>(this) == nullptr) {
      throw Error("a visitor would run the visit of " + std::string{detail::typeName<Self>()} +
                  ": give SpriteVisitor<...> the visitor's own name");
    }
    return parameters().prepare(world) | prepareGroup(world, only<Needs...>);
  }

  bool isLocal() const final { return parameters().onlySprite; }

  void visitBatch(World& world, const Batch& batch) const final {
    const auto& self = static_cast<const Self&>(*this);
    using Parameters = decltype(parameters());
    if constexpr (!Parameters::template suits<decltype(&Self::visit), const Self&>) {
      // The cause has been named, so the errors that follow from it are spared.
    } else if constexpr (Parameters::onlySprite) {
      detail::ColumnLoop<Self>::run(self, world, batch);
    } else {
      batch.forEach(world, [&](SpriteId id) {
        Parameters::call([&](auto&... arguments)
                             TICKWIRE_INLINES_CALLS { self.visit(arguments...); },
                         world, id);
      });
    }
  }

 private:
  static auto parameters() { return decltype(detail::parametersOf(&Self::visit)){}; }
};

}  // namespace tickwire
