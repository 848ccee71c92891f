#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tickwire/sim/Error.hpp>
#include <tickwire/sim/Options.hpp>
#include <tickwire/sim/Random.hpp>
#include <tickwire/sim/SpriteEdit.hpp>
#include <tickwire/sim/Stage.hpp>
#include <tickwire/sim/detail/Echoes.hpp>
#include <tickwire/sim/detail/Reads.hpp>
#include <tickwire/sim/detail/TilePatch.hpp>
#include <tickwire/sim/detail/WithheldMaps.hpp>

namespace tickwire {

struct ColliderSlot;
struct Frame;
namespace detail {
class Replica;
}

/// Of one type, in one tick.
inline constexpr std::size_t maxEvents = std::size_t{1} << 22;
inline constexpr std::size_t maxComponents = 30;

/// All that changes in a match, and the context that visitors and a game's step are given.
///
///     const SpriteId ship = world.spawn({.size = {20, 20}}, SpriteGraphicsComponent{}, Health{3});
///     world.edit(ship)->velocity.x = 2;
///     if (--world.get<Health>(ship).points == 0) world.remove(ship);
///
/// Every call that takes a SpriteId, except contains(), throws if it is stale.
class World {
 public:
  World(Stage stage, Options options, Seed seed);

  Tick tick() const { return tick_; }
  const Stage& stage() const { return *stage_; }
  Box bounds() const { return {{}, stage_->size}; }
  template <class T>
  T option(const Option<T>& which) const {
    return (*options_)[which];
  }
  /// Throws if the game's assets have no such file.
  TextureId texture(std::string_view name) const;
  SoundId sound(std::string_view name) const;
  TypefaceId typeface(std::string_view name) const { return stage_->typeface(name); }
  MusicTrackId music(std::string_view name) const { return stage_->musicTrack(name); }
  /// The contents of any other file of the ASSETS folder. No viewer or recording gets it.
  std::string_view file(std::string_view name, AssetFile::Form form = AssetFile::Form::plain) const;
  Random& random() {
    if (replicaOf_) throwWithheld("the random generator");
    return random_;
  }
  const Random& random() const {
    if (replicaOf_) throwWithheld("the random generator");
    return random_;
  }

  // Sprites.

  /// During a tick, the id works at once, but visitors first see the sprite in the next tick.
  template <class... Components>
  SpriteId spawn(const Sprite& sprite, const Components&... components) {
    static_assert(((detail::countInSlotOf<Components, Components...> == 1) && ...),
                  "Two of these components fill one slot, so the first would be dropped. A sprite "
                  "is a camera or has graphics, has physics or walks on tiles, and has one input "
                  "and one collider.");
    (declare<Components>(), ...);
    const SpriteId id = insert(sprite);
    (set(id, components), ...);
    return id;
  }
  /// During a tick, the sprite stays until the tick ends, and may be removed more than once.
  void remove(SpriteId id);
  bool contains(SpriteId id) const { return sprites_.contains(id); }
  /// Of those that visitors see.
  std::size_t spriteCount() const { return sprites_.activeCount(); }
  /// A copy. It is const so that a write to it, which would be lost, does not compile.
  [[gnu::always_inline]] const Sprite sprite(SpriteId id) const {
    return sprites_.columns.read<Sprite>(sprites_.rowOf(id));
  }
  [[gnu::always_inline]] SpriteEdit edit(SpriteId id) { return {sprites_, loans_, id}; }
  /// The sprites that have all these components, by index.
  template <class... Components>
  std::vector<SpriteId> all() const {
    return matching(maskOf<Components...>());
  }

  /// Makes the sprite show a text, which lasts as long as the sprite.
  void setText(SpriteId id, std::string_view text);
  std::string_view text(TextId id) const { return texts_.of(id); }
  const Texts& texts() const { return texts_; }

  // Tiles. Each call throws unless the sprite is a tile map.

  /// As they are now. The reference follows changes, and lasts until a map is added.
  const TileMap& tiles(SpriteId map) const { return tiles(mapOf(map)); }
  /// By its index in the Stage, which has its first tiles if the setup showed it to everyone.
  const TileMap& tiles(std::size_t map) const { return tileMaps_.at(map); }
  /// Collisions meet the new tile at once. Throws for a cell or a kind that the map lacks.
  void setTile(SpriteId map, GridCell cell, MapTile tile);
  /// Gives the map the tiles that it began with.
  void resetTiles(SpriteId map);
  /// Where its cells lie now. Throws unless they are square.
  Grid gridOf(SpriteId map) const;

  // Components: plain data with TICKWIRE_FIELDS. An empty one is a group. Those that name the same
  // type in `using Slot = ...` replace one another.

  /// Any use during setup declares a component. One that is first used later needs this in setup.
  template <class T>
  void declare() {
    static_assert(!std::same_as<T, Sprite> && !std::same_as<T, Look>,
                  "This is part of a sprite, not a component: change it with world.edit(id).");
    if (const auto* known = parts_.find<detail::ComponentPart<T>>()) {
      mentioned_ |= known->bit;
      return;
    }
    admit(detail::typeName<T>(), true);
    detail::Membership& part = parts_.findOrAdd<detail::ComponentPart<T>>();
    part.slot = detail::typeKey<typename detail::SlotOf<T>::type>();
    enroll(part, wordCount<T>);
    if (detail::ComponentPart<T>::isBoxed) hasBoxedParts_ = true;
  }
  template <class T>
  bool declares() const {
    return parts_.find<detail::ComponentPart<T>>() != nullptr;
  }
  template <class T>
  void set(SpriteId id, const T& component) {
    declare<T>();
    auto& part = require<detail::ComponentPart, T>();
    part.put(sprites_.rowOf(id), component);
    fillSlot(id, part);
  }
  template <class T>
  void unset(SpriteId id) {
    sprites_.changeMask(sprites_.rowOf(id), 0, require<detail::ComponentPart, T>().bit);
  }
  template <class T>
  bool has(SpriteId id) const {
    const auto* part = parts_.find<detail::ComponentPart<T>>();
    const std::size_t row = sprites_.rowOf(id);
    return part != nullptr && sprites_.matches(row, part->bit);
  }
  /// Throws if the sprite lacks it.
  template <class T>
  T& get(SpriteId id) {
    if constexpr (std::same_as<typename detail::SlotOf<T>::type, ColliderSlot>)
      sprites_.moves.noteLoan(sprites_.rowOf(id));
    return component<T>(id);
  }
  template <class T>
  const T& get(SpriteId id) const {
    return component<T>(id);
  }

  /// The game's own struct, with TICKWIRE_FIELDS. The first call, during setup, creates it.
  template <class T>
  T& state() {
    if (parts_.find<detail::StatePart<T>>() == nullptr) {
      admit(detail::typeName<T>(), false);
      parts_.findOrAdd<detail::StatePart<T>>();
      globalWords_ += wordCount<T>;
    }
    return require<detail::StatePart, T>().value;
  }
  template <class T>
  const T& state() const {
    return require<detail::StatePart, T>().value;
  }

  // Events: any copyable type. They last until the next tick starts, and are not saved.

  template <class T>
  void emit(T event) {
    auto& queue = unsaved_.findOrAdd<detail::EventPart<T>>().events;
    if (queue.size() == maxEvents) throwTooManyEvents(detail::typeName<T>());
    if (detail::listener) detail::listener->onEmit(detail::typeKey<T>(), detail::typeName<T>());
    queue.push_back(std::move(event));
  }
  /// Those of this tick so far, oldest first.
  template <class T>
  std::vector<T> events() const {
    if (detail::listener) detail::listener->onEventsRead(detail::typeKey<T>());
    const auto* part = unsaved_.find<detail::EventPart<T>>();
    return part != nullptr ? part->events : std::vector<T>{};
  }

  template <class T>
  std::size_t eventCount() const {
    if (detail::listener) detail::listener->onEventsRead(detail::typeKey<T>());
    const auto* part = unsaved_.find<detail::EventPart<T>>();
    return part != nullptr ? part->events.size() : 0;
  }
  /// False in the setup and after a restore, which leave no tick's events.
  bool hasTicked() const { return hasTicked_; }

  // Seats. Each call throws for a seat that the game does not have.

  std::vector<Seat> seats() const;
  const Input& input(Seat seat) const {
    if (replicaOf_ && seat != *replicaOf_) throwWithheld("another seat's input");
    return inputs_[indexOf(seat)];
  }
  Occupant occupant(Seat seat) const { return occupants_[indexOf(seat)]; }
  /// The seats that are taken or held.
  std::size_t playerCount() const;
  /// A handle to the occupant's name, for a Look. It follows joins and leaves.
  TextId nameText(Seat seat) const;
  std::string_view name(Seat seat) const { return text(nameText(seat)); }

  // The state as a whole. Call these between ticks.

  Schema schema() const;
  /// Reuses the table's memory.
  void save(Table& table) const;
  Table save() const;
  /// Takes a state saved by a world with the same setup. Throws, changing nothing, if it is not
  /// one.
  void restore(const Table& table);
  /// For each part of a saved state, one row with the words that a new sprite or component has.
  std::vector<Columns> defaultParts() const;
  Hash hash() const { return hashOf(save()); }

  // For visitors that work on whole columns.

  /// Queries see what is written through it up to the next query. After one, call it again.
  detail::SpriteStore& store() {
    sprites_.moves.noteAll();
    return sprites_;
  }
  const detail::SpriteStore& store() const { return sprites_; }
  const detail::Parts& parts() const { return parts_; }
  detail::Echoes& echoes() { return echoes_; }
  const detail::Echoes& echoes() const { return echoes_; }
  /// By row. Only the rows of sprites that have the component may be read.
  template <class T>
  const detail::ComponentPart<T>& components() const {
    return require<detail::ComponentPart, T>();
  }
  template <class... Components>
  detail::Mask maskOf() const {
    return (detail::SpriteStore::active | ... | require<detail::ComponentPart, Components>().bit);
  }

  /// The component's own bit, or none if it is not declared.
  template <class T>
  detail::Mask bitOf() const {
    const auto* part = parts_.find<detail::ComponentPart<T>>();
    return part != nullptr ? part->bit : 0;
  }

  /// Memory for `owner` to reuse from tick to tick. It is not state: a copy of the world starts
  /// with none, and a restore leaves it as it is. So it must never change a result.
  template <class T>
  T& scratch(const void* owner) {
    return unsaved_.findOrAdd<detail::ScratchPart<T>>().byOwner[owner];
  }

 private:
  friend class GameEngine;
  friend class Match;
  friend class detail::Replica;
  void beginTick(const TickInputs& inputs);
  void finishRemovals();
  void finishSpawns();

  template <template <class> class PartOf, class T>
  PartOf<T>& require() const {
    auto* part = parts_.find<PartOf<T>>();
    if (part == nullptr) throwUndeclared(detail::typeName<T>());
    return *part;
  }
  template <class T>
  T& component(SpriteId id) const {
    auto* part = parts_.find<detail::ComponentPart<T>>();
    const std::size_t row = sprites_.rowOf(id);
    if (part == nullptr || !sprites_.matches(row, part->bit))
      throwMissing(id, detail::typeName<T>());
    return (*part)[row];
  }
  void admit(std::string_view type, bool isComponent);
  void enroll(detail::Membership& part, std::size_t words);
  void fillSlot(SpriteId id, const detail::Membership& part);
  SpriteId insert(const Sprite& sprite);
  void putText(TextId id, std::string_view text);
  std::vector<SpriteId> matching(detail::Mask filter) const;
  std::size_t indexOf(Seat seat) const;
  void validate(const Table& table) const;
  std::size_t mapOf(SpriteId id) const;
  const TileMap& firstTiles(std::size_t map) const;
  void writeTile(std::size_t map, GridCell cell, MapTile tile);
  void applyPatch(const detail::TilePatch& patch);
  void validatePatches(const Table& table) const;
  void restorePatches();
  /// `shared` are the groups whose colliders predicting viewers get.
  void withholdMaps(std::span<const detail::Mask> shared);
  void layWithheldMaps();
  void requireTilesFor(const Frame& frame) const;
  [[noreturn]] void throwUndeclared(std::string_view type) const;
  [[noreturn]] static void throwWithheld(std::string_view what);
  [[noreturn]] static void throwMissing(SpriteId id, std::string_view type);
  [[noreturn]] static void throwTooManyEvents(std::string_view type);

  std::shared_ptr<const Stage> stage_;
  std::shared_ptr<const Options> options_;
  std::shared_ptr<const std::vector<AssetFile>> files_;
  std::vector<std::string_view> typeNames_;
  /// The slot of each component, in the order of their bits.
  std::vector<std::size_t> slots_;
  /// The shape of a saved state: its globals, and the words in a row of each part.
  std::size_t globalWords_;
  std::vector<std::size_t> partWords_{detail::SpriteStore::savedWords,
                                      wordCount<detail::KeptSound>};
  bool hasBoxedParts_ = false;
  bool setupIsOver_ = false;
  /// The components that were declared since the engine last cleared this, anew or again.
  detail::Mask mentioned_ = 0;
  /// In a viewer that predicts its own sprites: the seat.
  std::optional<Seat> replicaOf_;

  Tick tick_;
  Random random_;
  std::vector<Occupant> occupants_;
  detail::SpriteStore sprites_;
  detail::Echoes echoes_;
  detail::Parts parts_;
  Texts texts_;
  /// Both follow from the sprites that are a TilePatch.
  std::map<detail::PatchPlace, SpriteId> patches_;
  std::vector<TileMap> tileMaps_;
  detail::WithheldMaps withheld_;

  detail::Loans loans_;
  bool inTick_ = false;
  bool hasTicked_ = false;
  std::vector<Input> inputs_;
  /// Events and scratch.
  detail::Parts unsaved_;
  std::vector<SpriteId> removals_;
  std::vector<SpriteId> spawns_;
};

/// The sprites that have certain components. Write one as `only<Ball>`.
struct Group {
  void (*declare)(World&);
  detail::Mask (*mask)(const World&);
};

template <class... Components>
inline constexpr Group only{
    []([[maybe_unused]] World& world) { (world.declare<Components>(), ...); },
    [](const World& world) { return world.maskOf<Components...>(); }};
inline constexpr Group everySprite = only<>;

}  // namespace tickwire
