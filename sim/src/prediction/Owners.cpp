#include <tickwire/sim/detail/Owners.hpp>

#include <tickwire/sim/Presentation.hpp>

namespace tickwire::detail {

Owners::Owners(const World& world)
    : world_(world),
      spawned_(world.bitOf<SpawnedBy>()),
      controlled_(world.bitOf<PlayerInputComponent>()),
      attached_(world.bitOf<AttachedComponent>()),
      music_(world.bitOf<MusicPlayerComponent>()) {}

std::size_t Owners::rootOf(std::size_t row) const {
  const Mask mask = world_.store().columns[SpriteStore::mask][row];
  if ((mask & controlled_) != 0 || (mask & attached_) == 0) return row;
  const SpriteId parent = world_.components<AttachedComponent>()[row].parent;
  return world_.contains(parent) ? parent.index : row;
}

std::optional<Seat> Owners::of(std::size_t row) const {
  const std::span<const Mask> masks = world_.store().columns[SpriteStore::mask];
  if (!areKept() || row >= masks.size() || (masks[row] & music_) != 0) return {};
  row = rootOf(row);
  if ((masks[row] & controlled_) != 0) return world_.components<PlayerInputComponent>()[row].seat;
  if ((masks[row] & spawned_) != 0) return world_.components<SpawnedBy>()[row].seat;
  return {};
}

std::optional<Seat> Owners::ofSpawn(std::size_t row) const {
  const std::span<const Mask> masks = world_.store().columns[SpriteStore::mask];
  const bool isSpawn = row < masks.size() && ((masks[row] | masks[rootOf(row)]) & spawned_) != 0;
  return isSpawn ? of(row) : std::nullopt;
}

SoundOrigin Owners::ofEcho(std::size_t row) const {
  const std::size_t slot = row - firstEchoRow(static_cast<std::uint32_t>(world_.store().rows()));
  const std::span<const KeptSound> echoes = world_.echoes().slots();
  return slot < echoes.size() ? echoes[slot].origin : SoundOrigin{};
}

}  // namespace tickwire::detail
