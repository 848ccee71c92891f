#include "script/Watchlist.hpp"

#include <algorithm>
#include <bit>

namespace tickwire::script {

void Watchlist::add(std::size_t id, Claim claim, Tick until) {
  Watched& watched = subjects_[{claim.subject.place, claim.subject.name}];
  watched.read = std::move(claim.subject.read);
  watched.until = std::max(watched.until, until);
  if (claim.text) watched.texts.emplace(*std::move(claim.text), id);
  for (const auto [least, most] : claim.ranges) {
    if (least > most) continue;
    // Two ranges of this length cover it exactly, and there are only a few such lengths.
    const auto length =
        static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(most - least + 1)));
    watched.ranges[length].emplace(least, id);
    if (most + 1 - length != least) watched.ranges[length].emplace(most + 1 - length, id);
  }
}

void Watchlist::Watched::takeMet(const Reading& reading, std::vector<std::size_t>& met) {
  const auto take = [&](auto& claims, const auto& least, const auto& most) {
    const auto end = claims.upper_bound(most);
    for (auto claim = claims.lower_bound(least); claim != end; claim = claims.erase(claim)) {
      met.push_back(claim->second);
    }
  };
  for (const std::string_view text : reading.texts) take(texts, text, text);
  if (!reading.number) return;
  for (auto& [length, starts] : ranges) take(starts, *reading.number + 1 - length, *reading.number);
  std::erase_if(ranges, [](const auto& entry) { return entry.second.empty(); });
}

std::vector<std::size_t> Watchlist::takeMet(Moment& now, Tick tick) {
  std::vector<std::size_t> met;
  for (auto subject = subjects_.begin(); subject != subjects_.end();) {
    // A place is no more than 1 past the index of a sprite that it names.
    const std::span<const Word> sprites = now.state().parts[Table::sprites][0];
    if (subject->first.first > (sprites.empty() ? 0 : static_cast<std::size_t>(sprites.back()) + 1))
      break;
    Watched& watched = subject->second;
    watched.takeMet(watched.read(now), met);
    const bool isOver = watched.until <= tick || (watched.ranges.empty() && watched.texts.empty());
    subject = isOver ? subjects_.erase(subject) : std::next(subject);
  }
  return met;
}

}  // namespace tickwire::script
