#include "host/StderrLog.hpp"

#include <thread>

#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace tickwire {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t mostLinesWaiting = 4096;

}  // namespace

struct StderrLog::Impl {
  std::shared_ptr<spdlog::details::thread_pool> pool =
      std::make_shared<spdlog::details::thread_pool>(mostLinesWaiting, 1);
  std::shared_ptr<spdlog::logger> logger = std::make_shared<spdlog::async_logger>(
      "serve", std::make_shared<spdlog::sinks::stderr_sink_st>(), pool,
      spdlog::async_overflow_policy::overrun_oldest);
};

StderrLog::StderrLog() : impl_(std::make_unique<Impl>()) {
  impl_->logger->set_pattern("%Y-%m-%d %T %l: %v");
}

StderrLog::~StderrLog() = default;

Log StderrLog::writer() {
  return [&logger = *impl_->logger](Severity severity, const std::string& text) {
    logger.log(severity == Severity::warning ? spdlog::level::warn : spdlog::level::info, text);
  };
}

bool StderrLog::flush() {
  // This only joins the queue. Once it has left it, all before it are written.
  impl_->logger->flush();
  for (int i = 0; i < 2000 && impl_->pool->queue_size() > 0; ++i) std::this_thread::sleep_for(1ms);
  return impl_->pool->queue_size() == 0;
}

}  // namespace tickwire
