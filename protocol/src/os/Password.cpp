#include "os/Password.hpp"

#include <cstdlib>
#include <fstream>

#include <fmt/format.h>

#include "channel/Messages.hpp"
#include "channel/Text.hpp"
#include "os/SystemError.hpp"

namespace tickwire {
namespace {

std::string firstLine(const std::filesystem::path& file) {
  constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
  std::ifstream stream{file, std::ios::binary};
  std::string line(2 * wire::maxFieldBytes, '\0');
  stream.read(line.data(), std::ssize(line));
  if (!stream.is_open() || stream.bad()) {
    throwSystemError(fmt::format("cannot read the password file {:?}", file.string()), lastError(),
                     "check its name and permissions");
  }
  line.resize(std::min(static_cast<std::size_t>(stream.gcount()), line.find_first_of("\r\n")));
  if (line.find('\0') != std::string::npos) {
    throw Error(fmt::format("the password file {:?} is not UTF-8; save it so", file.string()));
  }
  if (line.starts_with(byteOrderMark)) line.erase(0, byteOrderMark.size());
  // Nobody sees these in an editor, so nobody could tell whether they are meant.
  const std::string shown = printable(line, line.size());
  const std::string whole = composed(line);
  if (!line.empty() &&
      (shown.empty() || shown.front() != whole.front() || shown.back() != whole.back())) {
    throw Error(
        fmt::format("the password in {:?} starts or ends with a space, or with a character that is "
                    "invisible or not UTF-8; remove that",
                    file.string()));
  }
  return line;
}

}  // namespace

std::string PasswordSource::read() const {
  const char* variable = std::getenv("TICKWIRE_PASSWORD");
  if (!text && !file && variable == nullptr) return {};
  std::string password = text ? *text : file ? firstLine(*file) : variable;
  if (password.empty() || password.size() > wire::maxFieldBytes) {
    throw Error(fmt::format("the password{} has {}: use from 1 to {} bytes",
                            text || file ? "" : " in TICKWIRE_PASSWORD",
                            password.empty() ? "nothing in it" : "too many bytes",
                            wire::maxFieldBytes));
  }
  return password;
}

}  // namespace tickwire
