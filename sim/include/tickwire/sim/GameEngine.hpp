#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include <tickwire/sim/Components.hpp>
#include <tickwire/sim/Overflow.hpp>
#include <tickwire/sim/Scene.hpp>
#include <tickwire/sim/detail/Parameters.hpp>

namespace tickwire {

/// What a seat should do next, judged from the world alone.
using Bot = std::function<Input(const World&, Seat)>;

/// Called after each part of a tick with that part's name: "joins and leaves", "input components",
/// each visitor's type, "step", "removals", "spawns", and if the game has them, "attachments",
/// "the past" and "sounds". It may save the world, to see who wrote what.
using StepObserver = std::function<void(std::string_view part, const World&)>;

namespace detail {

/// What a game's setup has said of predicting a seat's own sprites.
struct PredictionPlan {
  bool isOn = false;
  /// The components that controls and predicted visitors name.
  Mask named = 0;
  /// The groups that are shared, and the one whose past is kept, if any.
  std::vector<Mask> shared{};
  Mask past = 0;
};

}  // namespace detail

/// A world, a scene, and the visitors that run on them. A copy runs on by itself.
///
///     GameEngine engine;
///     engine.addSprite({.velocity = {2, 0}, .size = {8, 8}}, SimplePhysicsComponent{},
///                      SpriteGraphicsComponent{});
///     engine.addVisitor(ForceVisitor{});
///     engine.addVisitor(SimpleDrawingVisitor{});
///     const Frame& frame = engine.update();
///
/// Setup ends with the first tick. After it, the calls that set the engine up throw.
class GameEngine {
 public:
  explicit GameEngine(Seed seed = {}, Stage stage = {}, Options options = {});

  World& world() { return world_; }
  const World& world() const { return world_; }

  template <class... Components>
  SpriteId addSprite(const Sprite& sprite, const Components&... components) {
    scene_->checkLayers({&sprite.layer, 1});
    return world_.spawn(sprite, components...);
  }

  // Setup.

  template <std::derived_from<Visitor> V>
  void addVisitor(V visitor, Group group = everySprite) {
    requireSetup("addVisitor");
    passes_.push_back(passOf<Visitor>(std::move(visitor), group));
  }
  /// Drawing changes no state, so a drawing visitor may be added at any time.
  template <std::derived_from<DrawingVisitor> V>
  void addVisitor(V visitor, Group group = everySprite) {
    drawingPasses_.push_back(passOf<DrawingVisitor>(std::move(visitor), group));
  }

  /// Adds the code that turns input into action, for each sprite with an input component. It takes
  /// `const Input&`, and whatever else a SpriteVisitor's `visit` may.
  template <class Function>
  void addControl(Function control, Group group = everySprite) {
    using Parameters = decltype(detail::parametersOf(control));
    addControl({Parameters::prepare(world_) | prepareGroup(world_, group),
                [control](World& world, SpriteId id, const Input& input) {
                  Parameters::call(control, world, id, input);
                }});
  }

  /// For a game with secrets: a player's viewer runs the controls and the predicted visitors ahead
  /// of the server, on that seat's own sprites alone. See docs/prediction.md.
  void predictOwnSprites();
  /// Gives such a viewer the colliders of these sprites, while it sees them.
  void share(Group group);
  /// Keeps where these sprites were, for AsSeatSaw. A player's lag counts for up to `ticks`.
  void keepPast(Group group, std::uint32_t ticks);
  const detail::PredictionPlan& predictionPlan() const { return plan_; }

  template <std::derived_from<AbstractScene> S>
  void setScene(S scene) {
    requireSetup("setScene");
    scene_ = std::make_shared<const S>(std::move(scene));
  }
  /// The game's own rules, which run after the visitors.
  void setStep(std::function<void(World&)> step);
  /// Whom an AIInputComponent asks.
  void setBot(Bot bot);
  /// Ticks a second. Only servers and viewers keep time: game code counts ticks.
  void setTargetFPS(int tickRate);
  /// The size of the screen, and so of the world unless it has cameras.
  void setWorldSize(Vec2 size);
  void setBackground(Color color);
  /// For assets made by code, which then cost nothing until the game is played.
  TextureId addTexture(Texture texture);
  SoundId addSound(Clip clip);
  TypefaceId addTypeface(Typeface typeface);
  MusicTrackId addMusic(MusicTrack track);
  /// Divides a texture into equal cells, of which Look::frame picks one.
  void setSheet(TextureId texture, Sheet sheet);
  /// For pixel art: however it is enlarged, its pixels stay squares.
  void setSharp(TextureId texture);
  /// Adds the map as one sprite with its corner at {0, 0}. Tile N shows cell N of the sheet, and
  /// only solid tiles collide.
  template <class... Components>
  SpriteId addTileMap(TileMap map, TextureId sheet, Fixed tileSize,
                      const Components&... components) {
    const Sprite sprite = spriteFor(std::move(map), sheet, tileSize);
    return addSprite(sprite, TileColliderComponent{sprite.look.frame}, components...);
  }
  /// How many sprites local visitors get at a time. It changes speed, never results.
  void setBatchSize(std::size_t sprites);
  /// Fixes the layout of the state. The first tick does so by itself.
  void finishSetup();
  /// Whether the game's own setup used or declared AIInputComponent.
  bool declaresAi() const { return declaresAi_; }

  // Running.

  /// One tick: joins and leaves, input components, visitors, the step, removals, spawns.
  void step(const TickInputs& inputs = {}, const StepObserver& observer = {});
  /// Runs the drawing visitors. The frame is valid until the next call.
  const Frame& draw();
  const Frame& update(const TickInputs& inputs = {}) {
    step(inputs);
    return draw();
  }

  // Overflows.

  /// With `fail`, an overflow that was noted in a Match's setup is thrown by the first tick.
  void setOverflows(Overflows overflows) { watcher_.mode = overflows; }
  Overflows overflows() const { return watcher_.mode; }
  const std::optional<Overflow>& firstOverflow() const { return watcher_.first; }

 private:
  /// It runs setups, bots and invariants under the same watch.
  friend class Match;
  friend class detail::Replica;

  struct Control {
    detail::Mask filter;
    std::function<void(World&, SpriteId, const Input&)> run;
  };
  class InputVisitor;

  template <class Kind, class V>
  Pass<Kind> passOf(V visitor, Group group) {
    world_.mentioned_ = 0;
    const detail::Mask wanted = visitor.prepare(world_);
    const detail::Mask filter = wanted | prepareGroup(world_, group);
    const Kind& base = visitor;
    const bool isPredicted = base.isPredicted();
    if (isPredicted) plan_.named |= filter | world_.mentioned_;
    return {std::make_shared<const V>(std::move(visitor)), detail::typeName<V>(), filter,
            detail::typeKey<V>(), isPredicted};
  }
  void addControl(Control control);
  Sprite spriteFor(TileMap map, TextureId sheet, Fixed tileSize);
  void requireSetup(std::string_view call) const;
  void changeStage(std::string_view call, const std::function<void(Stage&)>& change);
  void checkLayers() const;
  void checkPlan() const;
  void runParts(const StepObserver& observer);

  World world_;
  std::shared_ptr<const AbstractScene> scene_ = std::make_shared<const SimpleScene>();
  std::vector<Control> controls_;
  Bot bot_;
  bool declaresAi_ = false;
  std::vector<Pass<Visitor>> inputPass_;
  std::vector<Pass<Visitor>> passes_;
  /// The same work in fewer passes, for when nobody observes each.
  std::vector<Pass<Visitor>> mergedPasses_;
  std::vector<Pass<DrawingVisitor>> drawingPasses_;
  std::function<void(World&)> step_;
  detail::PredictionPlan plan_;
  std::size_t batchSize_ = 1024;
  Frame frame_;
  /// Not state: code that only reads the world can overflow too.
  mutable detail::OverflowWatcher watcher_;
};

}  // namespace tickwire
