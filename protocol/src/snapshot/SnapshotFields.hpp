#pragma once

#include <wire_generated.h>

#include <tickwire/protocol/Snapshot.hpp>

namespace tickwire {

/// A snapshot's fields, for a message that the caller builds.
///
///     const SnapshotFields fields{builder, snapshot};
///     fb::MessageBuilder message{builder};
///     fields.addTo(message);
class SnapshotFields {
 public:
  SnapshotFields(flatbuffers::FlatBufferBuilder& builder, const Snapshot& snapshot);
  void addTo(fb::MessageBuilder& message) const;

 private:
  Tick tick_;
  flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>> slices_;
  flatbuffers::Offset<flatbuffers::Vector<const fb::Sprite*>> sprites_;
};

/// `message` must be verified. One with no slices gives a snapshot that a receiver ignores.
void readSnapshot(const fb::Message& message, Snapshot& snapshot);

}  // namespace tickwire
