#include "web/DomKeys.hpp"

#include <algorithm>
#include <array>

namespace tickwire::web {

using namespace viewer;

KeyCode keyCodeOf(std::string_view code) {
  struct Run {
    std::string_view prefix;
    char first;
    char last;
    KeyCode key;
  };
  for (const auto& [prefix, first, last, key] :
       {Run{"Key", 'A', 'Z', KeyCode::A}, Run{"Digit", '0', '9', KeyCode::Num0},
        Run{"Numpad", '0', '9', KeyCode::Numpad0}}) {
    const bool fits = code.size() == prefix.size() + 1 && code.starts_with(prefix);
    if (fits && code.back() >= first && code.back() <= last) {
      return sameInRun(code.back(), first, key);
    }
  }
  using Named = std::pair<std::string_view, KeyCode>;
  // clang-format off
  static constexpr auto named = std::to_array<Named>({
      {"ArrowUp", KeyCode::Up}, {"ArrowDown", KeyCode::Down}, {"ArrowLeft", KeyCode::Left},
      {"ArrowRight", KeyCode::Right}, {"Space", KeyCode::Space}, {"Enter", KeyCode::Enter},
      {"NumpadEnter", KeyCode::Enter}, {"Tab", KeyCode::Tab}, {"Backspace", KeyCode::Backspace},
      {"ShiftLeft", KeyCode::LShift}, {"ShiftRight", KeyCode::RShift},
      {"ControlLeft", KeyCode::LControl}, {"ControlRight", KeyCode::RControl},
      {"Escape", KeyCode::Escape}, {"Home", KeyCode::Home}, {"End", KeyCode::End},
      {"F1", KeyCode::F1}, {"F2", KeyCode::F2}, {"F3", KeyCode::F3}, {"F4", KeyCode::F4},
      {"F11", KeyCode::F11}, {"Delete", KeyCode::Delete}});
  // clang-format on
  const auto found = std::ranges::find(named, code, &Named::first);
  return found != named.end() ? found->second : KeyCode::Other;
}

}  // namespace tickwire::web
