#include "script/Claim.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "script/FieldPath.hpp"
#include "script/Line.hpp"

namespace tickwire::script {
namespace {

/// Beyond any word, and any value that a script may give.
constexpr std::int64_t beyond = std::int64_t{1} << 33;

// As a number, a result is its winner's seat or one of these.
constexpr std::int64_t drawn = -1;
constexpr std::int64_t noResult = -2;

/// So that words of one kind compare as their values do.
std::int64_t widen(Word word, FieldKind kind) {
  const bool isSigned = kind == FieldKind::integer || kind == FieldKind::fixed;
  return isSigned ? std::int64_t{word} : std::int64_t{static_cast<std::uint32_t>(word)};
}

std::int64_t readValue(Line& line, FieldKind kind) {
  if (kind == FieldKind::fixed) return line.decimal("a number").raw();
  if (kind == FieldKind::boolean) {
    if (line.accept("true") || line.accept("1")) return 1;
    if (line.accept("false") || line.accept("0")) return 0;
    line.expected("true or false");
  }
  const bool negative = line.peek().starts_with('-');
  const auto size = parseNatural(line.peek().substr(negative ? 1 : 0));
  if (!size || *size > std::numeric_limits<std::uint32_t>::max()) line.expected("a whole number");
  line.word({});
  return static_cast<std::int64_t>(*size) * (negative ? -1 : 1);
}

/// Reads "= 3", "= 3 within 0.5" or "< 3".
std::vector<Range> readTest(Line& line, FieldKind kind) {
  if (line.accept("<")) return {{-beyond, readValue(line, kind) - 1}};
  if (line.accept("<=")) return {{-beyond, readValue(line, kind)}};
  if (line.accept(">")) return {{readValue(line, kind) + 1, beyond}};
  if (line.accept(">=")) return {{readValue(line, kind), beyond}};
  if (line.accept("!=")) {
    const std::int64_t unwanted = readValue(line, kind);
    return {{-beyond, unwanted - 1}, {unwanted + 1, beyond}};
  }
  if (!line.accept("=") && !line.accept("==")) line.expected("=, !=, <, <=, > or >=");
  const std::int64_t wanted = readValue(line, kind);
  const std::int64_t slack = line.accept("within") ? readValue(line, kind) : 0;
  return {{wanted - slack, wanted + slack}};
}

/// Reads `= "hello"` or `!= "hello"`.
Claim readTextComparison(Line& line, Subject subject, const FieldPath& field) {
  const bool isWanted = !line.accept("!=");
  if (isWanted && !line.accept("=") && !line.accept("==")) line.expected("= or !=");
  const std::string text = line.text("a text in quotes");
  if (isWanted) {
    subject.read = [field, kept = std::string{}](Moment& now) mutable {
      const std::optional<FieldValue> value = field.read(now, nullptr);
      return value ? Reading{.texts = {kept = value->text}} : Reading{};
    };
    return {.subject = std::move(subject), .text = text};
  }
  subject.name += " is " + text;
  subject.read = [field, text](Moment& now) {
    const std::optional<FieldValue> value = field.read(now, nullptr);
    return value ? Reading{value->text == text ? 1 : 0} : Reading{};
  };
  return {std::move(subject), {{0, 0}}};
}

Claim readComparison(Line& line, std::string name, const FieldPath& field) {
  const auto read = [field](Moment& now) {
    const std::optional<FieldValue> value = field.read(now, nullptr);
    return value ? Reading{widen(value->number, field.kind)} : Reading{};
  };
  const auto describe = [field](Moment& now) {
    std::string whyNot;
    const std::optional<FieldValue> value = field.read(now, &whyNot);
    if (!value) return whyNot;
    return "it is " + (field.kind == FieldKind::text ? quoted(value->text)
                                                     : toString(value->number, field.kind));
  };
  Subject subject{std::move(name), read, describe, field.place};
  if (field.kind == FieldKind::text) return readTextComparison(line, std::move(subject), field);
  return {std::move(subject), readTest(line, field.kind)};
}

Claim readCount(Line& line, const Schema& schema) {
  const std::size_t group = findGroup(line.word("a group"), schema);
  const auto count = [group](Moment& now, std::string* /*whyNot*/) {
    return FieldValue{static_cast<Word>(now.state().parts[group].rows())};
  };
  return readComparison(line, fmt::format("count {}", group), {FieldKind::natural, count});
}

std::string describeTexts(Moment& now) {
  constexpr std::size_t mostShown = 12;
  std::vector<std::string> shown;
  for (const std::string_view text : now.texts()) {
    if (!text.empty()) shown.push_back(quoted(text));
    if (shown.size() == mostShown) break;
  }
  if (shown.empty()) return "no text is shown";
  return fmt::format("the texts shown are {}", fmt::join(shown, ", "));
}

Claim readText(Line& line, bool wanted) {
  line.accept("=");
  const std::string text = line.text("a text in quotes");
  const auto all = [](Moment& now) { return Reading{.texts = now.texts()}; };
  if (wanted) return {.subject = {"the texts", all, describeTexts}, .text = text};
  const auto count = [text](Moment& now) { return Reading{std::ranges::count(now.texts(), text)}; };
  return {{"the text " + text, count, describeTexts}, {{0, 0}}};
}

Subject theResult() {
  const auto read = [](Moment& now) {
    const std::optional<Result>& result = now.latestResult();
    if (!result) return Reading{noResult};
    return Reading{result->winner ? std::int64_t{result->winner->index} : drawn, {result->summary}};
  };
  const auto describe = [](Moment& now) -> std::string {
    const std::optional<Result>& result = now.latestResult();
    if (!result) return "there is no result yet";
    return fmt::format("the result is {}, {}", quoted(result->summary),
                       result->winner ? fmt::format("won by seat {}", result->winner->index)
                                      : std::string{"a draw"});
  };
  return {"the result", read, describe};
}

Claim readClaim(Line& line, const Schema& schema) {
  if (line.accept("no")) {
    if (line.accept("text")) return readText(line, false);
    if (!line.accept("result")) line.expected("text or result");
    return {theResult(), {{noResult, noResult}}};
  }
  if (line.accept("text")) return readText(line, true);
  if (line.accept("count")) return readCount(line, schema);
  if (line.accept("draw")) return {theResult(), {{drawn, drawn}}};
  if (line.accept("winner")) {
    line.accept("=");
    line.accept("seat");
    const auto seat = static_cast<std::int64_t>(line.natural("a seat", maxSeats - 1));
    return {theResult(), {{seat, seat}}};
  }
  if (line.accept("result")) {
    if (line.isOver()) return {theResult(), {{drawn, beyond}}};
    line.accept("=");
    return {.subject = theResult(), .text = line.text("a summary in quotes")};
  }
  const std::string_view path = line.word("a field");
  return readComparison(line, std::string{path}, findField(path, schema));
}

}  // namespace

bool Claim::holds(Moment& now) const {
  const Reading reading = subject.read(now);
  if (text) return std::ranges::count(reading.texts, *text) > 0;
  return reading.number && std::ranges::any_of(ranges, [&](Range range) {
           return range.least <= *reading.number && *reading.number <= range.most;
         });
}

Claim parseClaim(std::string_view text, const Schema& schema) {
  Line line{text};
  Claim claim = readClaim(line, schema);
  line.finish();
  return claim;
}

}  // namespace tickwire::script
