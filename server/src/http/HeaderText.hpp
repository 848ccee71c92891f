#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tickwire {

/// Of ASCII letters only, as HTTP compares names.
inline std::string lowerCase(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return text;
}

/// The items of a header's list, without any spaces.
inline std::vector<std::string> itemsOfHeader(std::string_view list) {
  std::vector<std::string> items(1);
  for (const char c : list) {
    if (c == ',') {
      items.emplace_back();
    } else if (c != ' ' && c != '\t') {
      items.back() += c;
    }
  }
  std::erase(items, "");
  return items;
}

}  // namespace tickwire
