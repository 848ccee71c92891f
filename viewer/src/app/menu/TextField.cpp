#include "app/menu/TextField.hpp"

#include <algorithm>
#include <cmath>

#include "app/Widgets.hpp"
#include "picture/Scripts.hpp"
#include "picture/Text.hpp"

namespace tickwire::viewer {
namespace {

bool isControl(char32_t letter) { return letter < 0x20 || (letter >= 0x7f && letter < 0xa0); }

}  // namespace

std::string TextField::text() const { return toUtf8(letters_); }

void TextField::setText(std::string_view text) {
  letters_ = lettersOf(text);
  moveTo(letters_.size());
}

void TextField::offer(std::string_view text) {
  setText(text);
  isAllSelected_ = true;
}

void TextField::insert(std::u32string_view letters) {
  for (const char32_t letter : letters) {
    if (isControl(letter)) continue;
    if (isAllSelected_) setText({});
    if (letters_.size() >= longest || toUtf8(letters_ + letter).size() > mostBytes_) return;
    letters_.insert(cursor_++, 1, letter);
  }
}

bool TextField::asksToPaste(const Event& event) {
  if (const auto* mouse = std::get_if<MouseDown>(&event))
    return mouse->button == MouseButton::right;
  const auto* key = std::get_if<KeyDown>(&event);
  return key != nullptr &&
         (key->isShortcut(KeyCode::V) || (key->shift && key->code == KeyCode::Insert));
}

void TextField::handle(const Event& event) {
  if (const auto* typed = std::get_if<Typed>(&event)) insert({&typed->letter, 1});
  if (const auto* key = std::get_if<KeyDown>(&event)) press(*key);
}

void TextField::press(const KeyDown& key) {
  if (key.isShortcut(KeyCode::A)) isAllSelected_ = true;
  if (key.isShortcut(KeyCode::U)) return setText({});
  // clang-format off
  switch (key.code) {
    case KeyCode::Left: return moveTo(std::max<std::size_t>(cursor_, 1) - 1);
    case KeyCode::Right: return moveTo(cursor_ + 1);
    case KeyCode::Home: return moveTo(0);
    case KeyCode::End: return moveTo(letters_.size());
    case KeyCode::Backspace: return erase(cursor_ - 1);
    case KeyCode::Delete: return erase(cursor_);
    default: return;
  }
  // clang-format on
}

void TextField::moveTo(std::size_t place) {
  cursor_ = std::min(place, letters_.size());
  isAllSelected_ = false;
}

void TextField::erase(std::size_t place) {
  if (isAllSelected_) return setText({});
  if (place >= letters_.size()) return;
  letters_.erase(place, 1);
  moveTo(place);
}

void TextField::draw(Canvas& canvas, RectF box, float height, bool hasFocus) const {
  const std::u32string shown = isSecret_ ? std::u32string(letters_.size(), U'•') : letters_;
  const float margin = std::round(height * 0.6F);
  const float room = box.width - 2 * margin;
  Label label{{box.left + margin, box.top + box.height / 2}, height, palette::text, Align::left};
  float beforeCursor = canvas.measure(toUtf8(shown.substr(0, cursor_)), label).x;
  if (startsFromTheRight(shown))
    beforeCursor = canvas.measure(toUtf8(shown), label).x - beforeCursor;
  if (hasFocus) label.anchor.x -= std::max(beforeCursor - room, 0.F);

  canvas.begin(RectI{box});
  canvas.cover(palette::backdrop);
  const Vec2f corner{label.anchor.x, label.anchor.y - 0.65F * height};
  if (hasFocus && isAllSelected_) {
    canvas.fill({corner, {canvas.measure(toUtf8(shown), label).x, 1.3F * height}}, palette::track);
  }
  if (shown.empty()) label.color = palette::quiet;
  const std::string text = shown.empty() ? placeholder_ : toUtf8(shown);
  canvas.write(hasFocus && !shown.empty() ? text : canvas.shorten(text, height, room), label);
  if (hasFocus) {
    const float thickness = std::round(height / 8);
    canvas.fill({std::round(corner.x + beforeCursor) - 1, corner.y, thickness, 1.3F * height},
                palette::accent);
  }
}

}  // namespace tickwire::viewer
