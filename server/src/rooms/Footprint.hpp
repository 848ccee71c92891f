#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace tickwire {

/// Where one room's small blocks of memory lie. By its next turn a room has left every cache, and
/// chasing its pointers would wait for one miss at a time. With this list the misses overlap. It is
/// only ever a hint: a stale entry costs time and nothing else.
///
///     footprint.prefetch();
///     const Footprint::Scope scope{&footprint};
///     room.advance(now);
class Footprint {
 public:
  /// While it lives, this thread's `new` and `delete` keep the footprint up to date. With null they
  /// keep none, which is for blocks that another room or thread will free.
  class Scope {
   public:
    explicit Scope(Footprint* footprint);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    Footprint* outer_;
  };

  /// That of this thread's Scope, if there is one.
  static inline thread_local Footprint* current = nullptr;

  void add(const void* block, std::size_t bytes);
  void remove(const void* block);
  void prefetch() const;

 private:
  /// Each block's address, shifted to make room for how many cache lines it has. Sorted.
  std::vector<std::uintptr_t> blocks_;
};

}  // namespace tickwire
