#include <tickwire/sim/GameEngine.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <tickwire/sim/DrawingVisitors.hpp>
#include <tickwire/sim/detail/Owners.hpp>

#include "collision/Order.hpp"
#include "engine/BuiltIns.hpp"
#include "engine/InputVisitor.hpp"
#include "maps/Patches.hpp"
#include "prediction/Past.hpp"
#include "visitors/MergedMotion.hpp"

namespace tickwire {
namespace {

Texture& textureFor(std::string_view call, Stage& stage, TextureId texture) {
  const std::size_t index = static_cast<std::size_t>(texture) - 1;
  if (index >= stage.textures.size())
    throw Error(fmt::format("{} was given a missing texture", call));
  return stage.textures[index];
}

}  // namespace

GameEngine::GameEngine(Seed seed, Stage stage, Options options)
    : world_(std::move(stage), std::move(options), seed) {}

void GameEngine::requireSetup(std::string_view call) const {
  if (world_.setupIsOver_)
    throw Error(fmt::format("{} is for setup: call it before the first tick", call));
}

void GameEngine::addControl(Control control) {
  requireSetup("addControl");
  world_.declare<PlayerInputComponent>();
  plan_.named |= control.filter;
  controls_.push_back(std::move(control));
}

void GameEngine::predictOwnSprites() {
  requireSetup("predictOwnSprites");
  only<PlayerInputComponent, detail::SpawnedBy>.declare(world_);
  world_.state<detail::SoundSerials>();
  plan_.isOn = true;
}

void GameEngine::share(Group group) {
  requireSetup("share");
  plan_.shared.push_back(prepareGroup(world_, group));
}

void GameEngine::keepPast(Group group, std::uint32_t ticks) {
  if (plan_.past != 0) throw Error("keepPast was called twice: put those sprites in one group");
  changeStage("keepPast", [&](Stage& stage) { stage.controls.mostLag = ticks; });
  world_.declare<detail::PastBoxes>();
  plan_.past = prepareGroup(world_, group);
}

void GameEngine::checkPlan() const {
  if (!plan_.isOn && (!plan_.shared.empty() || plan_.past != 0))
    throw Error("share and keepPast do nothing by themselves: call predictOwnSprites too");
  const detail::Mask input =
      world_.bitOf<PlayerInputComponent>() | world_.bitOf<AIInputComponent>();
  if (std::ranges::any_of(plan_.shared,
                          [input](detail::Mask group) { return (group & input) != 0; }))
    throw Error("an input component cannot be shared: give those sprites a group of your own");
  if (plan_.past != 0 && std::ranges::count(drawingPasses_, detail::typeKey<GridDrawingVisitor>(),
                                            &Pass<DrawingVisitor>::type) != 0) {
    throw Error("keepPast needs sprites to be drawn where they are: use a SimpleDrawingVisitor");
  }
}

void GameEngine::setStep(std::function<void(World&)> step) {
  requireSetup("setStep");
  if (step_) throw Error("the game has a step already, which would be dropped: call both from one");
  step_ = std::move(step);
}

void GameEngine::setBot(Bot bot) {
  requireSetup("setBot");
  bot_ = std::move(bot);
}

void GameEngine::changeStage(std::string_view call, const std::function<void(Stage&)>& change) {
  requireSetup(call);
  Stage stage = world_.stage();
  change(stage);
  stage.validate();
  world_.stage_ = std::make_shared<const Stage>(std::move(stage));
}

void GameEngine::setTargetFPS(int tickRate) {
  changeStage("setTargetFPS", [&](Stage& stage) { stage.tickRate = tickRate; });
}

void GameEngine::setWorldSize(Vec2 size) {
  changeStage("setWorldSize", [&](Stage& stage) { stage.size = size; });
}

void GameEngine::setBackground(Color color) {
  changeStage("setBackground", [&](Stage& stage) { stage.background = color; });
}

TextureId GameEngine::addTexture(Texture texture) {
  changeStage("addTexture", [&](Stage& stage) { stage.textures.push_back(std::move(texture)); });
  return static_cast<TextureId>(world_.stage().textures.size());
}

SoundId GameEngine::addSound(Clip clip) {
  changeStage("addSound", [&](Stage& stage) { stage.sounds.push_back(std::move(clip)); });
  return static_cast<SoundId>(world_.stage().sounds.size());
}

TypefaceId GameEngine::addTypeface(Typeface typeface) {
  changeStage("addTypeface", [&](Stage& stage) { stage.typefaces.push_back(std::move(typeface)); });
  return static_cast<TypefaceId>(world_.stage().typefaces.size());
}

MusicTrackId GameEngine::addMusic(MusicTrack track) {
  changeStage("addMusic", [&](Stage& stage) { stage.music.push_back(std::move(track)); });
  return static_cast<MusicTrackId>(world_.stage().music.size());
}

void GameEngine::setSheet(TextureId texture, Sheet sheet) {
  changeStage("setSheet",
              [&](Stage& stage) { textureFor("setSheet", stage, texture).setSheet(sheet); });
}

void GameEngine::setSharp(TextureId texture) {
  changeStage("setSharp",
              [&](Stage& stage) { textureFor("setSharp", stage, texture).setSharp(true); });
}

Sprite GameEngine::spriteFor(TileMap map, TextureId sheet, Fixed tileSize) {
  if (tileSize <= 0 || Wide{tileSize, std::max(map.columns(), map.rows())} > Wide{worldLimit}) {
    throw Error(fmt::format("{} by {} tiles of size {} do not fit Fixed: a side must be up to {}",
                            map.columns(), map.rows(), toString(tileSize), worldLimit));
  }
  const Vec2 size{tileSize * map.columns(), tileSize * map.rows()};
  const auto index = static_cast<std::uint32_t>(world_.stage().tileMaps.size());
  changeStage("addTileMap", [&](Stage& stage) { stage.tileMaps.push_back(map); });
  world_.tileMaps_.push_back(std::move(map));
  return {.position = half(size),
          .size = size,
          .look = {.shape = Shape::tiles, .texture = sheet, .frame = index}};
}

void GameEngine::setBatchSize(std::size_t sprites) {
  batchSize_ = std::clamp<std::size_t>(sprites, 1, maxSprites);
}

void GameEngine::finishSetup() {
  if (world_.setupIsOver_) return;
  checkLayers();
  checkPlan();
  declaresAi_ = world_.declares<AIInputComponent>();
  if (!controls_.empty()) {
    world_.declare<AIInputComponent>();
    inputPass_.push_back(
        passOf<Visitor>(InputVisitor{std::exchange(controls_, {}), bot_}, everySprite));
    inputPass_.back().name = controlPart;
  }
  if (!world_.stage().tileMaps.empty()) world_.declare<detail::TilePatch>();
  arrangeCollisions(passes_, world_);
  mergedPasses_ = mergeMotion(passes_);
  if (world_.declares<AttachedComponent>()) followParents(world_);
  world_.withholdMaps(plan_.shared);
  world_.setupIsOver_ = true;
}

void GameEngine::checkLayers() const {
  scene_->checkLayers(world_.store().columns[detail::SpriteStore::layer]);
}

void GameEngine::step(const TickInputs& inputs, const StepObserver& observer) {
  finishSetup();
  if (const auto& first = firstOverflow();
      first && overflows() == Overflows::fail && first->tick == Tick{} && world_.tick() == Tick{}) {
    throw OverflowError(first->message);
  }
  world_.beginTick(inputs);
  world_.random_.beginTick(world_.tick());
  watcher_.run(world_.tick(), controlPart,
               [&] { detail::namingFields(world_.parts_, [&] { runParts(observer); }); });
}

void GameEngine::runParts(const StepObserver& observer) {
  const auto finished = [&](std::string_view part) {
    if (!observer) return;
    const detail::Unwatched unwatched;
    observer(part, world_);
  };
  finished("joins and leaves");
  scene_->accept(inputPass_, world_, batchSize_);
  finished("input components");
  if (observer || overflows() == Overflows::fail) {
    for (const auto& pass : passes_) {
      scene_->accept({&pass, 1}, world_, batchSize_);
      finished(pass.name);
    }
  } else {
    scene_->accept(mergedPasses_, world_, batchSize_);
  }
  detail::enterPart("the step");
  if (step_) step_(world_);
  finished("step");
  world_.finishRemovals();
  finished("removals");
  world_.finishSpawns();
  world_.layWithheldMaps();
  finished("spawns");
  if (world_.declares<AttachedComponent>()) {
    detail::enterPart("attachments");
    followParents(world_);
    finished("attachments");
  }
  if (plan_.past != 0) {
    notePast(world_, plan_.past);
    finished("the past");
  }
  keepEchoes(world_);
  if (!world_.stage().sounds.empty()) finished("sounds");
  checkLayers();
}

const Frame& GameEngine::draw() {
  frame_.table.tick = world_.tick();
  frame_.clear(world_.store().rows());
  // A camera may take in more than Fixed holds, and then sees all.
  const detail::Unwatched unwatched;
  std::vector<Sight> sights = drawCameras(world_, frame_);
  // A replica may lack the camera, and all that it holds was in sight.
  if (world_.replicaOf_) sights.clear();
  drawEchoes(world_, sights, frame_);
  std::vector<DrawItem> patchedMaps;
  for (const auto& pass : drawingPasses_) {
    watcher_.run(world_.tick(), pass.name, [&] { scene_->accept(pass, world_, sights, frame_); });
    // After each, as the last may be a renderer that sends the frame on.
    drawPatches(world_, sights, frame_, patchedMaps);
  }
  world_.requireTilesFor(frame_);
  return frame_;
}

}  // namespace tickwire
