#include <tickwire/kit/Synth.hpp>

#include <tickwire/sim/Random.hpp>

namespace tickwire::kit {
namespace {

constexpr int rate = 11'025;
constexpr int loudest = 6000;

/// Holds each level that `next` gives for half a period. It fades in steps, which compress well.
template <class Next>
Clip synthesize(std::string name, int fromPitch, int toPitch, int milliseconds, Next next) {
  constexpr int steps = 12;
  const int count = rate * milliseconds / 1000;
  std::vector<std::int16_t> samples;
  int phase = 0;
  int level = next();
  for (int at = 0; at < count; ++at) {
    phase += 2 * (fromPitch + (toPitch - fromPitch) * at / count);
    if (phase >= rate) level = next();
    phase %= rate;
    samples.push_back(static_cast<std::int16_t>(level * (steps - steps * at / count) / steps));
  }
  return {std::move(name), rate, std::move(samples)};
}

}  // namespace

Clip tone(std::string name, int fromPitch, int toPitch, int milliseconds) {
  return synthesize(std::move(name), fromPitch, toPitch, milliseconds,
                    [level = loudest]() mutable { return level = -level; });
}

Clip noise(std::string name, int pitch, int milliseconds) {
  return synthesize(std::move(name), pitch, pitch / 4, milliseconds, [random = Random{}]() mutable {
    return random.below(4 * loudest) - 2 * loudest;
  });
}

}  // namespace tickwire::kit
