#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>

#include <tickwire/protocol/Replay.hpp>
#include <tickwire/server/Page.hpp>

#include "cli/CommandLine.hpp"
#include "os/Password.hpp"

namespace tickwire {

// The kinds of flag that several commands have.

/// For `transform`. By itself CLI11 reads 010 as eight, and -1 as the largest unsigned number.
CLI::Validator wholeNumber(std::uint64_t most, std::uint64_t least = 0);

template <class Number>
CLI::Option* addNumber(CLI::App& flags, const std::string& name, Number& number,
                       const std::string& help,
                       std::uint64_t most = std::numeric_limits<std::uint64_t>::max(),
                       std::uint64_t least = 0) {
  return flags.add_option(name, number, help)->type_name("N")->transform(wholeNumber(most, least));
}

/// Its help ends with the present value of `seconds`, as the default.
CLI::Option* addSeconds(CLI::App& flags, const std::string& name, double& seconds,
                        const std::string& help);
void addHang(CLI::App& flags, double& seconds);
void addSettings(CLI::App& flags, Settings& settings,
                 const std::string& help = "Set an option of the game");
void addDetail(CLI::App& flags, std::optional<Detail>& detail, const std::string& help);
void addPassword(CLI::App& flags, PasswordSource& password, const std::string& help);
void addJsonFlag(CLI::App& flags, bool& json);

// The commands whose flags have a file of their own.

void addServe(CommandLine& line, web::PageFiles page);
void addReplay(CommandLine& line);

}  // namespace tickwire
