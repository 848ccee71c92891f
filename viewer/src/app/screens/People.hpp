#pragma once

#include <optional>
#include <vector>

#include "app/screens/KeysEditor.hpp"
#include "app/screens/LineBar.hpp"
#include "picture/InputMapper.hpp"
#include "picture/Pointing.hpp"

namespace tickwire::viewer {

/// The one or two who play at this window: their keys, their pointer, and what they type.
class People {
 public:
  /// `game` is the name under which their changes to the keys are kept.
  People(Shell& shell, std::string game, const Controls& controls, std::size_t count);

  std::size_t size() const { return mappers_.size(); }
  InputMapper& operator[](std::size_t person) { return mappers_.at(person); }

  // As those of a Screen.
  int rows() const { return line_ ? 2 : 1; }
  void handle(const Event& event, const Viewport& viewport);
  bool repeats(KeyCode key) const;
  bool wants(Key key) const;
  bool dismiss();
  std::vector<std::string> hints() const;
  Panel help() const;

  /// For the next picture, which shows even a press that is already over.
  Pointing takePointing(Audience seats);
  /// Call it after the scene has been drawn.
  void draw(const Viewport& viewport);

 private:
  void point(const Event& event);
  /// Each returns whether the game should not see the event.
  bool editKeys(const Event& event, const Viewport& viewport);
  bool type(const Event& event, const Viewport& viewport);
  void letGo(const Viewport& viewport);

  Shell& shell_;
  std::string game_;
  Keymap keys_;
  std::vector<InputMapper> mappers_;
  std::optional<KeysEditor> editor_;
  std::optional<LineBar> line_;
  Pointing pointing_;
  bool hasPressed_ = false;
};

}  // namespace tickwire::viewer
