#include "verify/secrecy/Trial.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tickwire::secrecy {

Trial::Trial(const Court& court, Match& match, std::span<const Moment> moments,
             std::vector<Veil> veils, bool runsGameCode)
    : court_(court),
      match_(match),
      moments_(moments),
      veils_(std::move(veils)),
      runsGameCode_(runsGameCode),
      real_(listen({})) {}

std::optional<Heard> Trial::listen(const Changes& changes, Word forkShift) {
  court_.witness.stillWorking();
  try {
    return court_.wiretap(match_, veils_.front().viewer, moments_.size(), [&](std::size_t at) {
      Moment twin = court_.maker.twinOf(moments_[at], veils_[at], changes);
      if (forkShift != 0) court_.maker.shiftForks(twin.state, forkShift);
      match_.pose(twin.state, twin.inputs);
    });
  } catch (const std::exception&) {
    return {};
  }
}

Trial::Outcome Trial::compare(const Changes& changes) {
  const std::optional<Heard> heard = listen(changes);
  if (!heard) return Outcome::impossible;
  return heard == real_ ? Outcome::same : Outcome::differs;
}

Changes Trial::bisect(const Changes& changes) {
  const Outcome whole = compare(changes);
  if (whole == Outcome::same) return {};
  if (changes.size() == 1)
    return whole == Outcome::differs && counts(changes) ? changes : Changes{};
  const auto middle = changes.begin() + std::ssize(changes) / 2;
  const std::array halves{Changes{changes.begin(), middle}, Changes{middle, changes.end()}};
  for (const Changes& half : halves) {
    if (Changes found = bisect(half); !found.empty()) return found;
  }
  const auto isSame = [&](const Changes& half) { return compare(half) == Outcome::same; };
  return whole == Outcome::differs && std::ranges::all_of(halves, isSame) ? together(changes)
                                                                          : Changes{};
}

/// For a difference that takes several changes at once.
Changes Trial::together(Changes changes) {
  for (const Change* change : Changes{changes}) {
    Changes rest = changes;
    std::erase(rest, change);
    if (compare(rest) == Outcome::differs) changes = std::move(rest);
  }
  return counts(changes) ? changes : Changes{};
}

bool Trial::counts(const Changes& changes) {
  if (!runsGameCode_) return true;
  if (usesForks(changes)) return false;
  Veil veil = veils_.back();
  veil.isPadded = false;
  try {
    const Moment twin = court_.maker.twinOf(moments_.back(), veil, changes);
    match_.pose(twin.state, twin.inputs);
    match_.checkInvariants();
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

/// A fork changes with the generator's next draws, and yet tells nothing of them.
bool Trial::usesForks(const Changes& changes) {
  if (std::ranges::count(changes, Change::Kind::nextDraws, &Change::kind) == 0) return false;
  // One of the two outcomes comes from at most half of all forks, so it cannot come every time.
  constexpr Word tries = 32;
  const std::optional<Heard> twin = listen(changes);
  for (Word shift = 1; shift <= tries; ++shift) {
    if (listen({}, shift) != real_ || listen(changes, shift) != twin) return true;
  }
  return false;
}

/// Leaves ever more sprites as they are, until one is left that makes the difference.
std::optional<std::size_t> Trial::findSprite(const Changes& changes) {
  const auto isOfSprite = [](const Change* change) { return change->kind <= Change::Kind::ids; };
  if (!std::ranges::all_of(changes, isOfSprite)) return {};
  const std::vector<Veil> whole = veils_;
  const auto differsWithOnly = [&](std::size_t first, std::size_t end) {
    veils_ = whole;
    for (Veil& veil : veils_) {
      for (std::size_t index = 0; index < veil.sprites.size(); ++index) {
        if (index < first || index >= end) veil.sprites[index] = Exposure::open;
      }
    }
    real_ = listen({});
    return compare(changes) == Outcome::differs;
  };
  std::size_t first = 0;
  std::size_t end = std::ranges::max(whole, {}, &Veil::freeIndex).freeIndex;
  while (end - first > 1) {
    const std::size_t middle = (first + end) / 2;
    (differsWithOnly(first, middle) ? end : first) = middle;
  }
  return differsWithOnly(first, end) ? std::optional{first} : std::nullopt;
}

std::optional<std::string> Trial::findLeak(const Changes& changes) {
  const Changes found = real_ && !changes.empty() ? bisect(changes) : Changes{};
  if (found.empty()) return {};
  std::vector<std::string_view> names;
  for (const Change* change : found) names.emplace_back(change->name);
  const std::optional<std::size_t> sprite = findSprite(found);
  return fmt::format("{}{}", fmt::join(names, " and "),
                     sprite ? fmt::format(" of sprite {}", *sprite) : "");
}

}  // namespace tickwire::secrecy
