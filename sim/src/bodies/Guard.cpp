#include "bodies/Guard.hpp"

namespace tickwire {
namespace {

/// Each round passes a hold on to at least one more body of a stack.
constexpr int mostPushRounds = 32;

/// How far the moves go past a barrier's slack. Two that are deeper already may stay so.
Distance excessOf(const BodyScene& scene, const Barrier& barrier) {
  constexpr Distance rounding = 4;
  return -barrier.normal.dot(relativeIn(scene.moves.data(), barrier)) -
         std::max(Distance{barrier.gap} + barrier.slack, rounding);
}

bool opposes(Heading backing, Heading way) {
  return way.dot({backing.x, backing.y}) < -Heading::one / 8;
}

}  // namespace

template <class Correct>
bool Guard::correctAll(bool isBackward, Correct correct) {
  bool isChanged = false;
  const auto visit = [&](Barrier& barrier) {
    if (const Distance excess = excessOf(*scene_, barrier); excess > 0)
      isChanged = correct(barrier, excess) || isChanged;
  };
  if (isBackward) {
    std::ranges::for_each(scene_->mutual.rbegin(), scene_->mutual.rend(), visit);
  } else {
    std::ranges::for_each(scene_->mutual, visit);
  }
  std::ranges::for_each(scene_->solid, visit);
  return isChanged;
}

void Guard::run(BodyScene& scene, bool keepsLeashes) {
  scene_ = &scene;
  keepsLeashes_ = keepsLeashes;
  holds_.assign(scene.moves.size(), {.backer = scene.stillNode()});
  for (std::uint32_t node = 0; node < scene.stillNode(); ++node) leash(node);
  scene.crushes.clear();
  const auto pushBack = [this](Barrier& barrier, Distance excess) {
    push(barrier, excess);
    return true;
  };
  for (int round = 0; round < mostPushRounds; ++round) {
    if (!correctAll(round % 2 != 0, pushBack)) return;
  }
  // Standing still passes no barrier that stands still, so this ends.
  const auto stop = [this](Barrier& barrier, Distance /*excess*/) { return halt(barrier); };
  for (bool isBackward = false; correctAll(isBackward, stop);) isBackward = !isBackward;
  correctAll(false, [&](const Barrier& barrier, Distance /*excess*/) {
    const SpriteId body = scene.bodies[barrier.a].id;
    if (scene.isMovingSolid(barrier.b) &&
        (scene.crushes.empty() || scene.crushes.back().mover != body))
      scene.crushes.push_back({body, barrier.other, barrier.normal.toVec2()});
    return false;
  });
}

void Guard::push(Barrier& barrier, Distance excess) {
  BodyScene& scene = *scene_;
  Hold &a = holds_[barrier.a], &b = holds_[barrier.b];
  const bool isSolid = barrier.b >= scene.stillNode();
  const bool holdsA = !isSolid && opposes(a.backing, barrier.normal);
  const bool holdsB = isSolid || opposes(b.backing, -barrier.normal);
  Word share = holdsA ? Heading::one / 2 : barrier.share;
  if (holdsB && !holdsA) {
    share = Heading::one;
    a = {barrier.normal, isSolid ? barrier.b : b.backer};
  } else if (holdsA && !holdsB) {
    share = 0;
    b = {-barrier.normal, a.backer};
  }
  // With some to spare, or two that squeeze a third would never be done.
  shove(scene.moves.data(), barrier, barrier.normal.times(excess + barrier.slack / 2), share);
  const Distance haste =
      -barrier.room() - barrier.normal.dot(relativeIn(scene.paces.data(), barrier));
  if (haste > 0) {
    shove(scene.paces.data(), barrier, barrier.normal.times(haste), share);
    barrier.isHeld = true;
  }
  leash(barrier.a);
  if (!isSolid) leash(barrier.b);
}

bool Guard::halt(Barrier& barrier) {
  bool isChanged = false;
  // A blow that was never shared out is not to be given again.
  barrier.pushBefore = std::min(barrier.pushBefore, 0);
  for (const std::uint32_t node : {barrier.a, barrier.b}) {
    Hold& hold = holds_[node];
    if (node >= scene_->stillNode() || hold.halts == 2) continue;
    const std::uint32_t other = node == barrier.a ? barrier.b : barrier.a;
    if (hold.halts == 0 && !scene_->isMovingSolid(hold.backer))
      hold.backer = other >= scene_->stillNode() ? other : holds_[other].backer;
    scene_->moves[node] = ++hold.halts == 1 ? scene_->moves[hold.backer] : Pace{};
    leash(node);
    isChanged = true;
  }
  return isChanged;
}

void Guard::leash(std::uint32_t node) {
  if (!keepsLeashes_) return;
  const Box& leash = scene_->bodies[node].leash;
  const Way beyond = wayOutOf(leash, scene_->moves[node].way().toVec2());
  if (beyond == Way{}) return;
  scene_->moves[node] = Pace::of(scene_->moves[node].way() - beyond);
  holds_[node].backing = Heading::of(-beyond);
}

}  // namespace tickwire
