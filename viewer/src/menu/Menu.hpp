#pragma once

#include "menu/PageView.hpp"
#include "window/Shell.hpp"

namespace tickwire::viewer {

/// A screen of rows, worked by keyboard and mouse. An error that an action throws is shown below
/// the rows.
class Menu : public Screen {
 public:
  explicit Menu(Shell& shell) : shell_(shell), state_{.hasBack = shell.isRunning()} {}

  /// Until its user goes back, or the program ends.
  void run();

  std::string title() const override { return state_.hasBack ? page_.title : "Menu"; }
  Status status() const override;
  Panel help() const override;
  void handle(const sf::Event& event) override;
  bool repeats(sf::Keyboard::Key key) const override { return key != sf::Keyboard::Enter; }
  void advance(Seconds /*elapsed*/) override {}
  void draw() override;
  bool isStill() const override { return true; }
  bool isOver() const override { return isLeft_; }

 protected:
  /// Called at the start, and after each action and edit.
  virtual Page compose() = 0;

  Shell& shell() const { return shell_; }
  void recompose();
  /// Both show until the next action.
  void tell(std::string news);
  void warn(const std::exception& error);
  void leave() { isLeft_ = true; }
  void focusOn(std::size_t row);

 private:
  PageView view() { return {shell_.window(), page_, state_}; }
  const Row& focused() const { return page_.rows[state_.focus.row]; }
  void scrollTo(std::ptrdiff_t top);
  /// False if the key is left for the field.
  bool navigate(const sf::Event::KeyEvent& key);
  void moveSideways(bool toRight);
  void click(const sf::Event::MouseButtonEvent& mouse);
  void activate();

  Shell& shell_;
  Page page_;
  PageState state_;
  bool isLeft_ = false;
};

}  // namespace tickwire::viewer
