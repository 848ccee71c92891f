#include "cli/commands/Workers.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <deque>
#include <utility>
#include <vector>

#include <poll.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/SystemError.hpp"

namespace tickwire {
namespace {

/// A child process, and what it has answered so far.
class Worker {
 public:
  explicit Worker(const std::function<std::string()>& work) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throwSystemError("cannot make a pipe", lastError());
    // Else the child would write the buffers again.
    std::fflush(nullptr);
    child_ = fork();
    const std::error_code trouble = lastError();
    if (child_ == 0) beChild(work, ends);
    close(ends[1]);
    pipe_ = ends[0];
    if (child_ > 0) return;
    close(pipe_);
    throwSystemError("cannot start a process", trouble, "give fewer --jobs");
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  /// It is left to finish, as it may be writing a file.
  ~Worker() {
    while (!isDone()) listen();
  }

  int pipeEnd() const { return pipe_; }
  bool isDone() const { return pipe_ < 0; }
  const std::optional<std::string>& answer() const { return answer_; }

  /// Waits for more of the answer, or for its end.
  void listen() {
    std::array<char, 4096> block;
    const ssize_t count = read(pipe_, block.data(), block.size());
    if (count > 0) answer_->append(block.data(), static_cast<std::size_t>(count));
    if (count > 0 || (count < 0 && errno == EINTR)) return;
    close(std::exchange(pipe_, -1));
    int status = 0;
    while (waitpid(child_, &status, 0) < 0 && errno == EINTR) continue;
    if (status != 0) answer_.reset();
  }

 private:
  /// Nothing may unwind into the parent's code.
  [[noreturn]] static void beChild(const std::function<std::string()>& work,
                                   std::array<int, 2> ends) noexcept {
    close(ends[0]);
    const std::string answer = work();
    std::FILE* const out = fdopen(ends[1], "w");
    const bool isWritten = out != nullptr &&
                           std::fwrite(answer.data(), 1, answer.size(), out) == answer.size() &&
                           std::fflush(nullptr) == 0;
    _exit(isWritten ? 0 : 1);
  }

  pid_t child_ = 0;
  int pipe_ = -1;
  std::optional<std::string> answer_{std::in_place};
};

}  // namespace

std::size_t usableProcessors() {
  cpu_set_t allowed;
  const long count = sched_getaffinity(0, sizeof(allowed), &allowed) == 0
                         ? CPU_COUNT(&allowed)
                         : sysconf(_SC_NPROCESSORS_ONLN);
  return static_cast<std::size_t>(std::max(count, 1L));
}

void shareOut(std::size_t count, std::size_t atOnce,
              const std::function<std::string(std::size_t)>& work,
              const std::function<void(std::size_t, const std::optional<std::string>&)>& take) {
  // Those that are done wait here for the ones before them.
  std::deque<Worker> untaken;
  std::vector<Worker*> running;
  for (std::size_t taken = 0; taken < count;) {
    while (running.size() < atOnce && taken + untaken.size() < count) {
      const std::size_t number = taken + untaken.size();
      running.push_back(&untaken.emplace_back([&] { return work(number); }));
    }
    std::vector<pollfd> pipes(running.size());
    std::ranges::transform(running, pipes.begin(),
                           [](const Worker* each) { return pollfd{each->pipeEnd(), POLLIN, 0}; });
    if (poll(pipes.data(), pipes.size(), -1) < 0 && errno != EINTR) {
      throwSystemError("cannot wait for a process", lastError());
    }
    for (std::size_t at = 0; at < pipes.size(); ++at) {
      if (pipes[at].revents != 0) running[at]->listen();
    }
    std::erase_if(running, std::mem_fn(&Worker::isDone));
    for (; !untaken.empty() && untaken.front().isDone(); untaken.pop_front()) {
      take(taken++, untaken.front().answer());
    }
  }
}

}  // namespace tickwire
