#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#ifdef __wasm__
/// Declares a function of the page's script, which gives it in the import object under that module.
#define TICKWIRE_IMPORT(module, name) __attribute__((import_module(#module), import_name(#name)))
#define TICKWIRE_EXPORT(name) __attribute__((export_name(#name)))
#else
#define TICKWIRE_IMPORT(module, name)
#define TICKWIRE_EXPORT(name)
#endif

// How news reaches the page's script. page/core.js is the other end, and has each topic's type.
namespace tickwire::web {

/// What becomes a JavaScript value.
class Value {
 public:
  using List = std::vector<Value>;
  using Record = std::vector<std::pair<std::string_view, Value>>;

  /// Null.
  Value() = default;
  Value(bool flag) : content_(flag) {}
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Value(Number number) : content_(static_cast<double>(number)) {}
  Value(std::string text) : content_(std::move(text)) {}
  Value(std::string_view text) : Value(std::string{text}) {}
  Value(const char* text) = delete;
  Value(std::vector<std::uint8_t> bytes) : content_(std::move(bytes)) {}
  Value(List list) : content_(std::move(list)) {}
  Value(Record record) : content_(std::move(record)) {}

  /// Puts it on the script's stack.
  void push() const;
  bool operator==(const Value& other) const;

 private:
  std::variant<std::monostate, bool, double, std::string, std::vector<std::uint8_t>, List, Record>
      content_;
};

using Record = Value::Record;

Value::List listOf(const auto& range, auto valueOf) {
  Value::List list;
  for (const auto& each : range) list.emplace_back(valueOf(each));
  return list;
}

Value::List listOf(std::span<const std::string> texts);

/// The script hears it once the present call from there has returned.
void tell(std::string_view topic, const Value& news);

/// Tells of a topic only what differs from the last time.
class Bulletin {
 public:
  void post(std::string_view topic, Value news);

 private:
  std::map<std::string_view, Value> posted_;
};

/// What the present call returns to the script.
inline void answer(const Value& value) { value.push(); }

/// The next text or file among the arguments of the present call.
std::string takeArgument();

}  // namespace tickwire::web
