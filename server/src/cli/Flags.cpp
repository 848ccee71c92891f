#include "cli/Flags.hpp"

#include <charconv>

#include <fmt/format.h>

namespace tickwire {

CLI::Validator wholeNumber(std::uint64_t most, std::uint64_t least) {
  const auto normalise = [=](std::string& text) -> std::string {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || number < least ||
        number > most) {
      return fmt::format("{:?} is not a whole number from {} to {}", text, least, most);
    }
    text = std::to_string(number);
    return {};
  };
  return {normalise, ""};
}

CLI::Option* addSeconds(CLI::App& flags, const std::string& name, double& seconds,
                        const std::string& help) {
  const auto complain = [](const std::string& text) -> std::string {
    constexpr double most = 1e7;
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (end == text.data() + text.size() && number > 0 && number <= most) return {};
    return fmt::format("{:?} is not a number of seconds above 0 and up to {}", text, most);
  };
  return flags.add_option(name, seconds, fmt::format("{} (default {})", help, seconds))
      ->type_name("S")
      ->check(complain);
}

void addHang(CLI::App& flags, double& seconds) {
  addSeconds(flags, "--hang", seconds, "CPU time after which a tick hangs");
}

void addSettings(CLI::App& flags, Settings& settings, const std::string& help) {
  flags.add_option("--set", settings, help)->type_name("K=V")->allow_extra_args(false);
}

void addDetail(CLI::App& flags, std::optional<Detail>& detail, const std::string& help) {
  const auto set = [&detail](const std::string& name) {
    detail = name == nameOf(Detail::full) ? Detail::full : Detail::inputs;
  };
  flags.add_option_function<std::string>("--detail", set, help)
      ->transform(CLI::IsMember({"full", "inputs"}, CLI::ignore_case));
}

void addPassword(CLI::App& flags, PasswordSource& password, const std::string& help) {
  flags.add_option("--password", password.text, help + " (default $TICKWIRE_PASSWORD)")
      ->type_name("TEXT");
  flags.add_option("--password-file", password.file, "A file whose first line is the password")
      ->type_name("FILE")
      ->excludes("--password");
}

void addJsonFlag(CLI::App& flags, bool& json) { flags.add_flag("--json", json, "Print JSON"); }

}  // namespace tickwire
