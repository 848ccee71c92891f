#include <tickwire/sim/World.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <tickwire/sim/detail/RowsWhere.hpp>
#include <tickwire/sim/detail/Vectorised.hpp>

#include "drawing/AssetFiles.hpp"

namespace tickwire {
namespace {

using detail::SpriteStore;

TextId ownText(SpriteId id) { return TextId{id.index + 1}; }

}  // namespace

World::World(Stage stage, Options options, Seed seed)
    : stage_(std::make_shared<const Stage>(std::move(stage))),
      options_(std::make_shared<const Options>(std::move(options))),
      globalWords_(wordCount<Random> + stage_->seats + 1),
      random_(seed) {
  stage_->validate();
  tileMaps_ = stage_->tileMaps;
  occupants_.resize(stage_->seats);
  inputs_.resize(stage_->seats);
}

TextureId World::texture(std::string_view name) const { return stage_->texture(name); }

SoundId World::sound(std::string_view name) const { return stage_->sound(name); }

std::string_view World::file(std::string_view name, AssetFile::Form form) const {
  return findFile(files_ ? std::span{*files_} : std::span<const AssetFile>{}, name, form);
}

SpriteId World::insert(const Sprite& sprite) {
  const SpriteId id = sprites_.insert(sprite);
  spawns_.push_back(id);
  if (!inTick_) finishSpawns();
  return id;
}

void World::remove(SpriteId id) {
  removals_.push_back(sprites_.idAt(sprites_.rowOf(id)));
  if (!inTick_) finishRemovals();
}

void World::finishRemovals() {
  const std::size_t rows = sprites_.rows();
  for (const SpriteId id : removals_) {
    if (!contains(id)) continue;
    texts_.erase(ownText(id));
    sprites_.erase(id.index);
    if (hasBoxedParts_) parts_.forEach([&](detail::Part& part) { part.forgetRow(id.index); });
  }
  if (sprites_.rows() < rows) {
    parts_.forEach([&](detail::Part& part) { part.forgetRowsFrom(sprites_.rows()); });
  }
  removals_.clear();
}

void World::finishSpawns() {
  if (inTick_) loans_.settle();
  for (const SpriteId id : spawns_) {
    if (contains(id)) sprites_.changeMask(id.index, SpriteStore::active);
  }
  spawns_.clear();
  inTick_ = false;
}

std::vector<SpriteId> World::matching(detail::Mask filter) const {
  std::vector<SpriteId> ids(sprites_.mostMatches(filter));
  if (ids.empty()) return ids;
  const std::size_t count = detail::vectorised(
      [this, filter](SpriteId* first) {
        SpriteId* id = first;
        detail::forEachRowWhere(
            sprites_.columns[SpriteStore::mask],
            [filter](detail::Mask mask) { return (mask & filter) == filter; },
            [&](std::size_t row) { *id++ = sprites_.idAt(row); });
        return static_cast<std::size_t>(id - first);
      },
      ids.data());
  ids.resize(count);
  return ids;
}

void World::setText(SpriteId id, std::string_view text) {
  SpriteEdit label = edit(id);
  putText(ownText(id), text);
  label->look.shape = Shape::text;
  label->look.text = ownText(id);
}

void World::putText(TextId id, std::string_view text) {
  if (text.size() > maxTextBytes) {
    throw Error(
        fmt::format("a text of {} bytes is too long: the limit is {}", text.size(), maxTextBytes));
  }
  if (text.empty()) {
    texts_.erase(id);
  } else {
    texts_.set(id, text);
  }
}

void World::admit(std::string_view type, bool isComponent) {
  if (setupIsOver_) throwUndeclared(type);
  if (std::ranges::find(typeNames_, type) != typeNames_.end()) {
    throw Error(fmt::format(
        "two parts of the state are called {}: replays find fields by name, so rename one", type));
  }
  if (isComponent && slots_.size() == maxComponents) {
    throw Error(fmt::format("{} is one component too many: the limit is {}", type, maxComponents));
  }
  typeNames_.push_back(type);
}

void World::enroll(detail::Membership& part, std::size_t words) {
  part.bit = 1 << (SpriteStore::ownBits + slots_.size());
  mentioned_ |= part.bit;
  slots_.push_back(part.slot);
  partWords_.push_back(words);
}

void World::fillSlot(SpriteId id, const detail::Membership& part) {
  detail::Mask rivals = 0;
  for (std::size_t bit = 0; bit < slots_.size(); ++bit) {
    if (slots_[bit] == part.slot) rivals |= 1 << (SpriteStore::ownBits + bit);
  }
  sprites_.changeMask(id.index, part.bit, rivals);
}

std::vector<Seat> World::seats() const {
  std::vector<Seat> all(stage_->seats);
  for (std::uint32_t index = 0; index < all.size(); ++index) all[index] = {index};
  return all;
}

std::size_t World::indexOf(Seat seat) const {
  if (seat.index < occupants_.size()) return seat.index;
  throw Error(fmt::format("there is no seat {}: the game has {}, counted from 0", seat.index,
                          occupants_.size()));
}

std::size_t World::playerCount() const {
  return occupants_.size() -
         static_cast<std::size_t>(std::ranges::count(occupants_, Occupant::nobody));
}

TextId World::nameText(Seat seat) const {
  return static_cast<TextId>(maxSprites + 1 + indexOf(seat));
}

void World::beginTick(const TickInputs& inputs) {
  if (inputs.inputs.size() > inputs_.size()) indexOf({stage_->seats});
  loans_.settle();
  ++tick_;
  inTick_ = hasTicked_ = true;
  unsaved_.forEach([](detail::Part& part) { part.forgetTick(); });
  for (const SeatChange& change : inputs.seatChanges) {
    putText(nameText(change.seat), change.name);
    occupants_[change.seat.index] = change.occupant;
    emit(change);
  }
  for (std::size_t seat = 0; seat < inputs_.size(); ++seat) {
    inputs_[seat] =
        seat < inputs.inputs.size() ? stage_->controls.filter(inputs.inputs[seat]) : Input{};
  }
}

void World::throwWithheld(std::string_view what) {
  throw Error(fmt::format(
      "predicted code reached for {}, which a viewer is not sent: do that in the step", what));
}

void World::throwUndeclared(std::string_view type) const {
  if (replicaOf_) throwWithheld(type);
  throw Error(
      fmt::format("{0} is not part of this world: call world.declare<{0}>(), or "
                  "world.state<{0}>(), during setup",
                  type));
}

void World::throwMissing(SpriteId id, std::string_view type) {
  throw Error(fmt::format("sprite {} has no {}: ask World::has first", id.index, type));
}

void World::throwTooManyEvents(std::string_view type) {
  throw Error(fmt::format("too many {} events: a tick stores {}; handle them as they arise instead",
                          type, maxEvents));
}

}  // namespace tickwire
