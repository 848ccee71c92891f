#include "app/screens/People.hpp"

#include <algorithm>

#include "app/screens/Legends.hpp"

namespace tickwire::viewer {

People::People(Shell& shell, std::string game, const Controls& controls, std::size_t count)
    : shell_(shell), game_(std::move(game)), keys_(controls) {
  if (count == 0) return;
  keys_.apply(shell.host().keysOf(game_));
  mappers_.emplace_back(keys_, count == 1 ? OwnKeys::both : OwnKeys::alternate);
  if (count > 1) mappers_.emplace_back(keys_, OwnKeys::main);
  if (controls.line) line_.emplace(shell, *controls.line);
}

void People::handle(const Event& event, const Viewport& viewport) {
  if (mappers_.empty() || editKeys(event, viewport) || type(event, viewport)) return;
  point(event);
  if (isAny<Said>(event)) return mappers_.front().handle(event, viewport);
  for (InputMapper& mapper : mappers_) mapper.handle(event, viewport);
}

void People::point(const Event& event) {
  if (const auto* move = std::get_if<MouseMoved>(&event)) pointing_.pixel = move->pixel;
  if (const auto* mouse = std::get_if<MouseDown>(&event);
      mouse && mouse->button == MouseButton::left) {
    pointing_ = {mouse->pixel, true};
    hasPressed_ = true;
  }
  if (isAny<MouseUp, FocusLost>(event)) pointing_.isDown = false;
  if (isAny<MouseGone>(event)) pointing_.pixel.reset();
}

void People::letGo(const Viewport& viewport) {
  for (InputMapper& mapper : mappers_) mapper.handle(FocusLost{}, viewport);
}

bool People::editKeys(const Event& event, const Viewport& viewport) {
  const auto* key = std::get_if<KeyDown>(&event);
  if (key != nullptr && key->code == KeyCode::F4 && !keys_.rows().empty()) {
    editor_ = editor_ ? std::nullopt : std::optional{KeysEditor{}};
    pointing_ = {};
    letGo(viewport);
    return true;
  }
  if (!editor_ || isAny<Said>(event)) return false;
  if (editor_->handle(event, keys_)) {
    for (InputMapper& mapper : mappers_) mapper.rebind(keys_);
    try {
      shell_.host().keepKeys(game_, keys_.changes());
    } catch (const Error& error) {
      shell_.host().complain(error.what());
    }
  }
  return true;
}

bool People::type(const Event& event, const Viewport& viewport) {
  if (!line_) return false;
  const bool wasOpen = line_->isOpen();
  const auto* key = std::get_if<KeyDown>(&event);
  const std::optional<Key> pressed = key != nullptr ? keyOf(key->code) : std::nullopt;
  const bool opens =
      !wasOpen && pressed && std::ranges::count(keys_.rows().back().sources, pressed) != 0;
  if (opens) {
    line_->open();
  } else if (const std::optional<TypedLine> line = line_->handle(event)) {
    mappers_.front().handle(Said{*line}, viewport);
  }
  if (opens || (line_->isOpen() && !wasOpen)) letGo(viewport);
  return opens || (wasOpen && key != nullptr);
}

bool People::repeats(KeyCode key) const {
  if (editor_) return key == KeyCode::Up || key == KeyCode::Down;
  return key != KeyCode::Enter && key != KeyCode::F4;
}

bool People::wants(Key key) const {
  if (editor_) return editor_->isWaiting();
  const auto has = [key](const Keymap::Row& row) {
    return std::ranges::count(row.sources, key) != 0;
  };
  return !mappers_.empty() && std::ranges::any_of(keys_.rows(), has);
}

bool People::dismiss() {
  if (!editor_) return line_ && line_->close();
  if (!editor_->cancel()) editor_.reset();
  return true;
}

std::vector<std::string> People::hints() const {
  if (editor_) return editor_->hints();
  if (mappers_.empty()) return {};
  const Keycaps& caps = shell_.device().keycaps();
  return size() == 1 ? hintsFor(keys_, caps) : hintsForTwo(keys_, caps);
}

Panel People::help() const {
  Panel panel = controlsPanel(keys_, size(), shell_.device().keycaps());
  if (!mappers_.empty() && !keys_.rows().empty()) {
    panel.lines.push_back({"F4", "Change keys and gamepad buttons"});
  }
  return panel;
}

Pointing People::takePointing(Audience seats) {
  const bool wasPressed = std::exchange(hasPressed_, false);
  if (!keys_.controls().clicks) return {};
  return {pointing_.pixel, pointing_.isDown || wasPressed, seats};
}

void People::draw(const Viewport& viewport) {
  for (InputMapper& mapper : mappers_) mapper.follow(viewport);
  const Keycaps& caps = shell_.device().keycaps();
  if (line_) line_->draw(capsOf(keys_.rows().back(), " or ", caps));
  if (editor_) {
    shell_.captions().panel(editor_->panel(keys_, caps), {.firstLine = editor_->firstLine()});
  }
}

}  // namespace tickwire::viewer
