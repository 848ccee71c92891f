#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tickwire/sim/Fault.hpp>
#include <tickwire/sim/Match.hpp>

namespace tickwire {

/// What is written. Every earlier format is read too.
inline constexpr std::uint32_t replayFormat = 2;
/// Raised when the engine gives other states, or other hashes, for the same game and inputs.
inline constexpr std::uint32_t engineVersion = 2;

/// How much a recording keeps. The values are stored in replay files.
enum class Detail : std::uint8_t {
  /// Also each tick's state and frame: it plays with no game, and names a field that diverges.
  full,
  /// The inputs, keyframes and one hash a chunk.
  inputs,
};

std::string_view nameOf(Detail detail);

struct ReplayHeader {
  std::string game{};
  std::uint32_t rulesVersion = 0;
  Seed seed{};
  Settings settings{};
  Detail detail = Detail::full;
  Schema schema{};
  Stage stage{};
  std::uint32_t engineVersion = tickwire::engineVersion;
  std::uint32_t format = replayFormat;
};

/// A tick that did not end well. It comes after a recording's last tick.
struct FailedTick {
  TickInputs inputs{};
  /// One line, such as the message of what was thrown.
  std::string cause{};
  /// It killed or hung the process, so it is only tried again in a child process.
  bool crashed = false;
  Fault::Kind kind = Fault::Kind::exception;
  bool operator==(const FailedTick&) const = default;
};

/// What a recorder writes as it closes.
struct ReplayEnding {
  /// The summary of the last Result, if there was one.
  std::string result{};
  std::optional<FailedTick> failure{};
};

/// Where a file stops being readable. All before it plays.
struct Damage {
  /// The file ends too soon, as when its recorder was killed or still runs.
  bool isCut = false;
  /// Of the chunk that is bad or missing.
  std::uint64_t offset = 0;
  Tick lastGoodTick{};
  std::string cause{};

  /// One line with all of the above.
  std::string text() const;
};

/// A file of which nothing plays. The message names it.
class UnreadableReplay : public Error {
 public:
  UnreadableReplay(const std::filesystem::path& file, std::string why);
  std::string cause;
};

namespace replay {
class Recording;
}

/// Reads a .twr file at any tick, in memory that does not grow with its length. Reading the next
/// tick is quickest. A reference that a call returns is valid until the next call of that function.
///
///     ReplayReader replay{"match.twr"};
///     if (replay.needsGame()) replay.useGame(findGame(games, replay.header().game));
///     for (Tick tick = replay.firstTick(); tick <= replay.lastTick(); ++tick) {
///       renderer.draw(replay.frameAt(tick));
///     }
class ReplayReader {
 public:
  /// Throws UnreadableReplay unless the first tick can be read. Later damage is told by damage().
  explicit ReplayReader(const std::filesystem::path& file);
  /// Copies the bytes.
  explicit ReplayReader(std::span<const std::uint8_t> bytes);
  ReplayReader(ReplayReader&&) noexcept;
  ReplayReader& operator=(ReplayReader&&) noexcept;
  ~ReplayReader();

  const ReplayHeader& header() const;
  /// Above 0 if the match went on from a restored state.
  Tick firstTick() const;
  /// The last that can be read.
  Tick lastTick() const;
  const std::optional<Damage>& damage() const;
  /// Empty if there is damage.
  const ReplayEnding& ending() const;

  /// Those that led from `tick - 1` to `tick`, with one Input for each seat.
  const TickInputs& inputsOf(Tick tick);

  /// Up to this tick it holds states and frames. A recording that gave up full detail on its way
  /// has one too, though its header says `inputs`.
  std::optional<Tick> lastFullTick() const;
  /// Ends such a recording there, as if it were cut short, so that it needs no game.
  void keepFullPart();

  /// Whether stateAt and frameAt must re-run the game for some tick, and have not been given it.
  bool needsGame() const;
  /// Changes nothing at full detail. Otherwise it throws if the engine's version is another, as the
  /// inputs would then play another match.
  void useGame(const Game& game);
  /// Names the words of stateAt.
  const Schema& schema() const;
  const Table& stateAt(Tick tick);
  const Frame& frameAt(Tick tick);

  /// A match to play on from `tick`, with its seats occupied as they were. If the game's state has
  /// changed shape, fields are matched by name. Throws if the state breaks an invariant, or if
  /// only the inputs of another engine version lead to it.
  Match matchAt(const Game& game, Tick tick);

  /// The chunks, for the library's own use.
  replay::Recording& recording();

 private:
  explicit ReplayReader(std::unique_ptr<std::istream> stream);

  struct Cursors;
  std::unique_ptr<Cursors> cursors_;
};

/// Each file named, and each .twr file in or below each folder, in order of name. It follows links,
/// lists broken ones, and takes the extension in any case. In a folder it passes over the originals
/// that `update` kept. Throws if a path does not exist or
/// nothing is found.
std::vector<std::filesystem::path> findReplays(std::span<const std::filesystem::path> paths);

}  // namespace tickwire
