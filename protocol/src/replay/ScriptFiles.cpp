#include <tickwire/protocol/ScriptFiles.hpp>

#include <cerrno>
#include <fstream>

#include <fmt/core.h>

namespace tickwire {

Script readScript(const std::filesystem::path& file, const Game& game) {
  std::ifstream in{file, std::ios::binary};
  std::string text;
  // In blocks, as a pipe has no size and may have no end.
  for (std::array<char, 65536> block{}; in && text.size() <= Script::maxBytes;) {
    in.read(block.data(), block.size());
    text.append(block.data(), static_cast<std::size_t>(in.gcount()));
  }
  if (!in.is_open() || in.bad()) {
    throw Error(fmt::format("cannot read the script {}: {}", file.string(),
                            std::generic_category().message(errno)));
  }
  return parseScript(text, file.string(), game);
}

Script scriptOf(ReplayReader& replay, const Game& game) {
  const ReplayHeader& header = replay.header();
  if (replay.firstTick() != Tick{}) {
    throw Error(fmt::format("it starts from a saved state at tick {}, and a script starts at 0",
                            replay.firstTick().count));
  }
  if (header.stage.seats > game.mostSeats) {
    throw Error(fmt::format("it has {} seats, and {} now has {}", header.stage.seats, game.name,
                            game.mostSeats));
  }
  Script script{.game = game.name,
                .seed = header.seed,
                .settings = Options{game.options, header.settings}.settings(),
                .bots = Script::Bots::muted,
                .audit = true};
  Transcriber transcriber{game.controls};
  while (script.end < replay.lastTick()) {
    ++script.end;
    transcriber.add(script.end, replay.inputsOf(script.end), script.actions);
  }
  if (const auto& failure = replay.ending().failure) {
    transcriber.add(++script.end, failure->inputs, script.actions);
  }
  return script;
}

void recordFailure(const Game& game, const Failure& failure, ReplaySink sink, Witness& witness) {
  const auto& [kind, tick, message] = failure.fault;
  // Without the audit and the bots, nothing runs that need not.
  Script script = failure.script;
  script.audit = false;
  script.bots = Script::Bots::off;

  Match match{game, script.seed, script.settings};
  ScriptRunner runner{script, match};
  Recorder recorder{match, std::move(sink)};
  while (match.tick() + 1 < tick && witness.allows(match.tick() + 1)) {
    const TickInputs& inputs = runner.takeInputs();
    match.step(inputs);
    recorder.record(inputs);
  }
  recorder.fail(
      {runner.takeInputs(), message, kind == Fault::Kind::crash || kind == Fault::Kind::hang});
  if (recorder.trouble()) throw Error(*recorder.trouble());
}

}  // namespace tickwire
