#include "web/Script.hpp"

namespace tickwire::web {
namespace script {

TICKWIRE_IMPORT(script, pushNull) void pushNull();
TICKWIRE_IMPORT(script, pushFlag) void pushFlag(bool flag);
TICKWIRE_IMPORT(script, pushNumber) void pushNumber(double number);
TICKWIRE_IMPORT(script, pushText) void pushText(const char* text, std::size_t size);
TICKWIRE_IMPORT(script, pushBytes) void pushBytes(const std::uint8_t* bytes, std::size_t size);
/// Both replace what they are made of: so many values, or so many names each with a value.
TICKWIRE_IMPORT(script, pushList) void pushList(std::size_t count);
TICKWIRE_IMPORT(script, pushRecord) void pushRecord(std::size_t count);
/// Takes a topic and its news off the stack.
TICKWIRE_IMPORT(script, tell) void tell();

TICKWIRE_IMPORT(script, argumentSize) std::size_t argumentSize();
TICKWIRE_IMPORT(script, takeArgument) void takeArgument(char* into);

}  // namespace script

namespace {

struct Pusher {
  void operator()(std::monostate /*null*/) const { script::pushNull(); }
  void operator()(bool flag) const { script::pushFlag(flag); }
  void operator()(double number) const { script::pushNumber(number); }
  void operator()(std::string_view text) const { script::pushText(text.data(), text.size()); }
  void operator()(const std::vector<std::uint8_t>& bytes) const {
    script::pushBytes(bytes.data(), bytes.size());
  }
  void operator()(const Value::List& list) const {
    for (const Value& each : list) each.push();
    script::pushList(list.size());
  }
  void operator()(const Record& record) const {
    for (const auto& [name, value] : record) {
      (*this)(name);
      value.push();
    }
    script::pushRecord(record.size());
  }
};

}  // namespace

void Value::push() const { std::visit(Pusher{}, content_); }

bool Value::operator==(const Value& other) const = default;

Value::List listOf(std::span<const std::string> texts) { return {texts.begin(), texts.end()}; }

void tell(std::string_view topic, const Value& news) {
  Pusher{}(topic);
  news.push();
  script::tell();
}

void Bulletin::post(std::string_view topic, Value news) {
  const auto [last, isFirst] = posted_.try_emplace(topic);
  if (!isFirst && last->second == news) return;
  tell(topic, news);
  last->second = std::move(news);
}

std::string takeArgument() {
  std::string text(script::argumentSize(), '\0');
  script::takeArgument(text.data());
  return text;
}

}  // namespace tickwire::web
