#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace tickwire::detail {

/// Hears what a game asks for during a tick, so that an audit can name what it will never get.
class Listener {
 public:
  virtual ~Listener() = default;
  /// `keys` as in Keys::bits.
  virtual void onKeysRead(std::uint64_t keys) = 0;
  virtual void onClicksRead() = 0;
  virtual void onLineRead() = 0;
  virtual void onEventsRead(std::size_t typeKey) = 0;
  virtual void onEmit(std::size_t typeKey, std::string_view typeName) = 0;
};

/// Null, unless this thread is auditing a tick.
inline constinit thread_local Listener* listener = nullptr;

}  // namespace tickwire::detail
