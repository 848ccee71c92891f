#include "app/screens/LineBar.hpp"

#include <fmt/format.h>

#include "picture/Text.hpp"

namespace tickwire::viewer {

LineBar::LineBar(Shell& shell, const LineControl& control)
    : shell_(shell), action_(control.action), field_("") {
  field_.limitTo(control.mostBytes);
}

std::optional<TypedLine> LineBar::handle(const Event& event) {
  const auto* mouse = std::get_if<MouseDown>(&event);
  if (mouse != nullptr) isOpen_ = shell_.window().row(1).contains(mouse->pixel);
  if (!isOpen_ || (std::exchange(isFresh_, false) && isAny<Typed>(event))) return {};
  const auto* key = std::get_if<KeyDown>(&event);
  if (key != nullptr && key->code == KeyCode::Enter) {
    isOpen_ = false;
    TypedLine line{field_.text()};
    field_.setText({});
    return line;
  }
  if (TextField::asksToPaste(event)) field_.insert(lettersOf(shell_.device().clipboard()));
  field_.handle(event);
  return {};
}

void LineBar::draw(std::string_view cap) {
  isFresh_ = false;
  Window& window = shell_.window();
  const RectF bar{window.row(1)};
  if (bar.height == 0) return;
  Canvas& canvas = window.canvas();
  const float unit = textHeight * window.zoom();
  canvas.begin(window.row(1));
  canvas.cover(palette::bar);
  const float label = canvas.write(action_, {{unit, bar.middle().y},
                                             unit,
                                             isOpen_ ? palette::accent : palette::text,
                                             Align::left,
                                             bar.width / 4});
  field_.setPlaceholder(isOpen_ ? "Enter sends, and Esc closes"
                                : fmt::format("{} or click here to type", cap));
  const float left = label + 2 * unit;
  field_.draw(canvas, {left, bar.top + unit / 4, bar.width - left - unit, bar.height - unit / 4},
              unit, isOpen_);
  canvas.end();
}

}  // namespace tickwire::viewer
