#include "app/menu/Menu.hpp"

#include <algorithm>
#include <utility>

#include "app/Widgets.hpp"
#include "picture/Text.hpp"

namespace tickwire::viewer {

void Menu::open(std::unique_ptr<Screen> screen, std::string news) {
  newsOnReturn_ = std::move(news);
  shell_.push(std::move(screen));
}

void Menu::resume(const std::optional<std::string>& trouble) {
  if (!newsOnReturn_.empty()) tell(std::exchange(newsOnReturn_, {}));
  if (trouble) warn(*trouble);
  recompose();
}

Status Menu::status() const {
  Status status{.hints = {"↑/↓ Move", "Enter Choose"}};
  if (focused().field != nullptr) status.hints.emplace_back("Ctrl+V Paste");
  if (focused().choice != nullptr) status.hints.back() = "←/→ Change";
  if (focused().buttons.size() > 1) status.hints.front() = "Arrows Move";
  return status;
}

Panel Menu::help() const {
  return {"Menus",
          {{"↑ ↓, Tab", "Move"},
           {"Page Up, Page Down", "Move by a page"},
           {"← →", "Change a value or button"},
           {"Enter, Click", "Choose"},
           {"Ctrl+V, Right click", "Paste"},
           {"Ctrl+A", "Select all"}}};
}

void Menu::draw() {
  scrollTo(static_cast<std::ptrdiff_t>(state_.top));
  view().draw();
}

void Menu::recompose() {
  page_ = compose();
  state_.focus.row = std::min(state_.focus.row, page_.rows.size() - 1);
  if (state_.focus.part >= focused().buttons.size()) state_.focus.part = 0;
}

void Menu::warn(std::string trouble) {
  state_.message = capitalised(std::move(trouble));
  state_.isWarning = true;
  // The message takes room from the rows.
  focusOn(state_.focus.row);
}

void Menu::tell(std::string news) {
  state_.message = std::move(news);
  state_.isWarning = false;
}

void Menu::scrollTo(std::ptrdiff_t top) {
  const auto capacity = static_cast<std::ptrdiff_t>(view().capacity());
  state_.top = static_cast<std::size_t>(
      std::max<std::ptrdiff_t>(std::min(top, std::ssize(page_.rows) - capacity), 0));
}

void Menu::focusOn(std::size_t row) {
  state_.focus = {row};
  state_.top = std::clamp(state_.top, row + 1 - std::min(view().capacity(), row + 1), row);
}

void Menu::handle(const Event& event) {
  if (const auto* move = std::get_if<MouseMoved>(&event)) state_.mouse = move->pixel;
  if (isAny<MouseGone>(event)) state_.mouse.reset();
  if (const auto* mouse = std::get_if<MouseDown>(&event)) click(*mouse);
  if (const auto* wheel = std::get_if<WheelTurned>(&event)) {
    scrollTo(static_cast<std::ptrdiff_t>(state_.top) + std::clamp(linesScrolled(*wheel), -1, 1));
  }
  const auto* key = std::get_if<KeyDown>(&event);
  if (key != nullptr && navigate(*key)) return;
  if (!isAny<KeyDown, Typed>(event) || focused().field == nullptr) return;
  if (TextField::asksToPaste(event)) return paste();
  focused().field->handle(event);
  recompose();
}

void Menu::paste() {
  focused().field->insert(lettersOf(shell_.device().clipboard()));
  recompose();
}

bool Menu::navigate(const KeyDown& key) {
  const std::size_t count = page_.rows.size();
  const std::size_t row = state_.focus.row;
  const std::size_t page = view().capacity();
  const bool isFree = focused().field == nullptr;
  if (key.code == KeyCode::Enter) {
    activate();
  } else if (key.code == KeyCode::Up || (key.code == KeyCode::Tab && key.shift)) {
    focusOn((row + count - 1) % count);
  } else if (key.code == KeyCode::Down || key.code == KeyCode::Tab) {
    focusOn((row + 1) % count);
  } else if (key.code == KeyCode::PageUp) {
    focusOn(row - std::min(row, page));
  } else if (key.code == KeyCode::PageDown) {
    focusOn(std::min(row + page, count - 1));
  } else if (isFree && (key.code == KeyCode::Left || key.code == KeyCode::Right)) {
    moveSideways(key.code == KeyCode::Right);
  } else {
    return false;
  }
  return true;
}

void Menu::moveSideways(bool toRight) {
  if (Choice* choice = focused().choice) return toRight ? choice->next() : choice->previous();
  std::size_t& part = state_.focus.part;
  if (toRight && part + 1 < focused().buttons.size()) ++part;
  if (!toRight && part > 0) --part;
}

void Menu::click(const MouseDown& mouse) {
  const bool isMain = mouse.button == MouseButton::left;
  if (isMain && view().isOnBack(mouse.pixel)) return leave();
  const std::optional<Spot> spot = view().spotAt(mouse.pixel);
  if (!spot) return;
  state_.focus = {spot->row};
  if (focused().field != nullptr && !spot->isButton) {
    if (mouse.button == MouseButton::right) paste();
    return;
  }
  if (!isMain) return;
  if (focused().choice != nullptr) return moveSideways(spot->part == 1);
  state_.focus = *spot;
  activate();
}

void Menu::activate() {
  const Row& row = focused();
  // A copy, as the page may be composed anew while it runs.
  const Action action = row.buttons.empty() ? row.action : row.buttons[state_.focus.part].action;
  state_.message.clear();
  try {
    action();
  } catch (const std::exception& error) {
    warn(error.what());
  }
  // A screen that the action opened will have the mouse's moves.
  state_.mouse.reset();
  recompose();
}

}  // namespace tickwire::viewer
