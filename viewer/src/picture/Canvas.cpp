#include "picture/Canvas.hpp"

#include <algorithm>

#include "picture/Scripts.hpp"
#include "picture/Text.hpp"

namespace tickwire::viewer {
namespace {

/// Where the character that starts at `at` ends.
std::size_t endOfLetter(std::string_view text, std::size_t at) {
  do ++at;
  while (at < text.size() && (text[at] & 0xc0) == 0x80);
  return at;
}

/// The spaces with which a text starts, and what follows up to where a line may break.
std::string_view firstWordOf(std::string_view text) {
  const std::size_t start = std::min(text.find_first_not_of(' '), text.size());
  std::size_t end = start;
  while (end < text.size() && text[end] != ' ') {
    const std::size_t next = endOfLetter(text, end);
    const bool mayBreak =
        end > start && next - end > 2 &&
        std::ranges::any_of(lettersOf(text.substr(end, next - end)), needsNoSpaces);
    if (mayBreak) break;
    end = next;
  }
  return text.substr(0, end);
}

/// How many bytes of a text make its first line: whole words, or else letters, and at least one.
std::size_t firstLineOf(std::string_view text, float width, const auto& widthOf) {
  const auto fitting = [&](const auto& partAt) {
    std::size_t end = 0;
    for (float room = width; end < text.size(); end += partAt(end).size()) {
      room -= widthOf(partAt(end));
      if (room < 0) break;
    }
    return end;
  };
  const std::size_t words = fitting([&](std::size_t at) { return firstWordOf(text.substr(at)); });
  if (words > 0 || text.empty()) return words;
  const auto letterAt = [&](std::size_t at) { return text.substr(at, endOfLetter(text, at) - at); };
  return std::max(fitting(letterAt), letterAt(0).size());
}

}  // namespace

Canvas::Canvas(Surface& surface)
    : surface_(surface),
      batches_([&surface](Ink ink, std::span<const Quad> quads) { surface.draw(ink, quads); }),
      lettering_(surface, batches_) {}

void Canvas::clear() {
  // A picture that failed halfway may have left quads whose images are gone.
  batches_.clear();
  surface_.clear();
}

void Canvas::begin(RectI clip) {
  batches_.setClip(RectF{clip});
  surface_.setView(clip);
}

void Canvas::cover(Color color) {
  batches_.flush();
  surface_.cover(color);
}

void Canvas::draw(const Figure& figure) {
  if (figure.size.x == 0 || figure.size.y == 0) return;
  batches_.add({figure.texture != nullptr ? figure.texture->levelFor(figure.size) : ImageId::none},
               quadOf(figure));
}

void Canvas::fill(RectF box, Color color) {
  draw({.center = box.middle(), .size = box.size(), .color = color});
}

std::string Canvas::shorten(std::string_view text, float height, float width) {
  const auto fits = [&](std::string_view line) {
    return measure(line, {.height = height}).x <= width;
  };
  if (fits(text)) return std::string{text};
  const std::u32string letters = lettersOf(showable(text));
  const auto cutAt = [&](std::size_t count) { return toUtf8(letters.substr(0, count)) + "…"; };
  const auto firstLost =
      std::partition_point(letters.begin(), letters.end(), [&](const char32_t& letter) {
        return fits(cutAt(static_cast<std::size_t>(&letter - letters.data()) + 1));
      });
  const auto kept = static_cast<std::size_t>(firstLost - letters.begin());
  return kept == 0 ? "" : cutAt(kept);
}

std::vector<std::string_view> Canvas::wrap(std::string_view text, float height, float width,
                                           const Face& face) {
  const Label label{.height = height, .face = face};
  const auto widthOf = [&](std::string_view part) { return measure(part, label).x; };
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view rest = text.substr(0, text.find('\n'));
    lines.push_back(rest.substr(0, firstLineOf(rest, width, widthOf)));
    text.remove_prefix(std::min(text.find_first_not_of(' ', lines.back().size()), text.size()));
    if (text.starts_with('\n')) text.remove_prefix(1);
  }
  return lines;
}

}  // namespace tickwire::viewer
