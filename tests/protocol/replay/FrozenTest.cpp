// Files that released versions wrote. They and these figures never change: every version opens
// them.

#include <filesystem>
#include <fstream>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <tickwire/games/Games.hpp>
#include <tickwire/protocol/Verify.hpp>

#include "os/KeyFile.hpp"
#include "replay/Cursors.hpp"
#include "tests/e2e/Process.hpp"

namespace tickwire {
namespace {

namespace fs = std::filesystem;

const fs::path frozen = fs::path{TICKWIRE_SOURCE_DIR} / "tests/frozen";

/// Stands for a run of numbers and texts. It is FNV-1a, so it depends on nothing that may change.
class Digest {
 public:
  void add(std::int64_t number) {
    hash_ = (hash_ ^ static_cast<std::uint64_t>(number)) * 0x100000001b3;
  }
  void add(std::string_view text) {
    for (const char letter : text) add(static_cast<std::uint8_t>(letter));
  }
  void add(Vec2 point) {
    add(point.x.raw());
    add(point.y.raw());
  }

  void add(const TickInputs& tick, const Controls& controls) {
    for (const SeatChange& change : tick.seatChanges) {
      add(fmt::format("{} {} {}", change.seat.index, static_cast<int>(change.occupant),
                      change.name));
    }
    for (const Input& input : tick.inputs) {
      for (const auto& binding : controls.bindings) {
        add((input.held.has(binding.key) ? 1 : 0) + (input.wasPressed(binding.key) ? 2 : 0));
      }
      for (const Vec2 click : input.clicks) add(click);
      add(input.pointer);
    }
  }

  void add(const Table& table) {
    for (const Word word : table.globals) add(word);
    for (std::size_t column = 0; column < table.columns.width(); ++column) {
      for (const Word word : table.columns[column]) add(word);
    }
    for (const Columns& part : table.parts) add(Table{.columns = part});
    for (const auto& [id, text] : table.texts) add(text);
  }

  void add(const FieldLayout& layout) {
    add(layout.name);
    layout.forEachCell(
        [&](FieldCell cell) { add(fmt::format("{} {}", cell.name(), cell.word())); });
  }

  std::string text() const { return fmt::format("{:08x}", hash_ >> 32); }

 private:
  std::uint64_t hash_ = 0xcbf29ce484222325;
};

/// All that the file gives without its game.
std::string contentsOf(ReplayReader& replay) {
  const ReplayHeader& header = replay.header();
  Digest digest;
  for (const std::string& setting : header.settings) digest.add(setting);
  replay::Recording& recording = replay.recording();
  for (const Field& field : recording.formatOne()->stored().columns) digest.add(field.name);
  replay::TableCursor stored{recording, replay::TableCursor::Of::states};
  for (Tick tick = replay.firstTick(); tick <= replay.lastTick(); ++tick) {
    if (tick > replay.firstTick()) digest.add(replay.inputsOf(tick), header.stage.controls);
    if (replay.needsGame()) continue;
    digest.add(stored.at(tick));
    digest.add(replay.frameAt(tick).table);
  }
  if (replay.ending().failure) digest.add(replay.ending().failure->cause);
  return fmt::format("{} {}, seed {}, ticks {}-{}, {} textures, {} sounds, {}", header.game,
                     nameOf(header.detail), static_cast<std::uint64_t>(header.seed),
                     replay.firstTick().count, replay.lastTick().count,
                     header.stage.textures.size(), header.stage.sounds.size(), digest.text());
}

TEST(Frozen, EveryReplayOfFormatOneOpensWhole) {
  const std::map<std::string, std::string> expected{
      {"pong-failed", "pong full, seed 27, ticks 500-550, 0 textures, 3 sounds, 74b7f7a7"},
      {"pong-full", "pong full, seed 21, ticks 0-2000, 0 textures, 3 sounds, 95133a87"},
      {"pong-inputs", "pong inputs, seed 21, ticks 0-2000, 0 textures, 3 sounds, ae5330c8"},
      {"pong-resumed", "pong inputs, seed 26, ticks 0-500, 0 textures, 3 sounds, c994a7ce"},
      {"quoridor-full", "quoridor full, seed 23, ticks 0-900, 0 textures, 0 sounds, 68d02311"},
      {"quoridor-inputs", "quoridor inputs, seed 23, ticks 0-900, 0 textures, 0 sounds, 956f1cb5"},
      {"swarm-full", "swarm full, seed 25, ticks 0-40, 0 textures, 0 sounds, f41eab4b"},
      {"swarm-inputs", "swarm inputs, seed 25, ticks 0-40, 0 textures, 0 sounds, 595979ba"},
      {"tanks-full", "tanks full, seed 24, ticks 0-240, 6 textures, 4 sounds, 7ba6afad"},
      {"tanks-inputs", "tanks inputs, seed 24, ticks 0-240, 6 textures, 4 sounds, aca720d1"},
      {"tictactoe-full", "tictactoe full, seed 22, ticks 0-600, 0 textures, 0 sounds, 98e03239"},
      {"tictactoe-inputs",
       "tictactoe inputs, seed 22, ticks 0-600, 0 textures, 0 sounds, c321d617"},
  };
  EXPECT_EQ(findReplays(std::vector{frozen / "replay-1"}).size(), expected.size());
  for (const auto& [name, contents] : expected) {
    ReplayReader replay{frozen / "replay-1" / (name + ".twr")};
    EXPECT_FALSE(replay.damage()) << name;
    EXPECT_EQ(contentsOf(replay), contents) << name;
  }
}

/// As contentsOf, with all that format 2 has besides.
std::string contentsOfFormatTwo(ReplayReader& replay) {
  const ReplayHeader& header = replay.header();
  const Stage& stage = header.stage;
  Digest digest;
  for (const std::string& setting : header.settings) digest.add(setting);
  digest.add(header.schema.globals);
  for (const FieldLayout& part : header.schema.parts) digest.add(part);
  for (const TileMap& map : stage.tileMaps) {
    for (const auto tile : map.tiles()) digest.add(tile);
  }
  for (Tick tick = replay.firstTick(); tick <= replay.lastTick(); ++tick) {
    if (tick > replay.firstTick()) {
      digest.add(replay.inputsOf(tick), stage.controls);
      for (const Input& input : replay.inputsOf(tick).inputs) {
        for (const PadStick stick : padSticks) digest.add(input.sticks[stick]);
        digest.add(input.line.text());
        digest.add(input.lag);
      }
    }
    if (replay.needsGame()) continue;
    digest.add(replay.stateAt(tick));
    digest.add(replay.frameAt(tick).table);
  }
  std::size_t results = 0;
  replay::Recording& recording = replay.recording();
  for (std::optional chunk = recording.keyframeFor(replay.firstTick()); chunk;
       chunk = recording.after(*chunk)) {
    if (chunk->kind != replay::ChunkKind::ticks) continue;
    for (const auto& [tick, result] : recording.ticks(*chunk).results) {
      ++results;
      digest.add(fmt::format("{} {} {}", tick.count, result.winner.value_or(Seat{maxSeats}).index,
                             result.summary));
    }
  }
  return fmt::format("{} {}, seed {}, ticks {}-{}, {} results, assets {} {} {} {} {}, {}\n",
                     header.game, nameOf(header.detail), static_cast<std::uint64_t>(header.seed),
                     replay.firstTick().count, replay.lastTick().count, results,
                     stage.textures.size(), stage.sounds.size(), stage.tileMaps.size(),
                     stage.typefaces.size(), stage.music.size(), digest.text());
}

TEST(Frozen, EveryReplayOfFormatTwoOpensWhole) {
  const std::string expected = R"(
blast full, seed 26, ticks 0-1200, 0 results, assets 4 4 3 0 0, c464efd0
blast inputs, seed 26, ticks 0-1200, 0 results, assets 4 4 3 0 0, 36106db0
eights full, seed 28, ticks 0-500, 0 results, assets 3 7 0 0 0, f702a3be
eights inputs, seed 28, ticks 0-500, 0 results, assets 3 7 0 0 0, f1204ee4
football full, seed 27, ticks 0-900, 1 results, assets 7 5 1 0 1, 0a18e2b6
football inputs, seed 27, ticks 0-900, 1 results, assets 7 5 1 0 1, 8fb155fe
pong full, seed 21, ticks 0-2000, 2 results, assets 0 3 0 0 0, 722d4ff7
pong inputs, seed 21, ticks 0-2000, 2 results, assets 0 3 0 0 0, 61e18f92
quoridor full, seed 23, ticks 0-2000, 1 results, assets 0 0 0 0 0, 2b3ca4f7
quoridor inputs, seed 23, ticks 0-2000, 1 results, assets 0 0 0 0 0, a58ff5b8
pong full, seed 30, ticks 0-601, 0 results, assets 0 3 0 0 0, 64815c17
swarm full, seed 25, ticks 0-120, 0 results, assets 0 0 0 0 0, 5b4b4425
swarm inputs, seed 25, ticks 0-120, 0 results, assets 0 0 0 0 0, 8529d6ed
tanks full, seed 24, ticks 0-400, 0 results, assets 6 4 1 0 0, 8bed0d9e
tanks inputs, seed 24, ticks 0-400, 0 results, assets 6 4 1 0 0, 235a0d0d
tictactoe full, seed 22, ticks 0-600, 3 results, assets 0 0 0 0 0, fba33b5f
tictactoe inputs, seed 22, ticks 0-600, 3 results, assets 0 0 0 0 0, db850cef
)";
  std::string found = "\n";
  for (const fs::path& file : findReplays(std::vector{frozen / "replay-2"})) {
    ReplayReader replay{file};
    EXPECT_EQ(replay.header().format, 2U) << file;
    EXPECT_FALSE(replay.damage()) << file;
    found += contentsOfFormatTwo(replay);
  }
  EXPECT_TRUE(found == expected) << "They hold:" << found;
}

TEST(Frozen, EveryReplayOfFormatTwoVerifiesWhileItsEngineAndItsRulesLast) {
  for (const fs::path& file : findReplays(std::vector{frozen / "replay-2"})) {
    ReplayReader replay{file};
    const Game game = findGame(games::all(), replay.header().game);
    const Verification report = verifyReplay(replay, game, {.ignore = {"picture"}});
    if (replay.header().engineVersion != engineVersion) {
      EXPECT_EQ(report.verdict, Verdict::outdated) << file;
    } else if (replay.header().rulesVersion == game.rulesVersion) {
      EXPECT_TRUE(report.ok()) << file << report.text();
    }
  }
}

/// Each number of a state, by its sprite and its name. A component's name says that the sprite has
/// it.
using Values = std::map<std::pair<int, std::string>, Word>;
constexpr int noSprite = -1;

Values valuesOf(const Schema& schema, const Table& state) {
  Values values;
  schema.globals.forEachCell([&](FieldCell cell) {
    values[{noSprite, cell.name()}] = cell.read(state.globals[cell.word()]);
  });
  for (std::size_t index = 0; index < state.parts.size(); ++index) {
    const Columns& part = state.parts[index];
    const FieldLayout& layout = schema.parts[index];
    for (std::size_t row = 0; row < part.rows(); ++row) {
      values[{part[0][row], index == Table::sprites ? "alive" : layout.name}] = 1;
      layout.forEachCell([&](FieldCell cell) {
        values[{part[0][row], cell.name()}] = cell.read(part[1 + cell.word()][row]);
      });
    }
  }
  return values;
}

/// What a stored state must become.
Values liveValuesOf(const replay::FlatSchema& schema, const Table& stored) {
  Values values;
  for (std::size_t word = 0; word < stored.globals.size(); ++word) {
    values[{noSprite, schema.globals[word].name}] = stored.globals[word];
  }
  Word& nextGeneration = values[{noSprite, "generation"}] = 1;
  for (std::size_t row = 0; row < stored.columns.rows(); ++row) {
    std::map<std::string, Word> own;
    for (std::size_t column = 0; column < stored.columns.width(); ++column) {
      own[schema.columns[column].name] = stored.columns[column][row];
    }
    nextGeneration = std::max(nextGeneration, own["generation"] + 1);
    const auto shape = static_cast<Shape>(own["look.shape"]);
    if (own["alive"] == 0 || shape == Shape::sound) continue;
    if (shape == Shape::tiles) {
      own.insert({{"TileColliderComponent", 1}, {"TileColliderComponent.map", own["look.frame"]}});
    }
    if (own.contains("AttachedComponent") && own["AttachedComponent"] != 0) {
      own["SpriteGraphicsComponent.audience"] = static_cast<Word>(Audience::everyone);
    }
    for (const auto& [name, word] : own) {
      const bool isOfComponent = name.front() <= 'Z';
      if (isOfComponent && own.at(name.substr(0, name.find('.'))) == 0) continue;
      values[{static_cast<int>(row), name}] = word;
    }
  }
  return values;
}

TEST(Frozen, AStateOfFormatOneKeepsEveryLiveValueInTodaysShape) {
  for (const char* name : {"pong", "quoridor", "swarm", "tanks", "tictactoe"}) {
    ReplayReader replay{frozen / "replay-1" / fmt::format("{}-full.twr", name)};
    replay::TableCursor stored{replay.recording(), replay::TableCursor::Of::states};
    const replay::FlatSchema& flat = replay.recording().formatOne()->stored();
    // Oftener than a sound lasts.
    for (Tick tick{0}; tick <= std::min(replay.lastTick(), Tick{600}); tick = tick + 19) {
      const Table& state = replay.stateAt(tick);
      ASSERT_EQ(valuesOf(replay.schema(), state), liveValuesOf(flat, stored.at(tick)))
          << name << " at " << tick.count;
      EXPECT_EQ(state.texts, stored.at(tick).texts);
    }
  }
}

TEST(Frozen, AKeyFileKeepsItsFingerprint) {
  const e2e::Scratch folder;
  // Alice's key of RFC 7748, section 6.1.
  std::ofstream{folder / "key"}
      << "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a\n";
  fs::permissions(folder / "key", fs::perms::owner_read);
  const ServerKey key = loadOrCreateKey(folder / "key", systemEntropy());
  EXPECT_EQ(toHex(key.pair().publicKey),
            "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a");
  EXPECT_EQ(toString(key.fingerprint()), "15b689321abfea25a478a451efca7847");
}

}  // namespace
}  // namespace tickwire
