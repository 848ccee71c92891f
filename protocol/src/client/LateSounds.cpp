#include "client/LateSounds.hpp"

#include <algorithm>

namespace tickwire {
namespace {

/// More at once could not be told apart by ear.
constexpr std::size_t mostLateSounds = 256;

std::uint32_t lowBitsOf(Tick tick) { return static_cast<std::uint32_t>(tick.count); }

std::vector<SoundId> newSoundsOf(const World& world) {
  std::vector<SoundId> sounds;
  for (const detail::KeptSound& echo : world.echoes().slots()) {
    if (echo.sound != SoundId::none && echo.tick == lowBitsOf(world.tick()) &&
        sounds.size() < mostLateSounds)
      sounds.push_back(echo.sound);
  }
  return sounds;
}

}  // namespace

bool LateSounds::mayBeMissed(const World& confirmed, Tick revisedThrough) {
  return confirmed.tick() <= revisedThrough && confirmed.eventCount<Sound>() > 0;
}

void LateSounds::keep(const Frame& confirmed, Tick present) {
  const Tick tick = confirmed.table.tick;
  std::erase_if(kept_, [&](const Kept& sound) {
    return sound.until < present || tick - sound.made <= life_;
  });
  for (std::size_t row = 0; (row = confirmed.nextSeen(row)) < confirmed.rows(); ++row) {
    const DrawItem item = confirmed.item(row);
    if (item.look.shape != Shape::sound || kept_.size() == mostLateSounds) continue;
    const std::uint32_t age = lowBitsOf(tick) - item.jumps;
    kept_.push_back({item, tick - age, present + life_ + 1});
  }
}

void LateSounds::guess(const World& predicted) {
  for (const SoundId sound : newSoundsOf(predicted)) {
    if (guesses_.size() < mostLateSounds) guesses_.push_back({sound, predicted.tick()});
  }
}

void LateSounds::settle(const World& confirmed) {
  const Tick now = confirmed.tick();
  std::erase_if(guesses_, [&](const Guess& each) { return now - each.guessed > memory_; });
  for (const SoundId sound : newSoundsOf(confirmed)) {
    const auto openAt = [&](Tick from, Tick through) {
      return std::ranges::find_if(guesses_, [&](const Guess& each) {
        return each.sound == sound && !each.made && each.guessed >= from && each.guessed <= through;
      });
    };
    if (const auto onTime = openAt(now, now); onTime != guesses_.end()) {
      guesses_.erase(onTime);
    } else if (const auto late = openAt(now - memory_, now); late != guesses_.end()) {
      late->made = now;
    }
  }
  std::erase_if(guesses_, [&](const Guess& each) { return each.guessed == now; });
}

void LateSounds::rollBack(Tick confirmed) {
  std::erase_if(guesses_, [&](const Guess& each) {
    return each.guessed > confirmed || confirmed - each.guessed > memory_;
  });
}

void LateSounds::backdate() {
  std::vector<Guess> left = guesses_;
  for (std::size_t row = 0; (row = shown_.nextSeen(row)) < shown_.rows(); ++row) {
    DrawItem item = shown_.item(row);
    if (item.look.shape != Shape::sound) continue;
    const auto guess = std::ranges::find_if(left, [&](const Guess& each) {
      return each.made && lowBitsOf(*each.made) == item.jumps &&
             each.sound == SoundId{item.look.frame + 1};
    });
    if (guess == left.end()) continue;
    item.jumps = lowBitsOf(guess->guessed);
    shown_.put(item);
    left.erase(guess);
  }
}

const Frame& LateSounds::addTo(const Frame& predicted) {
  const Tick tick = predicted.table.tick;
  const auto isMissing = [&](const Kept& sound) {
    return tick - sound.made > life_ && tick <= sound.until;
  };
  const auto cameLate = [&](const Guess& each) { return each.made && tick - *each.made < memory_; };
  if (std::ranges::none_of(kept_, isMissing) && std::ranges::none_of(guesses_, cameLate))
    return predicted;
  shown_ = predicted;
  for (Kept& sound : kept_) {
    if (!isMissing(sound) || shown_.rows() == maxSprites) continue;
    sound.item.id.index = static_cast<std::uint32_t>(shown_.rows());
    shown_.put(sound.item);
  }
  backdate();
  return shown_;
}

}  // namespace tickwire
