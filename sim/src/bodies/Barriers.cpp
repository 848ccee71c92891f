#include "bodies/Barriers.hpp"

#include "bodies/Walking.hpp"
#include "collision/Escape.hpp"

namespace tickwire {
namespace {

Barrier barrierOf(const Mass& body, const Party& other, const Parting& parting,
                  const std::optional<MaterialComponent>& others) {
  constexpr Distance far = Distance{1} << 29;
  const MaterialComponent own = body.material.value_or(others.value_or(MaterialComponent{}));
  const MaterialComponent theirs = others.value_or(own);
  return {.a = body.node,
          .b = other.node,
          .normal = parting.normal,
          .gap = static_cast<Word>(std::clamp(parting.gap, -far, far)),
          .friction = body.gait == Mass::noGait ? min(own.friction, theirs.friction).raw() : 0,
          .bounce = max(own.bounce, theirs.bounce).raw(),
          .approach = static_cast<Word>(parting.normal.dot(other.wanted - body.wanted)),
          .other = other.id};
}

Figure figureOf(const Colliders& colliders, const Party& party) {
  return colliders.bodyAt(party.id.index, party.box).figure();
}

Parting partingOf(const Colliders& colliders, const Mass& a, const Mass& b) {
  const Way way = a.wanted - b.wanted;
  if (a.isRound && b.isRound) {
    // Most pairs of balls miss by a line, or are too slow to turn it.
    const Distance radii = a.radius + b.radius;
    const Parting now = partCircles(
        Way::of(a.box.min) - Way::of(b.box.min) + Way{a.radius - b.radius, a.radius - b.radius},
        radii);
    if (std::abs(way.x) + std::abs(way.y) < radii / 8 || now.gap + now.normal.dot(way) >= 0)
      return now;
  }
  return passageOf(figureOf(colliders, a), way, figureOf(colliders, b), skinOf(a, b)).parting;
}

}  // namespace

/// Follows the body's step as it would slide. Each piece that it meets gives a barrier, and those
/// that lie behind one give none: so no seam catches it.
class BarrierFinder::Search {
 public:
  Search(BodyScene& scene, const World& world, const Mass& body, const Figure& mover,
         std::vector<Piece>& pieces)
      : scene_(scene), world_(world), body_(body), mover_(mover), pieces_(pieces) {}

  /// One that is buried leaves the whole by the shortest way, which no single piece knows.
  void digOut(const Colliders& colliders, std::span<const Party* const> solids) {
    const auto isBuriedIn = [&](const Piece& piece) {
      return piece.solid->node == scene_.stillNode() && piece.figure.isBox() &&
             !piece.figure.isOneWay && piece.figure.box.overlaps(body_.box) &&
             partingOf(mover_, piece.figure).gap < -body_.radius / 2 - body_.skin();
    };
    const auto buried = std::ranges::find_if(pieces_, isBuriedIn);
    if (buried == pieces_.end()) return;
    const Union whole = [&](const Box& area, const TakePiece& take) {
      return std::ranges::any_of(solids, [&](const Party* solid) {
        return solid->node == scene_.stillNode() &&
               colliders.bodyAt(solid->id.index).anyOverlap(area, take);
      });
    };
    const std::optional<Escape> out = escapeFrom(body_.box, whole, (-body_.wanted).toVec2());
    if (!out) return;
    add(*buried->solid, {Heading::of(Way::of(out->normal)), -Distance{out->depth.raw()}});
    std::erase_if(pieces_, [&](const Piece& piece) {
      return piece.figure.box.overlaps(body_.box) && piece.solid->node == scene_.stillNode();
    });
  }

  void run() {
    std::optional<Way> measured;
    while (!pieces_.empty()) {
      if (std::exchange(measured, way_) != way_) measure();
      const auto next = std::ranges::min_element(pieces_, {}, rankOf);
      if (!next->holds) break;
      const Piece piece = *next;
      pieces_.erase(next);
      add(*piece.solid, piece.parting);
    }
    if (gait_ != nullptr) scene_.paces[body_.node] = Pace::of(way_);
  }

 private:
  static std::tuple<bool, Distance, Distance> rankOf(const Piece& piece) {
    return {!piece.holds, piece.time, piece.parting.gap};
  }

  void measure() {
    for (Piece& piece : pieces_) {
      const Way way = way_ - piece.solid->wanted;
      piece.parting = passageOf(mover_, way, piece.figure, body_.skin()).parting;
      piece.holds = holdsBack(piece.figure, mover_, piece.parting, body_.skin());
      // With no skin, so that a floor that it stands on comes before all else.
      const Distance approach = -piece.parting.normal.dot(way), gap = piece.parting.gap;
      piece.time = gap < 0          ? 0
                   : approach > gap ? gap * Passage::wholeWay / approach
                                    : Passage::wholeWay;
    }
  }

  void add(const Party& solid, const Parting& parting) {
    Barrier& barrier =
        scene_.solid.emplace_back(barrierOf(body_, solid, parting, materialOf(world_, solid.id)));
    barrier.slack = static_cast<Word>(body_.skin() / 2);
    std::erase_if(pieces_, [&](const Piece& piece) {
      return piece.solid->wanted == solid.wanted &&
             gapAlong(parting.normal, mover_, piece.figure) >= parting.gap - body_.skin();
    });
    const std::span<Barrier> own = std::span{scene_.solid}.subspan(first_);
    way_ = gait_ != nullptr ? walkAlong(own, scene_.paces, body_.wanted, *gait_) : slideAlong(own);
  }

  Way slideAlong(std::span<const Barrier> barriers) const {
    Way way = way_;
    for (int round = 0; round < 2; ++round) {
      for (const Barrier& barrier : barriers) {
        const Distance left =
            barrier.room() + barrier.normal.dot(way - scene_.paces[barrier.b].way());
        if (left < 0) way = Pace::of(way + barrier.normal.times(-left)).way();
      }
    }
    return way;
  }

  BodyScene& scene_;
  const World& world_;
  const Mass& body_;
  const Figure& mover_;
  std::vector<Piece>& pieces_;
  Gait* gait_ = scene_.gaitOf(body_);
  std::size_t first_ = scene_.solid.size();
  Way way_ = body_.wanted;
};

void BarrierFinder::between(BodyScene& scene, const Colliders& colliders, const Mass& a,
                            const Mass& b) {
  Barrier& barrier =
      scene.mutual.emplace_back(barrierOf(a, b, partingOf(colliders, a, b), b.material));
  barrier.share = a.mass == b.mass ? Heading::one / 2
                                   : static_cast<Word>(b.mass * Heading::one / (a.mass + b.mass));
  barrier.slack = static_cast<Word>(slackOf(a, b));
  if (b.gait != Mass::noGait) barrier.friction = 0;
}

void BarrierFinder::amongSolids(BodyScene& scene, const World& world, const Colliders& colliders,
                                const Mass& body, const Box& cover,
                                std::span<const Party* const> solids) {
  const Gait* gait = scene.gaitOf(body);
  pieces_.clear();
  for (const Party* solid : solids) {
    const Box area = joined(cover, moved(cover, (-solid->wanted).toVec2()));
    colliders.bodyAt(solid->id.index, solid->box).anyFigure(area, [&](const Figure& piece) {
      if (!piece.isOneWay || gait == nullptr || !gait->dropsThrough)
        pieces_.push_back({piece, solid});
      return false;
    });
  }
  const Figure mover = figureOf(colliders, body);
  Search search{scene, world, body, mover, pieces_};
  search.digOut(colliders, solids);
  search.run();
}

std::optional<MaterialComponent> materialOf(const World& world, SpriteId id) {
  if (!world.has<MaterialComponent>(id)) return {};
  const MaterialComponent material = world.components<MaterialComponent>()[id.index];
  if (material.bounce >= 0 && material.bounce <= 1 && material.friction >= 0) return material;
  throw Error("the MaterialComponent of sprite " + std::to_string(id.index) +
              " needs a bounce from 0 to 1 and a friction of 0 or more, not " +
              toString(material.bounce) + " and " + toString(material.friction));
}

}  // namespace tickwire
