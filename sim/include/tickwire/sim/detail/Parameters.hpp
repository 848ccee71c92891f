#pragma once

#include <type_traits>
#include <utility>

#include <tickwire/sim/Visitor.hpp>
#include <tickwire/sim/detail/Vectorised.hpp>

// Calls a user's function with whatever its parameters ask for.
namespace tickwire::detail {

template <class T>
concept IsComponent = !std::same_as<T, Sprite> && !std::same_as<T, SpriteId> &&
                      !std::same_as<T, World> && !std::same_as<T, Input>;

/// Writes to it would go to a copy.
template <class T>
concept IsCopied = !std::is_reference_v<T> && !std::is_empty_v<T> && !std::same_as<T, SpriteId> &&
                   !std::same_as<T, Input>;

template <class... Parameter>
struct Parameters {
  static_assert((!IsCopied<Parameter> && ...),
                "A Sprite, a World or a component that is taken by value is a copy, and writes to "
                "it would be lost. Write `Sprite&`, or `const Sprite&` to only read it.");

  static constexpr bool onlySprite = (std::same_as<std::remove_cvref_t<Parameter>, Sprite> && ...);
  template <class Member, class Owner>
  static constexpr bool suits = std::is_invocable_v<Member, Owner, Parameter&...>;

  /// The mask of the sprites that have every component asked for.
  static Mask prepare(World& world) {
    return (everySprite.mask(world) | ... | maskFor<std::remove_cvref_t<Parameter>>(world));
  }

  template <class Function, class... Extra>
  TICKWIRE_INLINES_CALLS static void call(Function&& function, World& world, SpriteId id,
                                          const Extra&... extra) {
    SpriteEdit sprite = world.edit(id);
    function(argument<Parameter>(world, id, *sprite, extra...)...);
  }

 private:
  template <class T>
  static Mask maskFor([[maybe_unused]] World& world) {
    if constexpr (IsComponent<T>) {
      return prepareGroup(world, only<T>);
    } else {
      return 0;
    }
  }

  template <class Taken, class... Extra>
  static auto& argument(World& world, const SpriteId& id, Sprite& sprite, const Extra&... extra) {
    using T = std::remove_cvref_t<Taken>;
    if constexpr (IsComponent<T> && std::same_as<Taken, const T&>) {
      // Queries must look again at a collider that was given out for writing.
      return std::as_const(world).template get<T>(id);
    } else if constexpr (IsComponent<T>) {
      return world.get<T>(id);
    } else {
      static_assert(!std::same_as<T, Input> || sizeof...(Extra) == 1,
                    "Only control code is given an Input. A visitor reads world.input(seat).");
      using Reference =
          std::conditional_t<std::same_as<T, Sprite> || std::same_as<T, World>, T&, const T&>;
      return std::get<Reference>(std::tie(world, id, sprite, extra...));
    }
  }
};

template <class... Parameter>
Parameters<Parameter...> parametersOf(void (*)(Parameter...));
template <class Class, class... Parameter>
Parameters<Parameter...> parametersOf(void (Class::*)(Parameter...) const);
template <class Class, class... Parameter>
auto parametersOf(void (Class::* /*unused*/)(Parameter...)) {
  static_assert(sizeof(Class) == 0,
                "Write `void visit(...) const`, and no `mutable` lambda. What a visitor or control "
                "code must remember goes in a component, or in world.state<T>().");
  return Parameters<Parameter...>{};
}
template <class Lambda>
auto parametersOf(const Lambda&) -> decltype(parametersOf(&Lambda::operator()));

}  // namespace tickwire::detail
