#include "window/Widgets.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace tickwire::viewer {
namespace {

std::string_view symbolOf(Key key) {
  constexpr std::array<std::string_view, 4> arrows{"↑", "↓", "←", "→"};
  if (key <= Key::Right) return arrows.at(static_cast<std::size_t>(key));
  constexpr std::array<std::string_view, 3> buttons{"Click", "Right click", "Middle click"};
  if (key >= Key::MouseLeft)
    return buttons.at(static_cast<std::size_t>(key) - static_cast<std::size_t>(Key::MouseLeft));
  return nameOf(key).substr(key >= Key::Num0 ? 3 : 0);
}

/// Takes as many words off `text` as fit a line, and at least one.
std::string_view takeLine(Canvas& canvas, std::string_view& text, float height, float width) {
  std::size_t end = std::min(text.find(' '), text.size());
  while (end < text.size()) {
    const std::size_t next = std::min(text.find(' ', end + 1), text.size());
    if (canvas.measure(text.substr(0, next), {.height = height}).x > width) break;
    end = next;
  }
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return line;
}

}  // namespace

void printLine(std::string_view text) {
  fmt::print("{}\n", showable(text));
  std::fflush(stdout);
}

void drawStatus(Window& window, const Status& status) {
  Canvas& canvas = window.canvas();
  const sf::FloatRect bar{window.row(0)};
  const float height = textHeight * window.zoom();
  const float middle = bar.top + bar.height / 2;
  canvas.begin(window.row(0));
  canvas.cover(palette::bar);
  const float taken =
      canvas.write(status.text, {.anchor = {height, middle},
                                 .height = height,
                                 .color = status.isWarning ? palette::warning : palette::text,
                                 .align = Align::left,
                                 .widest = bar.width - 2 * height});

  const Label right{{bar.width - height, middle}, height, palette::quiet, Align::right};
  std::string hints;
  for (const std::string& hint : status.hints) {
    const std::string longer = hints.empty() ? hint : fmt::format("{}  ·  {}", hints, hint);
    if (canvas.measure(longer, right).x > bar.width - taken - 4 * height) break;
    hints = longer;
  }
  canvas.write(hints, right);
  canvas.end();
}

std::vector<std::string> hintsFor(const Controls& controls) {
  std::vector<std::string> hints;
  if (controls.clicks) hints.emplace_back("Click to play");
  for (const auto& [key, action, alternate] : controls.bindings) {
    const std::string also = alternate ? fmt::format("/{}", symbolOf(*alternate)) : "";
    hints.push_back(fmt::format("{}{} {}", symbolOf(key), also, action));
  }
  return hints;
}

std::vector<std::string> hintsForTwo(Controls controls) {
  std::vector<std::string_view> first;
  std::vector<std::string_view> second;
  for (const Binding& binding : controls.bindings) {
    if (!binding.alternate) continue;
    first.push_back(symbolOf(*binding.alternate));
    second.push_back(symbolOf(binding.key));
  }
  std::erase_if(controls.bindings,
                [](const Binding& binding) { return binding.alternate.has_value(); });
  std::vector<std::string> hints = hintsFor(controls);
  if (!first.empty()) {
    hints.insert(hints.begin(), {fmt::format("Player 1: {}", fmt::join(first, " ")),
                                 fmt::format("Player 2: {}", fmt::join(second, " "))});
  }
  return hints;
}

void drawNotice(Window& window, std::string_view headline, std::string_view detail) {
  Canvas& canvas = window.canvas();
  const sf::FloatRect scene{window.scene()};
  const float unit = 16 * window.zoom();
  const float widest = std::min(scene.width - 2 * unit, 36 * unit);
  canvas.begin(window.scene());
  canvas.fill(scene, rgb(0x0b0e14, 0xd8));
  sf::Vector2f at{scene.width / 2, scene.height / 2 - 2 * unit};
  canvas.write(headline,
               {.anchor = at, .height = 1.75F * unit, .color = palette::text, .widest = widest});
  for (at.y += 2.75F * unit; !detail.empty() && at.y < scene.height; at.y += 1.5F * unit) {
    canvas.write(takeLine(canvas, detail, unit, widest),
                 {.anchor = at, .height = unit, .color = palette::quiet, .widest = widest});
  }
  canvas.end();
}

int drawPanel(Window& window, const Panel& panel, Align side, int first) {
  Canvas& canvas = window.canvas();
  const sf::FloatRect scene{window.scene()};
  const float unit = textHeight * window.zoom();
  const float pitch = 1.45F * unit;
  const int count = static_cast<int>(panel.lines.size());
  const int shown = std::min(count, std::max(1, static_cast<int>(scene.height / pitch) - 4));
  first = std::clamp(first, 0, count - shown);

  const float width = std::min(26 * unit, scene.width - 2 * unit);
  const sf::FloatRect box{side == Align::left ? unit : scene.width - unit - width, unit, width,
                          static_cast<float>(shown + 2) * pitch + unit / 2};
  const float inner = width - 2 * unit;
  float y = box.top + pitch;
  const auto writeLine = [&](std::string_view name, Color nameColor, std::string_view value,
                             Color valueColor) {
    const sf::Vector2f start{box.left + unit, y};
    const sf::Vector2f end{start.x + inner, y};
    const float taken = canvas.write(value, {end, unit, valueColor, Align::right, inner * 0.7F});
    canvas.write(name, {start, unit, nameColor, Align::left, inner - taken - unit});
    y += pitch;
  };

  canvas.begin(window.scene());
  canvas.fill(box, palette::panel);
  const std::string part = fmt::format("{}-{} of {}: scroll", first + 1, first + shown, count);
  writeLine(panel.title, palette::accent, shown < count ? part : "", palette::quiet);
  y += unit / 2;
  for (const auto& [name, value] : std::span{panel.lines.begin() + first, panel.lines.end()}.first(
           static_cast<std::size_t>(shown))) {
    writeLine(name, palette::quiet, value, palette::text);
  }
  canvas.end();
  return first;
}

}  // namespace tickwire::viewer
