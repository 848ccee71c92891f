#include "snapshot/SnapshotFields.hpp"

#include <bit>
#include <cstring>

namespace tickwire {

// A record is a DrawItem's words. They are read as bytes, as the verifier ignores alignment.
static_assert(sizeof(fb::Sprite) == sizeof(Words<DrawItem>));

SnapshotFields::SnapshotFields(flatbuffers::FlatBufferBuilder& builder, const Snapshot& snapshot)
    : tick_(snapshot.tick) {
  if (!snapshot.slices.empty()) slices_ = builder.CreateVector(snapshot.slices);
  if (snapshot.sprites.empty()) return;
  std::vector<fb::Sprite> records;
  records.reserve(snapshot.sprites.size());
  for (const DrawItem& item : snapshot.sprites) {
    records.push_back(std::bit_cast<fb::Sprite>(toWords(item)));
  }
  sprites_ = builder.CreateVectorOfStructs(records);
}

void SnapshotFields::addTo(fb::MessageBuilder& message) const {
  message.add_tick(tick_.count);
  message.add_slices(slices_);
  message.add_sprites(sprites_);
}

void readSnapshot(const fb::Message& message, Snapshot& snapshot) {
  snapshot.tick = {message.tick()};
  snapshot.slices.clear();
  snapshot.sprites.clear();
  if (const auto* slices = message.slices()) {
    snapshot.slices.assign(slices->data(), slices->data() + slices->size());
  }
  const auto* records = message.sprites();
  for (std::size_t i = 0; records != nullptr && i < records->size(); ++i) {
    Words<DrawItem> words;
    std::memcpy(words.data(), records->Data() + i * sizeof words, sizeof words);
    snapshot.sprites.push_back(fromWords<DrawItem>(words));
  }
}

}  // namespace tickwire
