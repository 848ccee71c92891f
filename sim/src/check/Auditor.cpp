#include <tickwire/sim/Auditor.hpp>

#include <algorithm>

#include <fmt/format.h>

namespace tickwire {
namespace {

constexpr std::string_view outsideCause =
    "look for a static, a clock, another source of randomness or an order of pointers";
constexpr std::string_view unsavedCause =
    "look for a field missing from TICKWIRE_FIELDS, or state in a visitor or a lambda";

/// A place in which tables may differ.
struct Place {
  std::string name;
  std::function<std::string(const Table&)> read;
};

/// The first place in which two unequal tables of one schema differ.
Place firstDifference(const Table& a, const Table& b, const Schema& schema) {
  for (std::size_t at = 0; at < a.globals.size(); ++at) {
    if (a.globals[at] == b.globals[at]) continue;
    return {schema.globals[at].name, [at, kind = schema.globals[at].kind](const Table& table) {
              return toString(table.globals[at], kind);
            }};
  }
  for (std::size_t row = 0; row < std::min(a.columns.rows(), b.columns.rows()); ++row) {
    for (std::size_t at = 0; at < a.columns.width(); ++at) {
      if (a.columns[at][row] == b.columns[at][row]) continue;
      return {fmt::format("sprite[{}].{}", row, schema.columns[at].name),
              [=, kind = schema.columns[at].kind](const Table& table) {
                return toString(row < table.columns.rows() ? table.columns[at][row] : 0, kind);
              }};
    }
  }
  const auto [inA, inB] = std::ranges::mismatch(a.texts, b.texts);
  if (inA == a.texts.end() && inB == b.texts.end()) {
    return {"the number of sprite indexes",
            [](const Table& table) { return std::to_string(table.columns.rows()); }};
  }
  const bool isInA = inB == b.texts.end() || (inA != a.texts.end() && inA->first < inB->first);
  return {"a text", [id = (isInA ? inA : inB)->first](const Table& table) {
            return fmt::format("{:?}", table.texts.contains(id) ? table.texts.at(id) : "");
          }};
}

std::string contrast(const Place& place, const Table& own, const Table& twin) {
  return fmt::format("{} is {}, but {} in a fresh engine", place.name, place.read(own),
                     place.read(twin));
}

}  // namespace

void Auditor::step(const TickInputs& inputs) {
  match_.world().save(before_);
  if (match_.tick() == Tick{}) compareSetups();
  match_.step(inputs);
  match_.checkInvariants();
  match_.world().save(after_);
  const Frame& frame = match_.draw();

  try {
    rerun(inputs);
    if (twinState_ == after_) twin_.checkInvariants();
  } catch (const std::exception& error) {
    throw Nondeterminism(fmt::format("only a fresh engine fails, with {:?}; {}",
                                     std::string_view{error.what()}, unsavedCause));
  }
  if (twinState_ != after_) explain(inputs);
  if (const Frame& twinFrame = twin_.draw(); twinFrame != frame) {
    Schema items;
    describe<DrawItem>({}, items.columns);
    const Place place = firstDifference(frame.table, twinFrame.table, items);
    throw Nondeterminism(fmt::format("in the frame, {}; draw from the saved state alone",
                                     contrast(place, frame.table, twinFrame.table)));
  }
}

void Auditor::compareSetups() {
  twin_.reset(match_.seed());
  const Schema schema = match_.world().schema();
  if (twin_.world().schema() != schema) {
    throw Nondeterminism(fmt::format("two setups declare other fields; {}", outsideCause));
  }
  twin_.world().save(twinState_);
  if (twinState_ == before_) return;
  const Place place = firstDifference(before_, twinState_, schema);
  throw Nondeterminism(
      fmt::format("after the setup, {}; {}", contrast(place, before_, twinState_), outsideCause));
}

void Auditor::rerun(const TickInputs& inputs, const StepObserver& observer) {
  twin_.reset(match_.seed());
  twin_.restore(before_);
  twin_.step(inputs, observer);
  twin_.world().save(twinState_);
}

void Auditor::explain(const TickInputs& inputs) {
  const Table first = twinState_;
  const Place place = firstDifference(after_, first, match_.world().schema());
  std::vector<std::string_view> writers;
  std::string value = place.read(before_);
  rerun(inputs, [&](std::string_view part, const World& world) {
    const std::string now = place.read(world.save());
    if (std::exchange(value, now) != now) writers.push_back(part);
  });
  // Fresh engines that agree with each other lack only what the running one has kept.
  const std::string causes = twinState_ == first
                                 ? fmt::format("{}; failing that, {}", unsavedCause, outsideCause)
                                 : std::string{outsideCause};
  const std::string by =
      writers.empty() ? "" : fmt::format(" (written by {})", fmt::join(writers, ", "));
  throw Nondeterminism(fmt::format("{}{}; {}", contrast(place, after_, first), by, causes));
}

}  // namespace tickwire
