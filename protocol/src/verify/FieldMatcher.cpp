#include "verify/FieldMatcher.hpp"

#include <map>
#include <tuple>

#include <fmt/format.h>

#include "state/CellReader.hpp"

namespace tickwire::replay {
namespace {

using Owner = StatePlace::Owner;

/// Whether a field is quickly seen to be the same: it is laid out alike, and `isSame(oldWord,
/// newWord)` holds of each word that it spans.
template <class IsSame>
bool hasSameWords(const FieldPair& pair, const IsSame& isSame) {
  const Field& old = *pair.old;
  const Field& now = *pair.now;
  const std::size_t skipped = now.offset % sizeof(Word);
  if (old.kind != now.kind || old.bytes != now.bytes || old.extents != now.extents ||
      old.offset % sizeof(Word) != skipped) {
    return false;
  }
  std::size_t cells = 1;
  std::size_t reach = skipped + now.bytes;
  for (const auto [count, stride] : now.extents) {
    cells *= count;
    reach += std::size_t{count - 1} * stride;
  }
  const std::size_t words = (reach + sizeof(Word) - 1) / sizeof(Word);
  // Numbers that lie far apart are quicker read than all that is between them.
  if (words > 4 * cells) return false;
  for (std::size_t word = 0; word < words; ++word) {
    if (!isSame(old.offset / sizeof(Word) + word, now.offset / sizeof(Word) + word)) return false;
  }
  return true;
}

}  // namespace

std::string StatePlace::valueIn(const Schema& schema, const Table& state) const {
  if (owner == Owner::text) {
    const auto text = state.texts.find(TextId{key});
    return fmt::format("{:?}", text == state.texts.end() ? std::string{} : text->second);
  }
  if (owner == Owner::game)
    return CellReader{schema.globals, cell}.show(CellReader::run(state.globals));
  const std::optional<std::size_t> row = findRow(state.parts[part], key);
  if (cell.field == nullptr) return fmt::to_string(row.has_value());
  if (!row) return "missing";
  return CellReader{schema.parts[part], cell}.show(CellReader::row(state.parts[part], *row, 1));
}

bool StatePlace::operator<(const StatePlace& other) const {
  return std::tie(owner, key, part, cell.offset) <
         std::tie(other.owner, other.key, other.part, other.cell.offset);
}

std::vector<std::string> groupsOf(const Schema& schema, const Table& state, std::size_t sprite) {
  std::vector<std::string> groups;
  for (std::size_t part = Table::firstComponent; part < schema.parts.size(); ++part) {
    if (findRow(state.parts[part], sprite)) groups.push_back(schema.parts[part].name);
  }
  // The game's own groups say more than the engine's slots, so those are named only as a last
  // resort.
  std::vector<std::string> own = groups;
  std::erase_if(own, [](const std::string& name) { return name.ends_with("Component"); });
  return own.empty() ? groups : own;
}

/// Counts the differences of two states, and keeps the first few.
class FieldMatcher::Comparison {
 public:
  Comparison(const FieldPairs& pairs, const Table& old, const Table& now)
      : pairs_(pairs), old_(old), now_(now) {
    for (const PartPair& part : pairs.parts()) comparePart(part);
    compareGlobals();
    if (!pairs.isIgnored(text) && old.texts != now.texts) compareTexts();
  }

  std::size_t count() const { return count_; }
  /// Each place in the new state, with that in the old.
  const std::map<StatePlace, StatePlace>& first() const { return first_; }

 private:
  void add(const StatePlace& was, const StatePlace& is) {
    if (++count_ > Divergence::maxListed && first_.rbegin()->first < is) return;
    first_.emplace(is, was);
    if (first_.size() > Divergence::maxListed) first_.erase(std::prev(first_.end()));
  }

  /// `oldWord` and `newWord` give the words of the rows at these places.
  template <class OldWord, class NewWord>
  void compareCells(const FieldPair& pair, StatePlace was, StatePlace is, const OldWord& oldWord,
                    const NewWord& newWord) {
    pair.forEachCell([&](FieldCell old, FieldCell now) {
      if (old.read(oldWord(old.word())) == now.read(newWord(now.word()))) return;
      if (pair.isPartlyIgnored && pairs_.isIgnored(now.name())) return;
      // A text is one difference, however many of its bytes differ.
      if (is.cell.field != nullptr && is.cell.offset == now.start().offset) return;
      was.cell = old.start();
      is.cell = now.start();
      add(was, is);
    });
  }

  void compareGlobals() {
    const auto oldWord = [&](std::size_t word) { return old_.globals[word]; };
    const auto newWord = [&](std::size_t word) { return now_.globals[word]; };
    for (const FieldPair& pair : pairs_.globals()) {
      if (hasSameWords(pair, [&](auto was, auto is) { return oldWord(was) == newWord(is); }))
        continue;
      compareCells(pair, {Owner::game}, {Owner::game}, oldWord, newWord);
    }
  }

  void comparePart(const PartPair& part) {
    const Columns& old = old_.parts[part.old];
    const Columns& now = now_.parts[part.now];
    std::vector<FieldPair> unequal = part.fields;
    if (std::ranges::equal(old[0], now[0])) {
      const auto isSame = [&](std::size_t was, std::size_t is) {
        return std::ranges::equal(old[1 + was], now[1 + is]);
      };
      std::erase_if(unequal, [&](const FieldPair& pair) { return hasSameWords(pair, isSame); });
      if (unequal.empty()) return;
    }
    const Owner owner = part.now == Table::echoes ? Owner::echo : Owner::sprite;
    const auto keyIn = [](const Columns& rows, std::size_t row) {
      return row < rows.rows() ? rows.read<std::uint32_t>(row) : ~0U;
    };
    for (std::size_t oldRow = 0, newRow = 0; oldRow < old.rows() || newRow < now.rows();) {
      const std::uint32_t key = std::min(keyIn(old, oldRow), keyIn(now, newRow));
      const StatePlace was{owner, key, part.old};
      const StatePlace is{owner, key, part.now};
      if (keyIn(old, oldRow) != keyIn(now, newRow)) {
        ++(keyIn(old, oldRow) == key ? oldRow : newRow);
        if (mattersIfMissing(is)) add(was, is);
        continue;
      }
      for (const FieldPair& pair : unequal) {
        compareCells(
            pair, was, is, [&](std::size_t word) { return old[1 + word][oldRow]; },
            [&](std::size_t word) { return now[1 + word][newRow]; });
      }
      ++oldRow;
      ++newRow;
    }
  }

  bool mattersIfMissing(const StatePlace& row) const {
    if (row.part == Table::sprites) return !pairs_.isIgnored(alive);
    if (row.part == Table::echoes) return !pairs_.isIgnored("echo");
    // A missing sprite stands for its components.
    return findRow(old_.parts[Table::sprites], row.key).has_value() ==
           findRow(now_.parts[Table::sprites], row.key).has_value();
  }

  void compareTexts() {
    for (const TextId id : now_.texts.changedSince(old_.texts)) {
      const StatePlace place{Owner::text, static_cast<std::uint32_t>(id)};
      add(place, place);
    }
  }

  const FieldPairs& pairs_;
  const Table& old_;
  const Table& now_;
  std::size_t count_ = 0;
  std::map<StatePlace, StatePlace> first_;
};

std::optional<FieldMatcher::Differences> FieldMatcher::compare(const Table& old,
                                                               const Table& now) const {
  const Comparison comparison{*this, old, now};
  if (comparison.count() == 0) return {};
  Differences found{{.from = now.tick, .to = now.tick, .fieldCount = comparison.count()}, {}};
  for (const auto& [is, was] : comparison.first()) {
    FieldDifference difference{
        .field = nameOf(is), .recorded = was.valueIn(old_, old), .now = is.valueIn(now_, now)};
    if (is.owner == Owner::sprite) difference.sprite = is.key;
    if (is.owner == Owner::text && is.key <= maxSprites) difference.sprite = is.key - 1;
    if (difference.sprite) {
      difference.groups = groupsOf(now_, now, *difference.sprite);
      if (difference.groups.empty()) difference.groups = groupsOf(old_, old, *difference.sprite);
    }
    found.divergence.fields.push_back(std::move(difference));
    found.places.push_back(is);
  }
  return found;
}

std::string FieldMatcher::nameOf(const StatePlace& place) const {
  if (place.owner == Owner::text) {
    // A World gives a sprite's text the handle after its index, and the seats' names those above.
    return place.key <= maxSprites ? std::string{text}
                                   : fmt::format("name[{}]", place.key - maxSprites - 1);
  }
  std::string name = place.cell.field != nullptr    ? place.cell.name()
                     : place.part == Table::sprites ? std::string{alive}
                                                    : now_.parts[place.part].name;
  if (place.owner == Owner::echo) {
    name.insert(std::min(name.find('.'), name.size()), fmt::format("[{}]", place.key));
  }
  return name;
}

}  // namespace tickwire::replay
