// Replay files: as they lie on a disk, and as chunks that are given the right checksums.

#include <fstream>
#include <sstream>

#include <tickwire/protocol/ScriptFiles.hpp>
#include <tickwire/protocol/Verify.hpp>

#include "replay/Contents.hpp"
#include "tests/fuzz/Target.hpp"

namespace tickwire::fuzz {
namespace {

using replay::ChunkKind;

/// Longer files only take longer.
constexpr std::int64_t mostTicks = 64;

/// A part's kind holds the chunk's kind in two bits, and its ticks above them. The first part has
/// the first tick in its place.
Bytes fileOf(const std::vector<Part>& parts, std::uint32_t format = replayFormat) {
  Bytes file;
  replay::appendPreamble(file, format);
  Tick tick{parts.front().kind / 4};
  for (const Part& part : parts) {
    const auto kind = static_cast<ChunkKind>(part.kind % 4);
    const Tick last = tick + (kind == ChunkKind::ticks ? part.kind / 4 : 0);
    replay::appendChunk(file, kind, std::exchange(tick, last), last, part.bytes);
  }
  return file;
}

std::vector<Part> chunksOf(const Bytes& file) {
  replay::ChunkFile chunks{
      std::make_unique<std::istringstream>(std::string{file.begin(), file.end()})};
  std::vector<Part> parts;
  for (std::uint64_t offset = replay::preambleBytes; offset < chunks.size();) {
    const replay::Chunk chunk = chunks.headAt(offset);
    const ByteSpan plain = chunks.plain(chunk);
    const std::int64_t ticks = parts.empty() ? chunk.start.count : chunk.last - chunk.start;
    parts.push_back({static_cast<std::uint8_t>(static_cast<int>(chunk.kind) + 4 * ticks),
                     {plain.begin(), plain.end()}});
    offset = chunk.end();
  }
  if (chunks.format() != replayFormat) return parts;
  ReplayHeader header = replay::headerIn(parts.front().bytes).header;
  header.stage = withSmallAssets(header.stage);
  parts.front().bytes = replay::toBytes(header);
  return parts;
}

template <class Use>
bool accepts(Use use) {
  try {
    use();
    return true;
  } catch (const std::exception& error) {
    expectOneLine(error.what());
    return false;
  }
}

/// Forwards, and then back to the middle.
void watch(ReplayReader& replay) {
  for (Tick tick = replay.firstTick(); tick <= replay.lastTick(); ++tick) {
    if (tick > replay.firstTick()) replay.inputsOf(tick);
    replay.stateAt(tick);
    replay.frameAt(tick).items();
  }
  replay.frameAt(replay.firstTick() + (replay.lastTick() - replay.firstTick()) / 2).camera();
}

bool use(const Bytes& file) {
  std::optional<ReplayReader> replay;
  if (!accepts([&] { replay.emplace(file); })) return false;
  if (replay->lastTick() - replay->firstTick() > mostTicks) return false;

  const Game* game = nullptr;
  accepts([&] { game = &findGame(smallGames(), replay->header().game); });
  const bool plays = accepts([&] {
    if (game != nullptr) replay->useGame(*game);
    watch(*replay);
  });
  if (game == nullptr) return false;
  accepts([&] { replay->matchAt(*game, replay->lastTick()).step(); });
  accepts([&] { toString(scriptOf(*replay, *game)); });
  // A failed tick is tried again in a child process, which a fuzzer cannot follow.
  if (replay->ending().failure) return plays;

  const Verification report = verifyReplay(*replay, *game);
  report.text();
  if (report.divergence) {
    static ReplayReader other{fileOf(partsOf(ByteSpan{seeds().front()}.subspan(1)))};
    accepts([&] { diffReplays(*replay, other, smallGames()).text(); });
  }
  if (!report.divergence || !report.divergence->isOfPicture) return plays && report.ok();
  // The seeds have small assets in place of the game's.
  const CompareOptions butAssets{
      .ignore = {"picture.stage.textures", "picture.stage.sounds", "picture.stage.tileMaps"}};
  return plays && verifyReplay(*replay, *game, butAssets).ok();
}

Bytes record(const Game& game, Detail detail, Tick first, bool fails) {
  Match match{game};
  match.fillWithBots();
  while (match.tick() < first) match.step();
  Bytes file;
  Recorder recorder{match, replayBytes(file), {.detail = detail}};
  for (int tick = 0; tick < 6; ++tick) {
    if (tick == 2 && game.mostSeats > 0) match.join(Seat{0}, "Ada");
    Input input = Input::clicking({tick % 3, 1});
    input.held = input.pressed = game.controls.keys();
    if (tick > 2 && game.mostSeats > 0) match.setInput(Seat{0}, input);
    recorder.record(match.step());
  }
  fails ? recorder.fail({match.takeInputs(), "it broke"}) : recorder.finish();
  return file;
}

/// What an input's first byte says that the rest is.
enum class Form : std::uint8_t { chunks, file, chunksOfFormatOne };

Bytes marked(Form form, Bytes bytes) {
  bytes.insert(bytes.begin(), static_cast<std::uint8_t>(form));
  return bytes;
}

}  // namespace

bool exercise(ByteSpan input) {
  if (input.size() < 2) return false;
  const ByteSpan rest = input.subspan(1);
  const Form form{input.front()};
  if (form == Form::file) return use({rest.begin(), rest.end()});
  return use(fileOf(partsOf(rest), form == Form::chunksOfFormatOne ? 1 : replayFormat));
}

std::vector<Bytes> seeds() {
  std::vector<Bytes> list;
  for (const Game& game : smallGames()) {
    for (const Detail detail : {Detail::full, Detail::inputs}) {
      for (const Tick first : {Tick{0}, Tick{60}}) {
        list.push_back(marked(Form::chunks, joined(chunksOf(record(game, detail, first, false)))));
      }
    }
  }
  const std::vector<Part> failed = chunksOf(record(smallGames().front(), Detail::full, {}, true));
  list.push_back(marked(Form::chunks, joined(failed)));
  list.push_back(marked(Form::file, fileOf(failed)));
  std::ifstream frozen{TICKWIRE_SOURCE_DIR "/tests/frozen/replay-1/pong-failed.twr",
                       std::ios::binary};
  const Bytes old(std::istreambuf_iterator<char>{frozen}, {});
  list.push_back(marked(Form::chunksOfFormatOne, joined(chunksOf(old))));
  return list;
}

}  // namespace tickwire::fuzz
