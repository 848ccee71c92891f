#include "tests/e2e/Process.hpp"

#include <cstdlib>
#include <fstream>
#include <regex>
#include <sstream>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tickwire::e2e {

bool eventually(const std::function<bool()>& holds, std::chrono::seconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
  }
  return true;
}

std::string contentsOf(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream{file, std::ios::binary}.rdbuf();
  return text.str();
}

Scratch::Scratch() {
  std::string name = std::filesystem::temp_directory_path() / "tickwire-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), name);
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Process::Process(const std::vector<std::string>& command,
                 const std::vector<std::string>& environment) {
  const char* path = std::getenv("PATH");
  // env(1) takes what it unsets first; it then becomes the command, keeping the process id.
  std::vector<std::string> words{"env"};
  for (const std::string& entry : environment) {
    if (entry.find('=') == std::string::npos) words.push_back("--unset=" + entry);
  }
  // scripts/races has its own build of the server tested.
  const char* otherBuild = std::getenv("TICKWIRE_BIN");
  words.push_back(fmt::format("PATH={}:{}", otherBuild != nullptr ? otherBuild : TICKWIRE_BIN_DIR,
                              path != nullptr ? path : ""));
  words.push_back("HOME=" + scratch_.path().string());
  words.push_back("XDG_STATE_HOME=" + scratch_ / "state");
  words.push_back("XDG_CONFIG_HOME=" + scratch_ / "config");
  for (const std::string& entry : environment) {
    if (entry.find('=') != std::string::npos) words.push_back(entry);
  }
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, (scratch_ / "out").c_str(),
                                   O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, (scratch_ / "err").c_str(),
                                   O_WRONLY | O_CREAT, 0600);
  const int error = posix_spawnp(&id_, "env", &files, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::system_error(error, std::generic_category(), command.front());
}

Process::~Process() {
  // Asked first, so that it can remove its own files.
  signal(SIGTERM);
  if (eventually([&] { return !isRunning(); }, std::chrono::seconds{5})) return;
  signal(SIGKILL);
  waitpid(id_, nullptr, 0);
}

std::string Process::awaitOutput(const std::string& pattern) {
  const std::regex wanted{pattern};
  std::string text;
  std::smatch match;
  eventually([&] {
    const bool ended = !isRunning();
    text = out() + err();
    return std::regex_search(text, match, wanted) || ended;
  });
  if (match.empty()) throw std::runtime_error("no output matched " + pattern + " in:\n" + text);
  return match[match.size() - 1];
}

bool Process::isRunning() {
  if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return !status_;
}

void Process::signal(int number) {
  if (!isRunning()) return;
  kill(id_, number);
  // Its threads run on for a moment.
  if (siginfo_t stopped{}; number == SIGSTOP) {
    waitid(P_PID, static_cast<id_t>(id_), &stopped, WSTOPPED | WEXITED | WNOWAIT);
  }
}

int Process::wait(std::chrono::seconds limit) {
  if (eventually([&] { return !isRunning(); }, limit)) return *status_;
  throw std::runtime_error("the process did not end; it wrote:\n" + out() + err());
}

Outcome run(const std::vector<std::string>& command, const std::vector<std::string>& environment) {
  Process process{command, environment};
  return {process.wait(), process.out(), process.err()};
}

}  // namespace tickwire::e2e
