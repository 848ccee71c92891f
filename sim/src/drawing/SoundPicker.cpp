#include <algorithm>

#include <tickwire/sim/Frame.hpp>
#include <tickwire/sim/Stage.hpp>

namespace tickwire {
namespace {

/// By how many ticks a rollback may move a sound that is still the same one.
constexpr int drift = 6;
/// Longer than any echo lasts, also one that a predicting viewer learns of seconds late.
constexpr int memory = 3 * Stage::maxTickRate;
/// More at once could not be told apart by ear, and would make matching slow.
constexpr std::size_t mostEchoes = 256;

std::int64_t ticksApart(std::uint32_t a, std::uint32_t b) { return std::min(a - b, b - a); }

}  // namespace

std::vector<Echo> SoundPicker::fresh(const Frame& frame) {
  const auto now = static_cast<std::uint32_t>(frame.table.tick.count);
  std::vector<Echo> heard = frame.echoes();
  std::ranges::sort(heard, {}, [&](const Echo& echo) { return ticksApart(echo.tick, now); });
  heard.resize(std::min(heard.size(), mostEchoes));

  // Each sound that was played accounts for one echo: of its very tick if it can, else of one near.
  std::vector<Echo> news = heard;
  for (const int slack : {0, drift}) {
    std::erase_if(news, [&](const Echo& echo) {
      const auto same = std::ranges::find_if(played_, [&](const Echo& old) {
        return old.sound == echo.sound && ticksApart(old.tick, echo.tick) <= slack;
      });
      if (same == played_.end()) return false;
      played_.erase(same);
      return true;
    });
  }
  std::erase_if(played_, [&](const Echo& old) { return ticksApart(old.tick, now) > memory; });
  played_.insert(played_.begin(), heard.begin(), heard.end());
  played_.resize(std::min(played_.size(), 2 * mostEchoes));
  return news;
}

}  // namespace tickwire
