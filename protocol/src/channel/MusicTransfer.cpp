#include "channel/MusicTransfer.hpp"

namespace tickwire {
namespace {

/// With its notice, a piece is one chunk.
constexpr std::size_t musicPieceBytes = Chunk::capacity - 64;
/// Of the burst that the path allows, this much is left for the next snapshots.
constexpr Duration musicHeadroom = std::chrono::milliseconds{15};
/// Other notices wait behind no more pieces than this.
constexpr std::size_t mostPiecesUnderWay = 64;

}  // namespace

void MusicSender::sendSome(Channel& channel, Instant now) {
  while (track_ < tracks_.size() && channel.streamBacklog() < mostPiecesUnderWay &&
         channel.maySend(now - musicHeadroom)) {
    const ByteSpan rest = tracks_[track_].file().subspan(sentBytes_);
    const ByteSpan bytes = rest.first(std::min(rest.size(), musicPieceBytes));
    const bool endsTrack = bytes.size() == rest.size();
    channel.sendReliably(
        wire::writeNotice(wire::MusicPiece{{bytes.begin(), bytes.end()}, endsTrack}));
    channel.flush(now);
    sentBytes_ = endsTrack ? 0 : sentBytes_ + bytes.size();
    if (endsTrack) ++track_;
  }
}

void MusicReceiver::add(const wire::MusicPiece& piece, const Stage& stage) {
  if (tracks_.size() >= stage.music.size()) throw Error("music came that the stage does not have");
  receivedBytes_ += piece.bytes.size();
  requireAtMost(receivedBytes_, Stage::maxAssetBytes, "bytes of music");
  file_.insert(file_.end(), piece.bytes.begin(), piece.bytes.end());
  if (piece.endsTrack) {
    tracks_.emplace_back(stage.music[tracks_.size()].name(), std::exchange(file_, {}));
  }
}

}  // namespace tickwire
