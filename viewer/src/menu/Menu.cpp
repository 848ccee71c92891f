#include "menu/Menu.hpp"

#include <algorithm>

#include "Text.hpp"
#include "window/Widgets.hpp"

namespace tickwire::viewer {

void Menu::run() {
  recompose();
  shell_.run(*this);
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

void Menu::warn(const std::exception& error) {
  state_.message = capitalised(error.what());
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

void Menu::handle(const sf::Event& event) {
  if (event.type == sf::Event::MouseMoved) state_.mouse = {event.mouseMove.x, event.mouseMove.y};
  if (event.type == sf::Event::MouseLeft) state_.mouse.reset();
  if (event.type == sf::Event::MouseButtonPressed) click(event.mouseButton);
  if (event.type == sf::Event::MouseWheelScrolled) {
    scrollTo(static_cast<std::ptrdiff_t>(state_.top) + std::clamp(linesScrolled(event), -1, 1));
  }
  const bool isKey = event.type == sf::Event::KeyPressed;
  if (isKey && navigate(event.key)) return;
  if ((isKey || event.type == sf::Event::TextEntered) && focused().field != nullptr) {
    focused().field->handle(event);
    recompose();
  }
}

bool Menu::navigate(const sf::Event::KeyEvent& key) {
  using Sf = sf::Keyboard;
  const std::size_t count = page_.rows.size();
  const std::size_t row = state_.focus.row;
  const std::size_t page = view().capacity();
  const bool isFree = focused().field == nullptr;
  if (key.code == Sf::Enter) {
    activate();
  } else if (key.code == Sf::Up || (key.code == Sf::Tab && key.shift)) {
    focusOn((row + count - 1) % count);
  } else if (key.code == Sf::Down || key.code == Sf::Tab) {
    focusOn((row + 1) % count);
  } else if (key.code == Sf::PageUp) {
    focusOn(row - std::min(row, page));
  } else if (key.code == Sf::PageDown) {
    focusOn(std::min(row + page, count - 1));
  } else if (isFree && (key.code == Sf::Left || key.code == Sf::Right)) {
    moveSideways(key.code == Sf::Right);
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

void Menu::click(const sf::Event::MouseButtonEvent& mouse) {
  const bool isMain = mouse.button == sf::Mouse::Left;
  if (isMain && view().isOnBack({mouse.x, mouse.y})) return leave();
  const std::optional<Spot> spot = view().spotAt({mouse.x, mouse.y});
  if (!spot) return;
  state_.focus = {spot->row};
  if (focused().field != nullptr && !spot->isButton) {
    if (mouse.button == sf::Mouse::Right) focused().field->paste();
    return recompose();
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
    if (shell_.isQuitting()) throw;
    warn(error);
  }
  // A screen that the action showed has had the mouse's moves.
  state_.mouse.reset();
  recompose();
}

}  // namespace tickwire::viewer
