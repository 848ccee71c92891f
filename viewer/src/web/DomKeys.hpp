#pragma once

#include <string_view>

#include "picture/Event.hpp"

namespace tickwire::web {

/// For a KeyboardEvent's `code`, which names a place, as "KeyW" does.
viewer::KeyCode keyCodeOf(std::string_view code);

}  // namespace tickwire::web
