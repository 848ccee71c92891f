#include "drawing/AssetLimits.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <tickwire/sim/Assets.hpp>
#include <tickwire/sim/Error.hpp>

namespace tickwire {
namespace {

std::string inTenths(std::uint64_t tenths) {
  return fmt::format("{}.{}", tenths / 10, tenths % 10);
}

}  // namespace

void requireTextureFits(std::string_view name, std::uint32_t width, std::uint32_t height,
                        std::size_t bytes) {
  const std::uint32_t longer = std::max(width, height);
  const auto scaledTo = [&](std::uint64_t side) {
    const auto scaled = [&](std::uint32_t length) {
      return std::max<std::uint64_t>(length * side / longer, 1);
    };
    return fmt::format("{} by {}", scaled(width), scaled(height));
  };
  if (longer > Texture::maxSide) {
    throw Error(
        fmt::format("texture {:?} is {} by {} pixels, and the limit is {} a side: scale it "
                    "to {} or less, or cut it up",
                    name, width, height, Texture::maxSide, scaledTo(Texture::maxSide)));
  }
  if (bytes > Texture::maxBytes) {
    // With a margin, as a smaller picture packs less well.
    const double share = 0.9 * std::sqrt(Texture::maxBytes / static_cast<double>(bytes));
    throw Error(
        fmt::format("texture {:?}, of {} by {} pixels, takes {} as a PNG, and the limit is "
                    "{}: scale it to about {}",
                    name, width, height, inMebibytes(bytes), inMebibytes(Texture::maxBytes),
                    scaledTo(static_cast<std::uint64_t>(share * longer))));
  }
}

void requireSoundFits(std::string_view name, std::uint32_t rate, std::uint64_t samples) {
  if (samples <= Clip::maxSamples) return;
  throw Error(fmt::format(
      "sound {:?} lasts {} seconds, and at {} samples a second the limit is {}: "
      "shorten it, resample it to a lower rate, or name it as music, such as theme.music.ogg",
      name, inTenths((10 * samples + rate - 1) / rate), rate,
      inTenths(10 * Clip::maxSamples / rate)));
}

std::string inMebibytes(std::size_t bytes) {
  constexpr std::uint64_t mebibyte = 1 << 20;
  return inTenths((std::uint64_t{10} * bytes + mebibyte - 1) / mebibyte) + " MiB";
}

}  // namespace tickwire
