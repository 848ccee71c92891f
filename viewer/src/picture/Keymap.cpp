#include "picture/Keymap.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace tickwire::viewer {
namespace {

struct Heading {
  const char* name;
  Vec2 way;
  /// For the left stick, as Keymap::Sources.
  std::array<Key, Keymap::columnCount> keys;
  Key forRightStick;
};

constexpr std::array<Heading, 4> headings{
    {{"up", {0, -1}, {Key::Up, Key::W, Key::PadUp}, Key::I},
     {"down", {0, 1}, {Key::Down, Key::S, Key::PadDown}, Key::K},
     {"left", {-1, 0}, {Key::Left, Key::A, Key::PadLeft}, Key::J},
     {"right", {1, 0}, {Key::Right, Key::D, Key::PadRight}, Key::L}}};

/// The buttons that would suit a binding, best first.
std::vector<Key> buttonsFor(const Binding& binding) {
  std::vector<Key> buttons;
  for (const Heading& heading : headings) {
    if (std::ranges::count(heading.keys, binding.key) != 0) buttons.push_back(heading.keys.back());
  }
  if (binding.key == Key::MouseLeft || binding.alternate == Key::MouseLeft) {
    buttons.push_back(Key::PadRT);
  }
  for (Key key = Key::PadA; key <= Key::PadStart; key = Key(static_cast<std::uint8_t>(key) + 1)) {
    buttons.push_back(key);
  }
  return buttons;
}

/// Lays out a game's controls, and gives no key of its own choosing that is in use.
class Layout {
 public:
  explicit Layout(const Controls& controls) {
    for (const Binding& binding : controls.bindings) addBinding(binding);
    if (controls.line) taken_.set(controls.line->key);
    for (std::size_t index = 0; index < controls.bindings.size(); ++index) {
      std::optional<Key>& button = rows[index].sources[Keymap::pad];
      for (const Key key : buttonsFor(controls.bindings[index])) {
        if (!button) button = claim(key);
      }
    }
    for (const PadStick stick : padSticks) {
      if (controls.reads(stick)) addStick(stick, controls.sticks[stick]);
    }
    if (controls.line) {
      rows.push_back({"Line", controls.line->action, Keymap::OpenLine{}, {controls.line->key}});
    }
  }

  std::vector<Keymap::Row> rows;

 private:
  std::optional<Key> claim(Key key) {
    if (taken_.has(key)) return {};
    taken_.set(key);
    return key;
  }

  void addBinding(const Binding& binding) {
    Keymap::Sources sources;
    for (const std::optional<Key> key : {{binding.key}, binding.alternate, binding.pad}) {
      if (!key) continue;
      const auto onKeyboard = sources[Keymap::main] ? Keymap::alternate : Keymap::main;
      sources[isOnPad(*key) ? Keymap::pad : onKeyboard] = key;
      taken_.set(*key);
    }
    // A game may bind one key twice, to give it more alternates.
    const auto isSame = [&](const Keymap::Row& row) { return get<Key>(row.effect) == binding.key; };
    const auto before = static_cast<std::size_t>(std::ranges::count_if(rows, isSame));
    rows.push_back({fmt::format("{}{:+<{}}", nameOf(binding.key), "", before), binding.action,
                    binding.key, sources});
  }

  void addStick(PadStick stick, const std::string& action) {
    const bool isLeft = stick == PadStick::left;
    for (const Heading& heading : headings) {
      Keymap::Sources sources;
      if (isLeft) {
        std::ranges::transform(heading.keys, sources.begin(), [&](Key key) { return claim(key); });
      } else {
        sources[Keymap::main] = claim(heading.forRightStick);
      }
      rows.push_back({fmt::format("{}Stick.{}", isLeft ? "Left" : "Right", heading.name),
                      fmt::format("{} {}", action, heading.name), Keymap::Tilt{stick, heading.way},
                      sources});
    }
  }

  Keys taken_;
};

/// Takes what comes before the first `mark` off the text, and the mark too.
std::string_view takeUpTo(char mark, std::string_view& text) {
  const std::string_view part = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

}  // namespace

std::optional<Key> keyOf(KeyCode code) {
  if (code <= KeyCode::Z) return sameInRun(code, KeyCode::A, Key::A);
  if (code <= KeyCode::Num9) return sameInRun(code, KeyCode::Num0, Key::Num0);
  if (code <= KeyCode::Numpad9) return sameInRun(code, KeyCode::Numpad0, Key::Num0);
  // clang-format off
  switch (code) {
    case KeyCode::Up: return Key::Up;
    case KeyCode::Down: return Key::Down;
    case KeyCode::Left: return Key::Left;
    case KeyCode::Right: return Key::Right;
    case KeyCode::Space: return Key::Space;
    case KeyCode::Enter: return Key::Enter;
    case KeyCode::Tab: return Key::Tab;
    case KeyCode::Backspace: return Key::Backspace;
    case KeyCode::LShift: case KeyCode::RShift: return Key::Shift;
    case KeyCode::LControl: case KeyCode::RControl: return Key::Control;
    default: return {};
  }
  // clang-format on
}

std::optional<Key> keyOf(MouseButton button) {
  if (button == MouseButton::left) return Key::MouseLeft;
  if (button == MouseButton::right) return Key::MouseRight;
  if (button == MouseButton::middle) return Key::MouseMiddle;
  return {};
}

Keymap::Keymap(Controls controls)
    : controls_(std::move(controls)), standard_(Layout{controls_}.rows), rows_(standard_) {}

bool Keymap::assign(std::size_t row, Column column, std::optional<Key> key) {
  if (key && isOnPad(*key) != (column == pad)) return false;
  // Whoever types has a keyboard.
  const bool opensLine = std::holds_alternative<OpenLine>(rows_.at(row).effect);
  if (opensLine && key && *key >= Key::MouseLeft) return false;
  std::optional<Key>& slot = rows_.at(row).sources.at(column);
  const std::optional<Key> replaced = slot;
  for (Row& other : rows_) {
    if (key) std::ranges::replace(other.sources, key, replaced);
  }
  slot = key;
  return true;
}

std::string Keymap::changes() const {
  std::string text;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    if (rows_[row].sources == standard_[row].sources) continue;
    text += rows_[row].id;
    for (const auto key : rows_[row].sources) text += fmt::format(" {}", key ? nameOf(*key) : "-");
    text += '\n';
  }
  return text;
}

void Keymap::apply(std::string_view changes) {
  while (!changes.empty()) {
    std::string_view line = takeUpTo('\n', changes);
    const auto row = std::ranges::find(rows_, takeUpTo(' ', line), &Row::id);
    if (row == rows_.end()) continue;
    for (const Column column : {main, alternate, pad}) {
      const std::string_view name = takeUpTo(' ', line);
      const std::optional<Key> key = keyNamed(name);
      if (key ? isOnPad(*key) == (column == pad) : name == "-") row->sources[column] = key;
    }
  }
}

}  // namespace tickwire::viewer
