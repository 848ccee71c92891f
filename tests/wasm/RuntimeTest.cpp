// Tests viewer/src/web/runtime. It runs under node, where GoogleTest does
// not.

#include <array>
#include <csetjmp>
#include <cstdio>
#include <exception>
#include <functional>
#include <source_location>
#include <stdexcept>
#include <string>
#include <vector>

#include <sodium.h>

#include <tickwire/sim/Assets.hpp>
#include <tickwire/sim/Error.hpp>

namespace {

int failures = 0;

void expect(bool holds, std::source_location where = std::source_location::current()) {
  if (holds) return;
  ++failures;
  std::printf("FAILED: %s, at line %u\n", where.function_name(), where.line());
}

/// Out of line, so that the compiler cannot join a throw to its handler.
template <class Caught>
[[gnu::noinline]] bool throws(const std::function<void()>& work) {
  try {
    work();
  } catch (const Caught&) {
    return true;
  } catch (...) {
    return false;
  }
  return false;
}

struct Counted : std::runtime_error {
  static inline int living = 0;
  explicit Counted(const char* text = "counted") : runtime_error(text) { ++living; }
  Counted(const Counted& other) noexcept : runtime_error(other) { ++living; }
  ~Counted() override { --living; }
};

struct AtExit {
  std::function<void()> work;
  ~AtExit() { work(); }  // NOLINT(bugprone-exception-escape): no test's work throws.
};

template <int number>
struct Numbered {};

template <int... numbers>
void expectEachCaughtAsItself(std::integer_sequence<int, numbers...> /*all*/) {
  (expect(throws<Numbered<numbers>>([] { throw Numbered<numbers>{}; })), ...);
  (expect(!throws<Numbered<numbers + 1>>([] { throw Numbered<numbers>{}; })), ...);
}

void theFirstHandlerThatFitsIsChosen() {
  expectEachCaughtAsItself(std::make_integer_sequence<int, 3>{});
  expect(throws<std::exception>([] { throw Counted{}; }));
  expect(throws<int>([] { throw 7; }));
  std::string chosen;
  try {
    std::function<void()>{[] { throw std::out_of_range("far"); }}();
  } catch (const std::runtime_error&) {
    chosen = "runtime";
  } catch (const std::logic_error& error) {
    chosen = error.what();
  } catch (const std::exception&) {
    chosen = "any";
  }
  expect(chosen == "far");
}

void aHandlerSeesTheBaseThatItNames() {
  struct First {
    int first = 1;
  };
  struct Second {
    int second = 2;
  };
  struct Both : First, Second {};
  int seen = 0;
  try {
    throw Both{};
  } catch (const Second& base) {
    seen = base.second;
  }
  expect(seen == 2);
}

void destructorsRunInOrderAndKnowOfTheException() {
  std::string order;
  expect(throws<Counted>([&] {
    const AtExit outer{[&] { order += "outer" + std::to_string(std::uncaught_exceptions()); }};
    const AtExit inner{[&] { order += throws<int>([] { throw 1; }) ? "inner " : "lost "; }};
    throw Counted{};
  }));
  expect(order == "inner outer1");
  expect(std::uncaught_exceptions() == 0);
}

void aRethrownObjectLivesUntilItsLastHandlerEnds() {
  try {
    throw Counted{"kept"};
  } catch (const Counted& error) {
    expect(throws<Counted>([] { throw; }));
    expect(throws<int>([] { throw 1; }));
    expect(Counted::living == 1 && error.what() == std::string{"kept"});
    expect(throws<Counted>([] { throw; }));
  }
  expect(throws<int>([] {
    try {
      throw Counted{};
    } catch (const Counted&) {
      throw 1;
    }
  }));
  expect(Counted::living == 0 && !std::current_exception());
}

void anExceptionPointerKeepsItsObject() {
  std::exception_ptr kept;
  try {
    throw Counted{};
  } catch (...) {
    kept = std::current_exception();
    expect(throws<Counted>([&] { std::rethrow_exception(kept); }));
  }
  expect(Counted::living == 1 && throws<Counted>([&] { std::rethrow_exception(kept); }));
  kept = std::make_exception_ptr(7);
  expect(Counted::living == 0 && throws<int>([&] { std::rethrow_exception(kept); }));
}

void manyThrowsUseUpNeitherStackNorHeap() {
  const std::size_t pages = __builtin_wasm_memory_size(0);
  for (int round = 0; round < 20'000; ++round) {
    expect(throws<Counted>([] {
      char onStack[256];
      std::snprintf(onStack, sizeof onStack, "%200d", Counted::living);
      throw Counted{onStack};
    }));
  }
  expect(__builtin_wasm_memory_size(0) <= pages + 1);
}

void theCompiledPartsOfTheStandardLibraryThrow() {
  expect(throws<std::out_of_range>([] { std::string{"short"}.insert(9, "far"); }));
  expect(throws<std::out_of_range>([] { std::puts(std::string{"short"}.substr(9).c_str()); }));
  expect(throws<std::invalid_argument>([] { failures += std::stoi("none"); }));
  expect(throws<std::length_error>([] { std::string{}.reserve(std::string::npos); }));
  expect(throws<std::bad_alloc>([] { std::printf("%p", operator new(0xfff0'0000)); }));
}

[[gnu::noinline]] void jumpTo(std::jmp_buf target, int value) { std::longjmp(target, value); }

void longjmpReturnsToItsOwnSetjmp() {
  static std::jmp_buf outer;
  const auto inner = []() __attribute__((noinline)) {
    std::jmp_buf own;
    if (setjmp(own) != 1) jumpTo(own, 0);
    jumpTo(outer, 5);
  };
  const int value = setjmp(outer);
  if (value == 0) inner();
  expect(value == 5);
}

void anErrorLeavesLibpngAsAnException() {
  using namespace tickwire;
  const Texture texture = Texture::fromPixels("dot", 1, std::vector{rgb(0x102030)});
  expect(texture.pixels() == std::vector<std::uint8_t>{0x10, 0x20, 0x30, 0xff});
  expect(throws<Error>([&] { Texture{"cut", texture.png().first(40)}.pixels(); }));
  // Too wide for libpng, whose writer gives up with longjmp.
  expect(
      throws<Error>([] { Texture::fromPixels("wide", 1'000'001, std::vector<Color>(1'000'001)); }));
}

/// Alice's keys, in section 6.1 of RFC 7748.
void aPublicKeyIsTheStandardOne() {
  const auto keyOf = [](const char* hex) {
    std::array<unsigned char, 32> key{};
    sodium_hex2bin(key.data(), key.size(), hex, 2 * key.size(), nullptr, nullptr, nullptr);
    return key;
  };
  const auto secret = keyOf("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a");
  std::array<unsigned char, 32> key{};
  expect(sodium_init() == 0 && crypto_scalarmult_base(key.data(), secret.data()) == 0);
  expect(key == keyOf("8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"));
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): that fails the test.
  theFirstHandlerThatFitsIsChosen();
  aHandlerSeesTheBaseThatItNames();
  destructorsRunInOrderAndKnowOfTheException();
  aRethrownObjectLivesUntilItsLastHandlerEnds();
  anExceptionPointerKeepsItsObject();
  manyThrowsUseUpNeitherStackNorHeap();
  theCompiledPartsOfTheStandardLibraryThrow();
  longjmpReturnsToItsOwnSetjmp();
  anErrorLeavesLibpngAsAnException();
  aPublicKeyIsTheStandardOne();
  return failures == 0 ? 0 : 1;
}
