#pragma once

#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <tickwire/sim/Fields.hpp>

namespace tickwire {

/// An option without its C++ type. Make one as an Option<T>.
struct OptionSpec {
  std::string_view name;
  std::string_view help;
  Word standard = 0;
  Word least = 0;
  Word most = 0;
  /// The names of the values from 0 on, as "a|b|c". Empty for a number.
  std::string_view choices{};

  /// "1..99" or "a|b|c".
  std::string range() const;
  std::string format(Word value) const;
  /// Throws, naming the range, if `text` is not in it.
  Word parse(std::string_view text) const;
};

/// A setting that users choose with `--set NAME=VALUE`, and a game reads with World::option.
///
///     constexpr Option<int> points{"points", "Points that win", 11, 1, 99};
///     constexpr Option<bool> walls{"walls", "Whether there are walls", true};
///     constexpr Option<Level> level{"level", "How hard it is", Level::easy, "easy|hard"};
template <class T>
struct Option : OptionSpec {
  constexpr Option(std::string_view key, std::string_view about, int initial, int low, int high)
    requires std::same_as<T, int>
      : OptionSpec{key, about, initial, low, high} {}
  constexpr Option(std::string_view key, std::string_view about, bool initial)
    requires std::same_as<T, bool>
      : OptionSpec{key, about, initial ? 1 : 0, 0, 1, "false|true"} {}
  constexpr Option(std::string_view key, std::string_view about, T initial, std::string_view names)
    requires std::is_enum_v<T>
      : OptionSpec{key, about, static_cast<Word>(initial), 0, 0, names} {
    for (const char letter : names) most += letter == '|' ? 1 : 0;
  }
};

/// Texts of the form "NAME=VALUE". Of two for one name, the later holds.
using Settings = std::vector<std::string>;

/// A value for each option of a game.
class Options {
 public:
  Options() = default;
  /// Throws on an unknown name or a value out of range.
  Options(std::span<const OptionSpec> specs, const Settings& settings);

  template <class T>
  T operator[](const Option<T>& option) const {
    return static_cast<T>(valueOf(option.name));
  }
  /// Every option, also those left at their defaults.
  Settings settings() const;

 private:
  struct Entry {
    OptionSpec spec;
    Word value;
  };
  std::size_t find(std::string_view name) const;
  Word valueOf(std::string_view name) const { return entries_[find(name)].value; }

  std::vector<Entry> entries_;
};

}  // namespace tickwire
