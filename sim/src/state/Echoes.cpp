#include <tickwire/sim/detail/Echoes.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <tickwire/sim/Error.hpp>
#include <tickwire/sim/detail/Parts.hpp>

namespace tickwire::detail {
namespace {

bool isHeld(const KeptSound& slot) { return slot.sound != SoundId::none; }

}  // namespace

DrawItem itemOf(const KeptSound& echo, std::uint32_t row) {
  return {.id = {row, 1},
          .position = echo.place,
          .size = {echo.volume - 1, echo.pitch - 1},
          .look = {.shape = Shape::sound,
                   .frame = static_cast<std::uint32_t>(echo.sound) - 1,
                   .space = echo.space},
          .jumps = echo.tick,
          .audience = echo.audience};
}

void Echoes::age(std::uint32_t now, std::uint32_t life) {
  for (KeptSound& slot : slots_) {
    if (now - slot.tick > life) slot = {};
  }
  while (!slots_.empty() && !isHeld(slots_.back())) slots_.pop_back();
  searched_ = 0;
}

void Echoes::add(const KeptSound& sound) {
  while (searched_ < slots_.size() && isHeld(slots_[searched_])) ++searched_;
  if (searched_ == maxSprites) {
    throw Error(fmt::format("too many sounds: a third of a second holds {}", maxSprites));
  }
  if (searched_ == slots_.size()) slots_.emplace_back();
  slots_[searched_] = sound;
}

void Echoes::save(Columns& part) const {
  reshape(part, wordCount<KeptSound>,
          static_cast<std::size_t>(std::ranges::count_if(slots_, isHeld)));
  for (std::size_t slot = 0, row = 0; slot < slots_.size(); ++slot) {
    if (!isHeld(slots_[slot])) continue;
    part[0][row] = static_cast<Word>(slot);
    part.write(slots_[slot], row++, 1);
  }
}

void Echoes::restore(const Columns& part) {
  slots_.clear();
  for (std::size_t row = 0; row < part.rows(); ++row) {
    slots_.resize(static_cast<std::size_t>(part[0][row]));
    slots_.push_back(part.read<KeptSound>(row, 1));
  }
  searched_ = 0;
}

}  // namespace tickwire::detail
