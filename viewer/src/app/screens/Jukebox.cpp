#include "app/screens/Jukebox.hpp"

#include <algorithm>
#include <utility>

namespace tickwire::viewer {

void Jukebox::stock(std::span<const MusicTrack> tracks) {
  for (std::size_t index = 0; index < std::min(tracks.size(), tracks_.size()); ++index) {
    if (tracks_[index].file().empty()) tracks_[index] = tracks[index];
  }
}

void Jukebox::follow(const Frame& frame) {
  if (tracks_.empty()) return;
  credit_ = std::min(credit_ + 1, mostCredit);
  const Tick now = frame.table.tick;
  // After a seek or a long stall, the music is no longer where the match is.
  if (std::abs(now - std::exchange(shown_, now)) > tickRate_) stop();

  const auto secondsInto = [&](const PlayingMusic& music) {
    const auto ticks =
        static_cast<std::int32_t>(static_cast<std::uint32_t>(now.count) - music.since);
    return ticks / static_cast<double>(tickRate_) * Voicing::of(music.volume, music.pitch).pitch;
  };
  std::vector<Playing> before = std::exchange(playing_, {});
  for (const PlayingMusic& music : frame.music()) {
    const std::size_t index = static_cast<std::size_t>(music.track) - 1;
    if (playing_.size() == mostAtOnce) break;
    if (index >= tracks_.size() || tracks_[index].file().empty()) continue;
    const Voicing voicing = Voicing::of(music.volume, music.pitch);
    const double seconds = secondsInto(music);
    // A rollback may move a start by a few ticks.
    const auto same = std::ranges::find_if(before, [&](const Playing& old) {
      return old.melody && old.music.track == music.track &&
             std::abs(secondsInto(old.music) - seconds) <= std::max(voicing.pitch, 1.F) / 2;
    });
    if (same == before.end()) {
      if (credit_ < picturesForAStart) continue;
      credit_ -= picturesForAStart;
    }
    playing_.push_back({music, same != before.end()
                                   ? std::move(same->melody)
                                   : device_.playMusic(tracks_[index], std::max(seconds, 0.))});
    playing_.back().melody->voice(voicing);
  }
}

}  // namespace tickwire::viewer
