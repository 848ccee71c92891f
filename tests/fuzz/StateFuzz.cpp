// States and seats' tables from elsewhere, as a server sends them and a replay file holds them:
// real ones, altered.

#include <tickwire/sim/detail/Replica.hpp>
#include <tickwire/sim/detail/SeatTable.hpp>

#include "tests/fuzz/Target.hpp"

namespace tickwire::fuzz {
namespace {

enum class Edit : std::uint8_t { global, cell, copyRow, rows, tick, text, shape, input, count };

constexpr std::size_t editBytes = 8;
constexpr std::size_t partRows = 256;
constexpr int ticksPlayed = 4;

/// Each game early, and twice in the middle of play.
const std::vector<Match>& checkpoints() {
  static const std::vector<Match> all = [] {
    std::vector<Match> list;
    for (const Game& game : smallGames()) {
      const Settings busy{"collide=true", "churn=2", "motion=steer", "edges=wrap"};
      Match match{game, Seed{1}, game.name == "swarm" ? busy : Settings{}};
      match.fillWithBots();
      for (const Tick tick : {Tick{1}, Tick{238}, Tick{500}}) {
        while (match.tick() < tick) match.step();
        list.push_back(match);
      }
    }
    return list;
  }();
  return all;
}

void apply(ByteReader edit, Table& state, Input& input) {
  const auto kind = static_cast<Edit>(edit.get<std::uint8_t>() % static_cast<int>(Edit::count));
  const std::size_t column = edit.get<std::uint8_t>();
  const std::size_t place = edit.get<std::uint16_t>();
  const auto bits = edit.get<std::uint32_t>();
  const auto word = static_cast<Word>(bits);
  // The high byte chooses the part, where the low one is a row.
  Columns& columns = state.parts[place / partRows % state.parts.size()];
  const std::size_t row = place % partRows;
  switch (kind) {
    case Edit::global:
      state.globals[place % state.globals.size()] = word;
      break;
    case Edit::cell:
      if (row < columns.rows()) columns[column % columns.width()][row] = word;
      break;
    case Edit::copyRow:
      for (std::size_t i = 1; i < columns.width() && std::max(row, column) < columns.rows(); ++i) {
        columns[i][row] = columns[i][column];
      }
      break;
    case Edit::rows:
      // New rows get the next keys.
      for (std::size_t at = columns.rows(); at < row; ++at) {
        columns.resize(at + 1);
        columns[0][at] = at == 0 ? 0 : (columns[0][at - 1] & 0xfffff) + 1;
      }
      columns.resize(row);
      break;
    case Edit::tick:
      state.tick = {static_cast<std::int64_t>(std::uint64_t{bits} << column % 33) -
                    static_cast<std::int64_t>(place * (column / 128))};
      break;
    case Edit::text:
      state.texts[TextId{bits}].assign(place % (maxTextBytes + 2), static_cast<char>(column));
      break;
    case Edit::shape:
      state.globals.resize(1 + place);
      break;
    case Edit::input:
    case Edit::count:
      input = Input::clicking({Fixed::fromRaw(word >> 12), Fixed::fromRaw(word % (1 << 20))});
      input.pointer = *input.clicks.begin();
      input.held = input.pressed = {std::uint64_t{place} << column % 48};
      break;
  }
}

/// The hash after a few ticks, unless the game refuses the state, as it may do at any point.
std::optional<Hash> playOn(Match match, const Table& state, const Input& input) {
  try {
    match.restore(state);
    match.checkInvariants();
    for (int i = 0; i < ticksPlayed; ++i) {
      match.draw().items();
      for (const Seat seat : match.world().seats()) {
        if (match.occupant(seat) == Occupant::person) match.setInput(seat, input);
      }
      match.step();
    }
  } catch (const std::exception& error) {
    expectOneLine(error.what());
    return {};
  }
  return match.world().hash();
}

/// What seat 0 is told of it.
Table seatTableOf(Match match) {
  std::vector<detail::Alias> seen;
  const Frame& frame = match.draw();
  for (std::size_t row = 0; (row = frame.nextSeen(row, audienceOf({}))) < frame.rows(); ++row)
    seen.push_back({frame.item(row).id, frame.item(row).id});
  return detail::SeatTable{match.engine()}.make(match.world(), match.world().save(), {}, seen);
}

/// Whether a replica takes the table, and runs on it.
bool predictOn(const Match& match, const Table& table, Input input) {
  detail::Replica replica{match.engine(), std::make_shared<const Stage>(match.stage()), {}};
  input.lag = static_cast<std::uint32_t>(input.pointer.y.raw()) % (maxLagTicks + 1);
  try {
    replica.restore(table);
    for (int i = 0; i < ticksPlayed; ++i) {
      replica.draw().items();
      replica.step(input,
                   [&](SpriteId /*id*/, Tick /*tick*/) { return std::optional{input.pointer}; });
    }
  } catch (const std::exception& error) {
    expectOneLine(error.what());
    return false;
  }
  return true;
}

/// The high bit of the first byte asks for the seat's table, where the game has one.
constexpr std::size_t asSeatTable = 0x80;

}  // namespace

bool exercise(ByteSpan input) {
  ByteReader reader{input};
  const std::size_t first = reader.get<std::uint8_t>(), choice = first % asSeatTable;
  const Match& match = checkpoints()[choice % checkpoints().size()];
  const bool isOfSeat = first >= asSeatTable && match.engine().predictionPlan().isOn;
  Table state = isOfSeat ? seatTableOf(match) : match.world().save();
  Input keys;
  while (reader.rest().size() >= editBytes) apply(ByteReader{reader.take(editBytes)}, state, keys);
  if (isOfSeat) return predictOn(match, state, keys);

  const auto hash = playOn(match, state, keys);
  if (!hash) return false;
  const Match& earlier = checkpoints()[choice % checkpoints().size() / 3 * 3];
  expect(playOn(earlier, state, keys) == hash, "nothing of a world outlasts a restore");
  return true;
}

std::vector<Bytes> seeds() {
  std::vector<Bytes> list;
  const auto addSeeds = [&](std::size_t choice, const Table& state) {
    // Each writes one word back as it is, which shows the fuzzer what is plausible there.
    const auto add = [&](Edit kind, std::size_t column, std::size_t place, Word word) {
      ByteWriter writer;
      writer.put(static_cast<std::uint8_t>(choice)).put(static_cast<std::uint8_t>(kind));
      writer.put(static_cast<std::uint8_t>(column)).put(static_cast<std::uint16_t>(place));
      writer.put(static_cast<std::uint32_t>(word));
      list.emplace_back(writer.bytes().begin(), writer.bytes().end());
    };
    const Columns& sprites = state.parts[Table::sprites];
    const std::size_t row = std::min(sprites.rows(), partRows) - 1;
    add(Edit::global, 0, state.globals.size() - 1, state.globals.back());
    add(Edit::cell, 1, row, sprites[1][row]);
    add(Edit::input, 0, 1, 0);
  };
  for (std::size_t choice = 0; const Match& match : checkpoints()) {
    addSeeds(choice, match.world().save());
    if (match.engine().predictionPlan().isOn) addSeeds(asSeatTable + choice, seatTableOf(match));
    ++choice;
  }
  return list;
}

}  // namespace tickwire::fuzz
