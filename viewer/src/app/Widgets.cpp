#include "app/Widgets.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tickwire::viewer {

void DrawnCaptions::status(const Status& status, std::span<const std::string> keys) {
  constexpr std::string_view dot = "  ·  ";
  Canvas& canvas = window_.canvas();
  const RectF bar{window_.row(0)};
  const float unit = textHeight * window_.zoom();
  const float middle = bar.top + bar.height / 2;
  Label left{.anchor = {unit, middle},
             .height = unit,
             .color = status.isWarning ? palette::warning : palette::text,
             .align = Align::left,
             .widest = bar.width - 2 * unit};
  const Label right{{bar.width - unit, middle}, unit, palette::quiet, Align::right};
  canvas.begin(window_.row(0));
  canvas.cover(palette::bar);
  left.anchor.x += canvas.write(status.text, left) + unit;
  const float room = right.anchor.x - left.anchor.x - unit;

  std::string hints;
  std::string shown;
  const std::string last = fmt::format("{}", fmt::join(keys, dot));
  for (std::size_t next = 0; canvas.measure(hints + last, right).x <= room; ++next) {
    shown = hints + last;
    if (next == status.hints.size()) break;
    hints += fmt::format("{}{}", status.hints[next], dot);
  }
  const float spare = room - canvas.write(shown, right);
  left.color = palette::quiet;
  canvas.write(canvas.shorten(status.aside, unit, spare), left);
  canvas.end();
}

void DrawnCaptions::notice(std::string_view headline, std::string_view detail) {
  Canvas& canvas = window_.canvas();
  const RectF scene{window_.scene()};
  const float unit = 16 * window_.zoom();
  const float widest = std::min(scene.width - 2 * unit, 36 * unit);
  const std::vector<std::string_view> lines = canvas.wrap(detail, unit, widest);
  canvas.begin(window_.scene());
  canvas.fill(scene, rgb(0x0b0e14, 0xd8));
  const float height = (1.25F + 1.5F * static_cast<float>(lines.size())) * unit;
  Vec2f at{scene.width / 2, std::max((scene.height - height) / 2, unit)};
  canvas.write(headline,
               {.anchor = at, .height = 1.75F * unit, .color = palette::text, .widest = widest});
  at.y += 1.25F * unit;
  for (const std::string_view line : lines) {
    at.y += 1.5F * unit;
    canvas.write(line, {.anchor = at, .height = unit, .color = palette::quiet, .widest = widest});
  }
  canvas.end();
}

int DrawnCaptions::panel(const Panel& panel, const PanelStyle& style) {
  Canvas& canvas = window_.canvas();
  const RectF scene{window_.scene()};
  const float unit = textHeight * window_.zoom();
  const float pitch = 1.45F * unit;
  const int count = static_cast<int>(panel.lines.size());
  const int shown = std::min(count, std::max(1, static_cast<int>(scene.height / pitch) - 3));
  const int first = std::clamp(style.firstLine, 0, count - shown);

  const float width = std::min((style.isSlight ? 20.F : 26.F) * unit, scene.width - 2 * unit);
  const RectF box{style.side == Align::left ? unit : scene.width - unit - width, unit, width,
                  static_cast<float>(shown + 2) * pitch};
  const float inner = width - 2 * unit;
  float y = box.top + pitch;
  const auto writeLine = [&](std::string_view name, std::string_view value, bool isHeading) {
    const Vec2f start{box.left + unit, y};
    const Vec2f end{start.x + inner, y};
    const float taken = canvas.write(
        value, {end, unit, isHeading ? palette::quiet : palette::text, Align::right, inner * 0.7F});
    canvas.write(name, {start, unit, isHeading ? palette::accent : palette::quiet, Align::left,
                        inner - taken - unit});
    y += pitch;
  };

  canvas.begin(window_.scene());
  canvas.fill(box, rgb(0x1a202c, style.isSlight ? 0xe0 : 0xff));
  const std::string part = fmt::format("{}-{} of {}: scroll", first + 1, first + shown, count);
  writeLine(panel.title, shown < count ? part : "", true);
  for (const auto& [name, value] : std::span{panel.lines.begin() + first, panel.lines.end()}.first(
           static_cast<std::size_t>(shown))) {
    writeLine(name, value, value.empty());
  }
  canvas.end();
  return first;
}

int linesScrolled(WheelTurned wheel) { return -static_cast<int>(std::lround(3 * wheel.notches)); }

}  // namespace tickwire::viewer
