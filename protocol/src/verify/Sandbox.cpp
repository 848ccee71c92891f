#include <tickwire/protocol/Sandbox.hpp>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <thread>

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fmt/format.h>

#include <tickwire/protocol/SecrecyWitness.hpp>

#include "os/SystemError.hpp"

namespace tickwire {
namespace {

constexpr std::chrono::milliseconds pollPeriod{50};
/// Waiting gets longer than computing, as a busy machine looks the same.
constexpr int waitFactor = 4;
/// More than a tick's actions and a script's header take.
constexpr std::size_t journalReserve = std::size_t{1} << 20;

std::string describeDeath(int status) {
  if (WIFEXITED(status)) {
    return fmt::format("the game ends the process with status {}", WEXITSTATUS(status));
  }
  return fmt::format("the game crashes: {}", strsignal(WTERMSIG(status)));
}

}  // namespace

/// Memory that both processes see. Only the pages that are written cost anything.
struct Sandbox::Shared {
  enum class End { none, clean, fault, threw };

  std::atomic<std::int64_t> tick;
  /// Changes whenever the child gets on.
  std::atomic<unsigned> beats;
  /// Otherwise it may take any time.
  std::atomic<bool> isInGame;
  std::atomic<bool> shouldStop;
  /// Whether the game's code is running on a twin, and whether it has ever died there.
  std::atomic<bool> isInTwin;
  bool hasDiedInTwin;
  End end;
  Fault::Kind kind;
  Tick faultTick;
  std::array<char, 2048> message;
  std::size_t journalSize;
  std::array<char, Script::maxBytes> journal;

  void beat() { beats.store(beats.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed); }
  /// Whether the game has not got on since `last`, which it brings up to date.
  bool isStuck(unsigned& last) const {
    const unsigned now = beats;
    return std::exchange(last, now) == now && isInGame;
  }

  void write(std::string_view text) {
    journalSize += text.copy(journal.data() + journalSize, journal.size() - journalSize);
  }

  void finish(End how, std::string_view text) {
    message.at(text.copy(message.data(), message.size() - 1)) = '\0';
    end = how;
  }
};

Sandbox::Shared* Sandbox::own = nullptr;

class Sandbox::Scribe : public SecrecyWitness {
 public:
  Scribe(Shared& shared, Seconds hangLimit, Seconds pause) : shared_(shared), pause_(pause) {
    // The child ends itself if it spins, so that it does even if its parent has gone.
    const auto micros = std::chrono::ceil<std::chrono::microseconds>(hangLimit / looks).count();
    const timeval period{.tv_sec = micros / 1'000'000, .tv_usec = micros % 1'000'000};
    const itimerval timer{period, period};
    std::signal(SIGPROF, look);
    setitimer(ITIMER_PROF, &timer, nullptr);
  }

  bool allows(Tick next) override {
    if (shared_.shouldStop || shared_.journalSize > Script::maxBytes - journalReserve) return false;
    shared_.tick.store(next.count, std::memory_order_relaxed);
    shared_.beat();
    return true;
  }

  void note(const Action& action) override { shared_.write(toString(action)); }

  void stillWorking() override { shared_.beat(); }

  void beforeSecondLook() override {
    for (Seconds left = pause_; left > Seconds{}; left -= pollPeriod) {
      std::this_thread::sleep_for(std::min<Seconds>(left, pollPeriod));
      shared_.beat();
    }
  }

  void withTwins(const std::function<void()>& work) override {
    if (shared_.hasDiedInTwin) return;
    shared_.isInTwin = true;
    work();
    shared_.isInTwin = false;
  }

 private:
  /// How often a child looks at itself within the limit. Setting a timer every tick would be slow.
  static constexpr int looks = 8;

  static void look(int /*signal*/) {
    static unsigned last = 0;
    static int stuck = 0;
    stuck = own->isStuck(last) ? stuck + 1 : 0;
    if (stuck < looks) return;
    std::signal(SIGPROF, SIG_DFL);
    std::raise(SIGPROF);
  }

  Shared& shared_;
  Seconds pause_;
};

Sandbox::Sandbox() {
  void* memory =
      mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throwSystemError("cannot map memory", lastError());
  shared_ = new (memory) Shared;
  shared_->hasDiedInTwin = false;
}

Sandbox::~Sandbox() { munmap(shared_, sizeof(Shared)); }

Tick Sandbox::tick() const { return {shared_->tick}; }

bool Sandbox::hasGivenUpTwins() const { return shared_->hasDiedInTwin; }

std::string_view Sandbox::journal() const {
  return {shared_->journal.data(), shared_->journalSize};
}

std::optional<Fault> Sandbox::run(const Job& job) {
  shared_->tick = 0;
  shared_->isInGame = true;
  shared_->shouldStop = false;
  shared_->isInTwin = false;
  shared_->end = Shared::End::none;
  shared_->journalSize = 0;

  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throwSystemError("cannot make a pipe", lastError());
  // Else the child would write the buffers again.
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) beChild(job);
  close(ends[1]);
  const bool stalled = child > 0 && !await(ends[0]);
  close(ends[0]);
  if (child < 0) throwSystemError("cannot start a process", lastError());
  if (stalled) kill(child, SIGKILL);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;

  switch (shared_->end) {
    case Shared::End::clean:
      return {};
    case Shared::End::fault:
      return Fault{shared_->kind, shared_->faultTick, shared_->message.data()};
    case Shared::End::threw:
      throw Error(shared_->message.data());
    case Shared::End::none:
      break;
  }
  if (shared_->isInTwin) {
    shared_->hasDiedInTwin = true;
    return run(job);
  }
  if (stalled || (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF)) {
    return Fault{Fault::Kind::hang, tick(),
                 fmt::format("the game hangs: it {} for {:g} s", stalled ? "waited" : "computed",
                             hangLimit.count() * (stalled ? waitFactor : 1))};
  }
  return Fault{Fault::Kind::crash, tick(), describeDeath(status)};
}

std::string Sandbox::ask(const Question& question, const std::function<void(double)>& onProgress) {
  std::optional<Fault> known;
  while (true) {
    const std::optional<Fault> fault = run([&](Witness& witness) {
      const auto betweenTicks = [&](double part) {
        shared_->isInGame = false;
        onProgress(part);
      };
      const auto beforeTick = [&](Tick next) {
        if (known && next == known->tick) throw Error(known->message);
        witness.allows(next);
        shared_->isInGame.store(true, std::memory_order_relaxed);
      };
      shared_->isInGame = false;
      shared_->write(question({betweenTicks, beforeTick, Forking::allowed}));
      return std::nullopt;
    });
    if (!fault) return std::string{journal()};
    if (known && fault->tick >= known->tick) throw Error(fault->message);
    known = fault;
  }
}

std::optional<Fault> Sandbox::playPatiently(const Game& game, const Script& script) {
  std::optional<Fault> fault;
  // Enough for a clock of milliseconds, and then for one of seconds.
  for (const double seconds : {0.0, 0.02, longestPause.count()}) {
    pause = Seconds{seconds};
    const std::optional<Fault> now = play(game, script);
    if (!now) continue;
    fault = now;
    if (fault->kind != Fault::Kind::nondeterminism || play(game, script)) break;
  }
  return fault;
}

void Sandbox::beChild(const Job& job) {
  const rlimit noCore{};
  setrlimit(RLIMIT_CORE, &noCore);
  own = shared_;
  inheritedHangLimit = hangLimit;
  if (isQuiet) dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  try {
    Scribe scribe{*shared_, hangLimit, pause};
    if (const std::optional<Fault> fault = job(scribe)) {
      shared_->kind = fault->kind;
      shared_->faultTick = fault->tick;
      shared_->finish(Shared::End::fault, fault->message);
    } else {
      shared_->finish(Shared::End::clean, {});
    }
  } catch (const std::exception& error) {
    shared_->finish(Shared::End::threw, error.what());
  } catch (...) {
    // Nothing may unwind into the parent's code, so this counts as a crash.
    std::terminate();
  }
  std::fflush(nullptr);
  _exit(0);
}

bool Sandbox::await(int pipe) {
  pollfd closed{.fd = pipe, .events = POLLIN, .revents = 0};
  // Polls are counted, and no clock read, so that being suspended is no hang.
  Seconds still{};
  for (unsigned last = shared_->beats; poll(&closed, 1, pollPeriod.count()) <= 0;) {
    if (!goOn()) shared_->shouldStop = true;
    // A child that waits for a child of its own is not stuck.
    if (own != nullptr) own->beat();
    still = shared_->isStuck(last) ? still + Seconds{pollPeriod} : Seconds{};
    if (still > hangLimit * waitFactor) return false;
  }
  return true;
}

}  // namespace tickwire
