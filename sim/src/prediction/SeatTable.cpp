#include <tickwire/sim/detail/SeatTable.hpp>

#include <algorithm>

#include <tickwire/sim/Presentation.hpp>
#include <tickwire/sim/detail/Owners.hpp>

#include "prediction/Past.hpp"

namespace tickwire::detail {
namespace {

template <class... Components>
Mask bitsOf(const World& world) {
  return (world.bitOf<Components>() | ...);
}

Mask bitAt(std::size_t order) { return Mask{1} << (SpriteStore::ownBits + order); }

Mask maskAt(const World& world, SpriteId id) {
  return world.store().columns[SpriteStore::mask][id.index];
}

SpriteId tableIdOf(const Alias& alias) {
  requireAtMost(alias.shown.index + 1 + SeatTable::mostUnseen, SeatTable::mostRows,
                "sprites in sight of a seat that predicts its own");
  return SeatTable::idOf(alias);
}

/// Along the axis on which they are furthest apart, in raw units. Less than 0 if they overlap.
std::int64_t gapBetween(const Box& a, const Box& b) {
  const auto from = [](Fixed low, Fixed high) { return std::int64_t{high.raw()} - low.raw(); };
  return std::max({from(a.max.x, b.min.x), from(b.max.x, a.min.x), from(a.max.y, b.min.y),
                   from(b.max.y, a.min.y)});
}

}  // namespace

SeatTable::SeatTable(const GameEngine& engine)
    : plan_(engine.predictionPlan()),
      attached_(engine.world().bitOf<AttachedComponent>()),
      patches_(engine.world().bitOf<TilePatch>()),
      pressures_(engine.world().bitOf<BodyPressures>()),
      defaults_(engine.world().defaultParts()) {
  const World& world = engine.world();
  for (const Membership* part : world.parts().components()) {
    part->listIds(idWords_.emplace_back());
    if (part->slot == typeKey<ColliderSlot>()) colliders_ |= part->bit;
    if (part->slot == typeKey<GraphicsSlot>()) graphics_ |= part->bit;
  }
  colliders_ |= bitsOf<OneWayComponent, MaterialComponent>(world);
  // What the engine reads by itself.
  plan_.named |= colliders_ | graphics_ | attached_ |
                 bitsOf<PlayerInputComponent, SpawnedBy, SimplePhysicsComponent, WalkerComponent,
                        TextStyleComponent, PressableComponent>(world);
  plan_.named &= ~world.bitOf<AIInputComponent>();
}

Table& SeatTable::make(const World& world, const Table& state, Seat seat,
                       std::span<const Alias> seen) {
  const Unwatched unwatched;
  members_.clear();
  chooseOwn(world, seat, seen);
  chooseShared(world, seen);
  bySource_ = members_;
  std::ranges::sort(bySource_, {}, &Member::source);
  std::ranges::sort(members_, {}, &Member::id);

  table_.tick = world.tick();
  table_.globals.assign(wordCount<Random>, 0);
  for (Seat each; each.index < world.stage().seats; ++each.index)
    table_.globals.push_back(static_cast<Word>(world.occupant(each)));
  table_.globals.push_back(static_cast<Word>(firstPredictedGeneration));
  const auto& serials = world.state<SoundSerials>().last[seat.index];
  constexpr std::size_t wordsEach = wordCount<SoundSerials> / maxSeats;
  const std::size_t first = table_.globals.size();
  table_.globals.resize(first + wordCount<SoundSerials>);
  packWords(serials, std::span{table_.globals}.subspan(first + seat.index * wordsEach));

  table_.texts.clear();
  table_.parts.resize(state.parts.size());
  writeSprites(world);
  reshape(table_.parts[Table::echoes], wordCount<KeptSound>, 0);
  for (std::size_t order = 0; order < idWords_.size(); ++order)
    writeComponent(world, order, state.parts[Table::firstComponent + order], seat);
  return table_;
}

/// Owning never overrides the audience, or a bullet that ends in the fog would give a target away.
void SeatTable::chooseOwn(const World& world, Seat seat, std::span<const Alias> seen) {
  const Owners owners{world};
  const Mask controlled = world.bitOf<PlayerInputComponent>();
  const auto add = [&](SpriteId source, SpriteId id) {
    members_.push_back({source, id, maskAt(world, source) & plan_.named, true});
  };
  const auto addIfUnseen = [&](SpriteId id) {
    if ((maskAt(world, id) & graphics_) != 0 || owners.of(id.index) != seat) return;
    const bool isControlled = (maskAt(world, id) & controlled) != 0;
    if (!isControlled && owners.ofSpawn(id.index)) return;
    if (!isControlled) {
      const SpriteId parent = world.get<AttachedComponent>(id).parent;
      if ((maskAt(world, parent) & graphics_) != 0 &&
          !std::ranges::binary_search(seen, parent, {}, &Alias::source))
        return;
    }
    requireAtMost(members_.size() + 1, mostUnseen, "sprites of one seat that have no graphics");
    add(id, {static_cast<std::uint32_t>(members_.size()), 1});
  };
  const std::size_t rows = world.store().rows();
  Batch{SpriteStore::active | controlled, 0, rows}.forEach(world, addIfUnseen);
  if (attached_ != 0) {
    Batch{SpriteStore::active | attached_, 0, rows}.forEach(world, [&](SpriteId id) {
      if ((maskAt(world, id) & controlled) == 0) addIfUnseen(id);
    });
  }
  for (const Alias& alias : seen) {
    if (world.contains(alias.source) && owners.of(alias.source.index) == seat)
      add(alias.source, tableIdOf(alias));
  }
  requireAtMost(members_.size(), mostOwn, "sprites that one seat owns");
}

void SeatTable::chooseShared(const World& world, std::span<const Alias> seen) {
  const std::size_t own = members_.size();
  candidates_.clear();
  for (const Alias& alias : seen) {
    if (!world.contains(alias.source)) continue;
    const Mask mask = maskAt(world, alias.source);
    if ((mask & patches_) != 0)
      members_.push_back({alias.source, tableIdOf(alias), patches_, false});
    Mask groups = 0;
    for (const Mask group : plan_.shared) groups |= (mask & group) == group ? group : 0;
    const std::span owned{members_.data(), own};
    if (groups == 0 || std::ranges::find(owned, alias.source, &Member::source) != owned.end())
      continue;
    const Mask listed = (groups & ~(graphics_ | attached_)) | (mask & colliders_);
    candidates_.push_back({0, {alias.source, tableIdOf(alias), listed, false}});
  }
  if (candidates_.size() > mostShared) {
    std::vector<Box> ways;
    for (const Member& each : std::span{members_}.first(own)) {
      const Sprite sprite = world.sprite(each.source);
      const Vec2 way = sprite.velocity * (world.stage().tickRate / 3);
      ways.push_back(Box::around(sprite.position + half(way), {abs(sprite.size.x) + abs(way.x),
                                                               abs(sprite.size.y) + abs(way.y)}));
    }
    for (auto& [distance, member] : candidates_) {
      const Box box = world.sprite(member.source).box();
      distance = std::numeric_limits<std::int64_t>::max();
      for (const Box& way : ways) distance = std::min(distance, gapBetween(box, way));
    }
    std::ranges::nth_element(
        candidates_, candidates_.begin() + mostShared, {},
        [](const Candidate& each) { return std::pair{each.distance, each.member.id}; });
    candidates_.resize(mostShared);
  }
  for (const Candidate& each : candidates_) members_.push_back(each.member);
}

const SeatTable::Member* SeatTable::memberFor(SpriteId source) const {
  const auto found = std::ranges::lower_bound(bySource_, source, {}, &Member::source);
  return found != bySource_.end() && found->source == source ? &*found : nullptr;
}

const SeatTable::Member* SeatTable::ownMemberAt(const World& world, std::size_t row) const {
  const Member* member = row < world.store().rows() ? memberFor(world.store().idAt(row)) : nullptr;
  return member != nullptr && member->isOwn ? member : nullptr;
}

/// A seat's name, or the text of an own sprite. Any other is none.
TextId SeatTable::bringText(const World& world, TextId text) {
  TextId alias = text;
  if (text <= TextId{maxSprites}) {
    const Member* member = ownMemberAt(world, static_cast<std::size_t>(text) - 1);
    if (member == nullptr) return TextId::none;
    alias = TextId{member->id.index + 1};
  }
  if (const std::string_view words = world.text(text); !words.empty())
    table_.texts.set(alias, words);
  return alias;
}

void SeatTable::writeSprites(const World& world) {
  Columns& part = table_.parts[Table::sprites];
  reshape(part, SpriteStore::savedWords, members_.size());
  for (std::size_t row = 0; Member & member : members_) {
    Sprite sprite = world.sprite(member.source);
    if (!member.isOwn) {
      // What moves is only a guess in any case, so it is rounded as in a frame.
      const Word kept = sprite.velocity != Vec2{} ? -Fixed::rawOne / 16 : -1;
      const auto round = [kept](Fixed value) { return Fixed::fromRaw(value.raw() & kept); };
      sprite = {.position = {round(sprite.position.x), round(sprite.position.y)},
                .size = sprite.size,
                .jumps = world.has<PastBoxes>(member.source) ? 1U : 0U};
    } else if ((member.components & attached_) != 0) {
      const Member* parent = memberFor(world.get<AttachedComponent>(member.source).parent);
      // The viewer works it out.
      if (parent != nullptr && parent->isOwn) {
        sprite.position = {};
      } else {
        member.components &= ~attached_;
      }
    }
    sprite.look.text = bringText(world, sprite.look.text);
    part.write(member.id.index, row);
    part.write(sprite, row, 1);
    part.write(member.id.generation, row++, 1 + SpriteStore::generation);
  }
}

void SeatTable::writeComponent(const World& world, std::size_t order, const Columns& all,
                               Seat seat) {
  const Mask bit = bitAt(order);
  const auto isListed = [bit](const Member& each) { return (each.components & bit) != 0; };
  Columns& part = table_.parts[Table::firstComponent + order];
  reshape(part, all.width() - 1,
          static_cast<std::size_t>(std::ranges::count_if(members_, isListed)));
  if (part.rows() == 0) return;
  for (std::size_t row = 0; const Member& member : members_) {
    if (!isListed(member)) continue;
    // Of a shared group, only that the sprite is in it.
    const bool isTold = member.isOwn || (bit & (colliders_ | patches_)) != 0;
    const Columns& from = isTold ? all : defaults_[Table::firstComponent + order];
    const std::size_t place =
        isTold && all.width() > 1 ? findRow(all, member.source.index).value() : 0;
    part.write(member.id.index, row);
    for (std::size_t column = 1; column < all.width(); ++column)
      part[column][row] = from[column][place];
    for (const std::size_t word : idWords_[order].sprites) {
      const Member* named = memberFor(part.read<SpriteId>(row, 1 + word));
      part.write(named != nullptr ? named->id : SpriteId{}, row, 1 + word);
    }
    for (const std::size_t word : idWords_[order].texts)
      part.write(bringText(world, part.read<TextId>(row, 1 + word)), row, 1 + word);
    for (const std::size_t word : idWords_[order].audiences)
      part.write(part.read<Audience>(row, 1 + word) & audienceOf(seat), row, 1 + word);
    if (bit == pressures_)
      part.write(ownPressures(world, part.read<BodyPressures>(row, 1)), row, 1);
    ++row;
  }
}

/// They know a body by its index, which is no SpriteId.
BodyPressures SeatTable::ownPressures(const World& world, const BodyPressures& all) const {
  BodyPressures kept;
  std::size_t count = 0;
  for (BodyPressures::Pressure each : all.on) {
    if ((each.key & BodyPressures::Pressure::onSolid) == 0) {
      const Member* body = ownMemberAt(world, each.key - std::size_t{1});
      if (body == nullptr) continue;
      each.key = body->id.index + 1;
    }
    kept.on[count++] = each;
  }
  return kept;
}

}  // namespace tickwire::detail
