#pragma once

#include <vector>

#include "rooms/Viewer.hpp"

namespace tickwire {

/// The datagrams that wait for a room's next turn. Reading them then, rather than as they come,
/// brings the room into the cache once a tick and lets any thread drain the socket.
class Inbox {
 public:
  void add(Viewer& viewer, const Endpoint& from, ByteSpan datagram, Instant arrival) {
    letters_.push_back({&viewer, from, arrival, bytes_.size(), datagram.size()});
    bytes_.insert(bytes_.end(), datagram.begin(), datagram.end());
  }

  void dropThoseOf(const Viewer& viewer) {
    std::erase_if(letters_, [&](const Letter& letter) { return letter.viewer == &viewer; });
  }

  /// Empties this one into `other`. Each keeps its own memory, so a small room's stays small.
  void moveTo(Inbox& other) {
    other.letters_ = letters_;
    other.bytes_ = bytes_;
    letters_.clear();
    bytes_.clear();
  }

  /// Hands each datagram to its viewer.
  void deliver(const Gate& gate, Instant now) const {
    for (const Letter& letter : letters_) {
      letter.viewer->receive(letter.from, ByteSpan{bytes_}.subspan(letter.offset, letter.size),
                             letter.arrival, gate);
      letter.viewer->sendNotices(now);
    }
  }

 private:
  struct Letter {
    Viewer* viewer;
    Endpoint from;
    Instant arrival;
    std::size_t offset;
    std::size_t size;
  };

  std::vector<Letter> letters_;
  Bytes bytes_;
};

}  // namespace tickwire
