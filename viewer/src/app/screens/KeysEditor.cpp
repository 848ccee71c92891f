#include "app/screens/KeysEditor.hpp"

#include <bit>

#include <fmt/format.h>

namespace tickwire::viewer {
namespace {

std::optional<Key> keyPressedIn(const Event& event) {
  if (const auto* key = std::get_if<KeyDown>(&event)) return keyOf(key->code);
  if (const auto* mouse = std::get_if<MouseDown>(&event)) return keyOf(mouse->button);
  const auto* pad = std::get_if<PadState>(&event);
  if (pad == nullptr || !pad->buttons.any()) return {};
  return static_cast<Key>(std::countr_zero(pad->buttons.bits));
}

}  // namespace

bool KeysEditor::handle(const Event& event, Keymap& keys) {
  if (!isWaiting_) {
    const auto* key = std::get_if<KeyDown>(&event);
    return key != nullptr && press(key->code, keys);
  }
  const std::optional<Key> key = keyPressedIn(event);
  if (!key) return false;
  // Whichever column was chosen, a gamepad's button goes to its own.
  isWaiting_ = !keys.assign(row_, isOnPad(*key) ? Keymap::pad : column_, key);
  return !isWaiting_;
}

bool KeysEditor::press(KeyCode code, Keymap& keys) {
  const std::size_t rows = keys.rows().size();
  const auto shift = [&](std::size_t by) {
    column_ = static_cast<Keymap::Column>((column_ + by) % Keymap::columnCount);
  };
  if (code == KeyCode::Up) row_ = (row_ + rows) % (rows + 1);
  if (code == KeyCode::Down) row_ = (row_ + 1) % (rows + 1);
  if (code == KeyCode::Left) shift(Keymap::columnCount - 1);
  if (code == KeyCode::Right) shift(1);
  if (row_ == rows) {
    if (code == KeyCode::Enter) keys.reset();
    return code == KeyCode::Enter;
  }
  isWaiting_ = code == KeyCode::Enter;
  return (code == KeyCode::Backspace || code == KeyCode::Delete) && keys.assign(row_, column_, {});
}

Panel KeysEditor::panel(const Keymap& keys, const Keycaps& caps) const {
  Panel panel{"Change the keys"};
  for (const Keymap::Row& row : keys.rows()) {
    const bool isChosen = panel.lines.size() == row_;
    std::string value;
    for (const auto column : {Keymap::main, Keymap::alternate, Keymap::pad}) {
      std::string cap = row.sources[column] ? caps.of(*row.sources[column]) : "–";
      if (isChosen && column == column_) {
        cap = fmt::format("[ {} ]", isWaiting_ ? "press one" : cap);
      }
      value += (value.empty() ? "" : "  ·  ") + cap;
    }
    panel.lines.push_back({(isChosen ? "▸ " : "") + row.action, value});
  }
  const bool resets = panel.lines.size() == row_;
  panel.lines.push_back({resets ? "▸ All keys" : "All keys", resets ? "[ Reset ]" : "Reset"});
  return panel;
}

std::vector<std::string> KeysEditor::hints() const {
  if (isWaiting_) return {"Press a key or a button", "Esc Cancel"};
  return {"Arrows Choose", "Enter Change", "Backspace Clear", "F4 Done"};
}

}  // namespace tickwire::viewer
