#include "menu/TextField.hpp"

#include <algorithm>
#include <cmath>

#include <SFML/Window/Clipboard.hpp>

#include "Text.hpp"
#include "window/Widgets.hpp"

namespace tickwire::viewer {
namespace {

bool isControl(sf::Uint32 letter) { return letter < 0x20 || (letter >= 0x7f && letter < 0xa0); }

}  // namespace

std::string TextField::text() const { return toUtf8(letters_); }

void TextField::setText(std::string_view text) {
  letters_ = sf::String::fromUtf8(text.begin(), text.end());
  moveTo(letters_.getSize());
}

void TextField::insert(const sf::String& letters) {
  for (const sf::Uint32 letter : letters) {
    if (isControl(letter)) continue;
    if (isAllSelected_) setText({});
    if (letters_.getSize() >= longest) return;
    letters_.insert(cursor_++, letter);
  }
}

void TextField::paste() { insert(sf::Clipboard::getString()); }

void TextField::handle(const sf::Event& event) {
  if (event.type == sf::Event::TextEntered) insert(event.text.unicode);
  if (event.type == sf::Event::KeyPressed) press(event.key);
}

void TextField::press(const sf::Event::KeyEvent& key) {
  using Sf = sf::Keyboard;
  if ((key.control && key.code == Sf::V) || (key.shift && key.code == Sf::Insert)) return paste();
  if (key.control && key.code == Sf::A) isAllSelected_ = true;
  if (key.control && key.code == Sf::U) return setText({});
  // clang-format off
  switch (key.code) {
    case Sf::Left: return moveTo(std::max<std::size_t>(cursor_, 1) - 1);
    case Sf::Right: return moveTo(cursor_ + 1);
    case Sf::Home: return moveTo(0);
    case Sf::End: return moveTo(letters_.getSize());
    case Sf::Backspace: return erase(cursor_ - 1);
    case Sf::Delete: return erase(cursor_);
    default: return;
  }
  // clang-format on
}

void TextField::moveTo(std::size_t place) {
  cursor_ = std::min(place, letters_.getSize());
  isAllSelected_ = false;
}

void TextField::erase(std::size_t place) {
  if (isAllSelected_) return setText({});
  if (place >= letters_.getSize()) return;
  letters_.erase(place);
  moveTo(place);
}

void TextField::draw(Canvas& canvas, sf::FloatRect box, float height, bool hasFocus) const {
  const sf::String shown =
      isSecret_ ? sf::String{std::basic_string<sf::Uint32>(letters_.getSize(), U'•')} : letters_;
  const float margin = std::round(height * 0.6F);
  const float room = box.width - 2 * margin;
  Label label{{box.left + margin, box.top + box.height / 2}, height, palette::text, Align::left};
  const float beforeCursor = canvas.measure(toUtf8(shown.substring(0, cursor_)), label).x;
  if (hasFocus) label.anchor.x -= std::max(beforeCursor - room, 0.F);

  canvas.begin(sf::IntRect{box});
  canvas.cover(palette::backdrop);
  const sf::Vector2f corner{label.anchor.x, label.anchor.y - 0.65F * height};
  if (hasFocus && isAllSelected_) {
    canvas.fill({corner, {canvas.measure(toUtf8(shown), label).x, 1.3F * height}}, palette::track);
  }
  if (shown.isEmpty()) label.color = palette::quiet;
  const std::string text = shown.isEmpty() ? placeholder_ : toUtf8(shown);
  canvas.write(hasFocus && !shown.isEmpty() ? text : canvas.shorten(text, height, room), label);
  if (hasFocus) {
    const float thickness = std::round(height / 8);
    canvas.fill({std::round(corner.x + beforeCursor) - 1, corner.y, thickness, 1.3F * height},
                palette::accent);
  }
}

}  // namespace tickwire::viewer
