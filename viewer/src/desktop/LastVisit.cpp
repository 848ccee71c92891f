#include "desktop/LastVisit.hpp"

#include <fstream>

#include <tickwire/sim/Error.hpp>

#include "os/UserFolders.hpp"

namespace tickwire::viewer {
namespace {

constexpr const char* visitFile = "last-visit";

}  // namespace

std::optional<Invitation> lastVisit() {
  const auto folder = stateFolder();
  std::string link;
  if (!folder || !(std::ifstream{*folder / visitFile} >> link)) return {};
  try {
    return Invitation::parse(link);
  } catch (const Error&) {
    return {};
  }
}

void noteVisit(const Address& address, const ClientOptions& options) {
  const auto folder = stateFolder();
  if (!folder) return;
  std::error_code ignored;
  std::filesystem::create_directories(*folder, ignored);
  const Invitation visit{.address = address, .name = options.name, .pageUrl = options.pageUrl};
  std::ofstream{*folder / visitFile} << toString(visit) << '\n';
}

}  // namespace tickwire::viewer
