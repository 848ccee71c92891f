// Debian builds libc++ for WASI without exceptions, and its C library has no longjmp. The browser
// unwinds the stack itself, so all that is missing is the bookkeeping that compiled code calls for:
// the Itanium C++ ABI's, for one thread, and that of LLVM's -wasm-enable-sjlj.

#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <new>
#include <stdexcept>
#include <string_view>
#include <typeinfo>
#include <utility>

// NOLINTBEGIN(readability-identifier-naming): the ABI chose the names that have underscores.

namespace {

/// The tags that the compiler's `catch` instructions listen for.
enum Tag { cppException, cLongjmp };

/// Every type_info is one of libc++abi's classes, which have these virtual functions in this order.
struct CatchableType : std::type_info {
  ~CatchableType() override;
  virtual void unused1() const = 0;
  virtual void unused2() const = 0;
  /// Also moves `object` to the base class that is caught.
  virtual bool catches(const std::type_info* thrown, void*& object) const = 0;
};

using Destructor = void* (*)(void*);

/// Lies just before each thrown object.
struct alignas(std::max_align_t) Header {
  const std::type_info* type = nullptr;
  Destructor destructor = nullptr;
  /// Its flights and its exception_ptrs.
  int owners = 0;

  static Header& of(void* object) { return static_cast<Header*>(object)[-1]; }
};

/// One throw, until its last handler ends. With exception_ptr, an object can be in several at once.
struct Flight {
  void* object;
  /// The object as the chosen handler sees it.
  void* seenAs = object;
  int handlers = 0;
  bool isRethrown = false;
  Flight* handledBefore = nullptr;
};

Flight* handled = nullptr;
unsigned uncaught = 0;

void* allocateOrEnd(std::size_t size) {
  void* memory = std::malloc(size);
  if (memory == nullptr) std::terminate();
  return memory;
}

[[noreturn]] void fly(Flight* flight) {
  ++uncaught;
  __builtin_wasm_throw(cppException, flight);
  __builtin_unreachable();
}

[[noreturn]] void launch(void* object) {
  ++Header::of(object).owners;
  fly(new (allocateOrEnd(sizeof(Flight))) Flight{object});
}

/// Reads the table that the compiler writes for a function with handlers.
struct TableReader {
  const std::uint8_t* at;

  std::uint8_t byte() { return *at++; }
  std::uint32_t number() {
    const std::uint8_t low = byte();
    return low < 0x80 ? low : (low & 0x7fU) | number() << 7;
  }
  std::int32_t signedNumber() {
    const std::int32_t low = byte();
    if (low >= 0x80) return (low & 0x7f) + signedNumber() * 0x80;
    return low < 0x40 ? low : low - 0x80;
  }
};

/// The number of the first `catch` at a landing pad that takes the flight, or 0.
std::int32_t chooseHandler(TableReader table, std::uint32_t pad, Flight& flight) {
  constexpr std::uint8_t absent = 0xff;
  table.byte();  // How the pads' base would be written. There is none.
  if (table.byte() == absent) return 0;
  const std::uint32_t toTypes = table.number();
  // Handlers count backwards from here.
  const auto* types = reinterpret_cast<const CatchableType* const*>(table.at + toTypes);
  table.byte();  // How the pads are written: two numbers each.
  const std::uint32_t padBytes = table.number();
  const std::uint8_t* actions = table.at + padBytes;
  for (std::uint32_t skipped = 0; skipped < 2 * pad + 1; ++skipped) table.number();
  const std::uint32_t firstAction = table.number();
  if (firstAction == 0) return 0;

  table.at = actions + firstAction - 1;
  while (true) {
    const std::int32_t handler = table.signedNumber();
    if (handler > 0) {
      const std::type_info* thrown = Header::of(flight.object).type;
      const CatchableType* wanted = types[-handler];
      flight.seenAs = flight.object;
      if (wanted == nullptr || wanted->catches(thrown, flight.seenAs)) return handler;
    }
    const std::int32_t toNext = TableReader{table}.signedNumber();
    if (toNext == 0) return 0;
    table.at += toNext;
  }
}

/// What a jmp_buf holds. The compiler's code reads the last two from what longjmp throws.
struct JumpTarget {
  void* invocation;
  std::uint32_t label;
  JumpTarget* self;
  int value;
};

}  // namespace

extern "C" {

/// A landing pad fills in the first two, calls _Unwind_CallPersonality, and reads the third.
struct {
  std::uint32_t pad;
  const std::uint8_t* table;
  std::int32_t handler;
} __wasm_lpad_context;

int _Unwind_CallPersonality(void* flight) {
  auto& [pad, table, handler] = __wasm_lpad_context;
  handler = chooseHandler({table}, pad, *static_cast<Flight*>(flight));
  return 0;
}

void* __cxa_allocate_exception(std::size_t size) noexcept {
  return new (allocateOrEnd(sizeof(Header) + size)) Header + 1;
}

void __cxa_free_exception(void* object) noexcept { std::free(&Header::of(object)); }

void __cxa_increment_exception_refcount(void* object) noexcept {
  if (object != nullptr) ++Header::of(object).owners;
}

void __cxa_decrement_exception_refcount(void* object) noexcept {
  if (object == nullptr || --Header::of(object).owners > 0) return;
  if (const Destructor destroy = Header::of(object).destructor) destroy(object);
  __cxa_free_exception(object);
}

[[noreturn]] void __cxa_throw(void* object, std::type_info* type, Destructor destructor) {
  Header::of(object) = {type, destructor};
  launch(object);
}

void* __cxa_get_exception_ptr(void* flight) noexcept {
  return static_cast<Flight*>(flight)->seenAs;
}

void* __cxa_begin_catch(void* thrown) noexcept {
  auto* flight = static_cast<Flight*>(thrown);
  --uncaught;
  flight->isRethrown = false;
  if (flight->handlers++ == 0) flight->handledBefore = std::exchange(handled, flight);
  return flight->seenAs;
}

void __cxa_end_catch() {
  if (--handled->handlers > 0) return;
  Flight* flight = std::exchange(handled, handled->handledBefore);
  if (flight->isRethrown) return;
  __cxa_decrement_exception_refcount(flight->object);
  std::free(flight);
}

[[noreturn]] void __cxa_rethrow() {
  if (handled == nullptr) std::terminate();
  handled->isRethrown = true;
  fly(handled);
}

void* __cxa_current_primary_exception() noexcept {
  if (handled == nullptr) return nullptr;
  __cxa_increment_exception_refcount(handled->object);
  return handled->object;
}

void __cxa_rethrow_primary_exception(void* object) {
  if (object != nullptr) launch(object);
}

unsigned __cxa_uncaught_exceptions() noexcept { return uncaught; }

/// The one thread lasts as long as the module.
int __cxa_thread_atexit(void (* /*destructor*/)(void*), void* /*object*/, void* /*module*/) {
  return 0;
}

void __wasm_setjmp(JumpTarget* target, std::uint32_t label, void* invocation) {
  *target = {invocation, label, target, 0};
}

std::uint32_t __wasm_setjmp_test(const JumpTarget* target, const void* invocation) {
  return target->invocation == invocation ? target->label : 0;
}

[[noreturn]] void __wasm_longjmp(JumpTarget* target, int value) {
  target->value = value == 0 ? 1 : value;
  __builtin_wasm_throw(cLongjmp, static_cast<void*>(&target->self));
  __builtin_unreachable();
}

/// std::make_exception_ptr calls this. Its header declares it with types of its own.
void* describeException(void* object, std::type_info* type,
                        Destructor destructor) __asm__("__cxa_init_primary_exception");
void* describeException(void* object, std::type_info* type, Destructor destructor) {
  return &(Header::of(object) = {type, destructor});
}

/// Where the compiled parts of libc++ would throw, as in `substr` and `stoi`, they call this, with
/// a message that begins with the exception's name.
[[noreturn]] void throwForLibrary(const char* format,
                                  ...) __asm__("_ZNSt3__222__libcpp_verbose_abortEPKcz");
void throwForLibrary(const char* format, ...) {
  const std::string_view message = format;
  std::va_list arguments;
  va_start(arguments, format);
  const char* what = message.ends_with("\"%s\"") ? va_arg(arguments, const char*) : format;
  va_end(arguments);
  if (message.starts_with("out_of_range")) throw std::out_of_range(what);
  if (message.starts_with("invalid_argument")) throw std::invalid_argument(what);
  if (message.starts_with("length_error")) throw std::length_error(what);
  if (message.starts_with("bad_a")) throw std::bad_alloc();
  if (message.find(" was thrown") != std::string_view::npos) throw std::runtime_error(what);
  std::abort();
}

}  // extern "C"

// NOLINTEND(readability-identifier-naming)

/// libc++'s `new` calls this handler before it would end the program.
[[gnu::constructor]] static void throwWhenMemoryEnds() {
  std::set_new_handler([] { throw std::bad_alloc(); });
}
