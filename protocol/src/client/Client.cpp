#include <tickwire/protocol/Client.hpp>

#include <utility>

#include <fmt/format.h>

#include "channel/MusicTransfer.hpp"
#include "channel/PasswordKey.hpp"
#include "channel/Text.hpp"
#include "client/HeardResults.hpp"
#include "client/JoinedRoom.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;

constexpr Duration connectTimeout = 5s;
constexpr Duration busyTimeout = 10s;
/// After this much silence it shakes hands again, while it still listens on the old channel.
constexpr Duration suspectSilence = 1500ms;
/// As long as a server holds a seat.
constexpr Duration reconnectTimeout = 30s;
/// Time-outs count no more of one gap between calls, so a suspended process gets its full chance.
constexpr Duration longestCountedGap = 250ms;
constexpr std::size_t longestServerText = 200;
constexpr std::size_t mostPredictedGames = 32;
constexpr int goodbyes = 3;

void requireShort(std::string_view what, const std::string& text) {
  if (text.size() <= wire::maxFieldBytes) return;
  throw Error(fmt::format("the {} is too long: use at most {} bytes", what, wire::maxFieldBytes));
}

}  // namespace

class Client::Impl : ChannelEvents, public DatagramSink {
 public:
  Impl(Address server, std::vector<Endpoint> endpoints, ClientOptions options,
       std::span<const Game> games, DatagramSink& sink, Entropy entropy, Instant now)
      : address_(std::move(server)),
        endpoints_(std::move(endpoints)),
        sink_(&sink),
        entropy_(std::move(entropy)),
        join_{.room = std::move(options.room),
              .name = std::move(options.name),
              .spectate = options.spectate,
              .identity = draw<wire::Identity>(entropy_),
              .listRooms = options.listRooms,
              .secret = options.secret},
        password_(std::move(options.password)),
        pageUrl_(options.pageUrl.empty() ? fmt::format("http://{}/", place()) : options.pageUrl),
        recallIdentity_(std::move(options.recallIdentity)),
        decoding_(options.decoding),
        now_(now) {
    requireShort("room's name", join_.room);
    requireShort("name", join_.name);
    requireShort("password", password_);
    for (const Game& game : games) {
      if (!options.predict || games_.size() == mostPredictedGames) continue;
      games_.push_back(game);
      join_.predicts.push_back(wire::Rules::of(game));
    }
  }

  void receive(const Endpoint& from, ByteSpan datagram, Instant now) {
    if (closing_) return;
    stats_.bytesReceived += datagram.size();
    if (dialer_) {
      if (const auto connected = dialer_->receive(from, datagram)) return open(*connected, now);
    }
    if (!channel_) return;
    if (const auto cookie = readChallenge(datagram)) return channel_->prove(*cookie);
    guarded([&] {
      const Tick before = stats_.lastTick;
      const auto arrival = channel_->receive(datagram, now, *this);
      if (!arrival) {
        ++stats_.dropped;
      } else if (arrival->isNewest && stats_.lastTick != before) {
        room_->judgeInputs(stats_.inputs);
      }
    });
  }

  void advance(Instant now, AbstractInputWrapper& input) {
    const Duration gap = std::min(now - std::exchange(now_, now), longestCountedGap);
    const Input taken = input.take();
    if (closing_) return;
    if (std::exchange(isOfferedSeat_, false)) hangUp();
    if (phase() != Phase::joined) pending_.keepOnlyLines();
    pending_.add(taken);

    const bool isHeard = channel_ && channel_->silence(now) < suspectSilence;
    if (isHeard) dialer_.reset();
    // A stage on a slow link may take any time, as long as it keeps coming.
    troubled_ = isHeard ? Duration{} : troubled_ + gap;
    if (!isHeard) dial();

    if (!channel_ || closing_) return;
    guarded([&] {
      if (isWelcomed_) room_->advance(now, pending_, *channel_, stats_);
      if (const auto repair = isWelcomed_ ? room_->takeRepair() : std::nullopt) {
        ++stats_.repairs;
        predictionTrouble_ = "prediction was repaired: " + printable(*repair, longestServerText);
      }
      channel_->flush(now);
      stats_.roundTrip = channel_->path().roundTrip().smoothed();
      stats_.loss = channel_->path().loss();
      stats_.incomingLoss = channel_->incomingLoss();
    });
    if (room_ && room_->hasFrame()) lastRoom_.reset();
  }

  void leave() {
    if (!closing_) close("left the game");
  }

  Phase phase() const {
    if (closing_) return Phase::closed;
    if (isWelcomed_ && !dialer_) return Phase::joined;
    return room_ ? Phase::reconnecting : Phase::connecting;
  }

  std::string status() const {
    switch (phase()) {
      case Phase::connecting:
        if (dialer_ && dialer_->isServerBusy()) return "waiting for a turn to join " + place();
        return fmt::format("{} {}", channel_ ? "loading from" : "connecting to", place());
      case Phase::reconnecting:
        return "reconnecting to " + place();
      case Phase::joined:
        if (room_->awaitsState()) return "loading from " + place();
        return fmt::format("{} {} in {}{}", room_->welcome().seat ? "playing" : "watching",
                           room_->welcome().rules.game,
                           join_.secret ? "a private room" : "room " + room_->welcome().room,
                           hasLostSeat_ ? " until a seat is free, as yours was given away" : "");
      case Phase::closed:
        break;
    }
    return *closing_;
  }

  std::optional<Fingerprint> serverFingerprint() const {
    return isServerKnown_ ? address_.fingerprint : std::nullopt;
  }

  std::optional<Invitation> invitation() const {
    if (!room_) return {};
    Invitation invitation =
        serversLink_.value_or(Invitation{.address = address_, .pageUrl = pageUrl_});
    invitation.address.fingerprint = address_.fingerprint;
    invitation.room = join_.secret ? "" : room_->welcome().room;
    invitation.secret = join_.secret;
    return invitation;
  }

  const JoinedRoom* joinedRoom() const { return room_.get(); }
  const World* world() const { return isWelcomed_ && !closing_ ? room_->world() : nullptr; }
  const Frame* frame() {
    JoinedRoom* room = room_ && room_->hasFrame() ? room_.get() : lastRoom_.get();
    return room != nullptr ? &room->frame() : nullptr;
  }
  std::vector<Result> takeResults() { return results_.takeNews(); }
  const ClientStats& stats() const { return stats_; }
  const std::optional<std::string>& predictionTrouble() const { return predictionTrouble_; }
  const Roster& roster() const { return roster_; }
  std::span<const MusicTrack> music() const { return music_.tracks(); }
  const std::optional<RoomList>& rooms() const { return rooms_; }

 private:
  std::string place() const { return toString(Address{address_.host, address_.port}); }

  void dial() {
    if (!dialer_) dialer_.emplace(endpoints_, *this, entropy_);
    if (const auto version = dialer_->otherVersion()) {
      return close(fmt::format(
          "the server at {} speaks wire version {} and this program version {}; update the older",
          place(), *version, wireVersion));
    }
    const bool isBusy = dialer_->isServerBusy();
    const Duration limit = room_ ? reconnectTimeout : isBusy ? busyTimeout : connectTimeout;
    if (troubled_ < limit) return dialer_->advance(now_);
    if (isBusy) return closeRefused("too many viewers are connecting at once; try again later");
    const std::string remedy =
        std::ranges::any_of(endpoints_, &Endpoint::webSocket)
            ? " and that this device is online"
            : fmt::format(
                  ", that its router forwards UDP port {} to it, and that no firewall blocks it",
                  address_.port);
    close(fmt::format("{} {}: check that the server is running{}",
                      room_ ? "lost the connection to" : "no answer from", place(), remedy));
  }

  void open(const Dialer::Connected& server, Instant now) {
    if (address_.fingerprint && server.fingerprint != *address_.fingerprint) {
      return close(fmt::format(
          "the server at {0} has the fingerprint {1}, not {2}: it is another server, or has a new "
          "key; ask its host for the line to join, or trust it by joining {0}#{1}",
          place(), toString(server.fingerprint), toString(*address_.fingerprint)));
    }
    // Reconnections go to this server or none, as they carry the identity.
    address_.fingerprint = server.fingerprint;
    isServerKnown_ = true;
    if (const auto recall = std::exchange(recallIdentity_, {}))
      recall(server.fingerprint, join_.identity);
    join_.passwordProof.reset();
    if (server.asksPassword && !password_.empty()) {
      try {
        join_.passwordProof =
            PasswordKey{password_, server.fingerprint}.proofFor(server.agreement.keys);
      } catch (const Error& error) {
        return close(error.what());
      }
    }
    hangUp();
    dialer_.reset();
    channel_.emplace(Channel::Setup{.side = Channel::Side::client,
                                    .agreement = server.agreement,
                                    .peer = server.server,
                                    .reliableLimit = wire::maxServerNoticeBytes},
                     *this, now);
    channel_->sendReliably(wire::writeNotice(join_));
  }

  void hangUp() {
    channel_.reset();
    stage_.reset();
    music_ = {};
    isWelcomed_ = false;
  }

  void close(std::string reason) {
    closing_ = std::move(reason);
    for (int i = 0; channel_ && i < goodbyes; ++i) {
      channel_->send(wire::write({.leaving = true}), now_);
    }
  }

  void closeRefused(std::string_view reason) {
    close(fmt::format("the server at {} says: {}", place(), reason));
  }

  /// Runs code that works on what the server sent.
  template <class Work>
  void guarded(Work work) {
    try {
      work();
    } catch (const std::exception& error) {
      if (!predicts_ || join_.predicts.empty()) {
        return close(fmt::format("the server at {} broke the protocol: {}", place(),
                                 printable(error.what(), longestServerText)));
      }
      // The server's build of the game differs from ours despite its version. Frames always work.
      predictionTrouble_ = "prediction is off: " + printable(error.what(), longestServerText);
      join_.predicts.clear();
      games_.clear();
      hangUp();
    }
  }

  void onMessage(ByteSpan bytes) override {
    if (!isWelcomed_) throw Error("a snapshot came before the welcome");
    ByteReader reader{bytes};
    if (const auto header = feed::Header::read(reader))
      return room_->receive(*header, reader, stats_);
    wire::read(bytes, message_);
    room_->receive(message_, stats_);
  }

  void onReliableMessage(ByteSpan bytes) override {
    wire::Notice notice = wire::readNotice(bytes);
    if (auto* stage = std::get_if<Stage>(&notice)) {
      if (stage_) throw Error("a second stage came");
      stage_ = std::make_shared<const Stage>(std::move(*stage));
    } else if (auto* welcome = std::get_if<wire::Welcome>(&notice)) {
      enter(std::move(*welcome));
    } else if (auto* state = std::get_if<wire::State>(&notice)) {
      if (!isWelcomed_) throw Error("a state came before the welcome");
      room_->receive(std::move(*state));
    } else if (const auto* piece = std::get_if<wire::MusicPiece>(&notice)) {
      if (!stage_) throw Error("music came before the stage");
      music_.add(*piece, *stage_);
    } else if (auto* numbered = std::get_if<wire::NumberedResult>(&notice)) {
      numbered->result.summary = printable(numbered->result.summary, longestServerText);
      results_.add(std::move(*numbered));
    } else if (std::holds_alternative<wire::SeatOffer>(notice)) {
      isOfferedSeat_ = true;
    } else if (const auto* refusal = std::get_if<wire::Refusal>(&notice)) {
      closeRefused(printable(refusal->reason, longestServerText));
    } else if (auto* roster = std::get_if<Roster>(&notice)) {
      for (RosterEntry& entry : *roster) entry.name = printable(entry.name, wire::maxNameLength);
      roster_ = std::move(*roster);
    } else if (auto* list = std::get_if<RoomList>(&notice)) {
      takeRooms(std::move(*list));
    }
  }

  void takeRooms(RoomList list) {
    if (!join_.listRooms) throw Error("a list of rooms was not asked for");
    list.game = printable(list.game, longestServerText);
    for (RoomSummary& room : list.rooms) room.name = printable(room.name, wire::maxRoomNameLength);
    rooms_ = std::move(list);
    close("listed the rooms of " + place());
  }

  void enter(wire::Welcome welcome) {
    if (!stage_ || isWelcomed_) throw Error("a welcome came out of turn");
    if (std::exchange(join_.match, welcome.match) != welcome.match) {
      results_.startAnotherMatch();
    } else if (room_) {
      sayAgain(room_->inputs().linesAfter(welcome.lastLine));
    }
    join_.firstResult = welcome.firstResult;
    hasLostSeat_ = !welcome.seat && (hasLostSeat_ || (room_ && room_->welcome().seat));
    welcome.room = printable(welcome.room, wire::maxRoomNameLength);
    welcome.rules.game = printable(welcome.rules.game, longestServerText);
    if (!welcome.link.empty()) {
      serversLink_ = Invitation::parse(printable(welcome.link, welcome.link.size()));
    }
    predicts_ = welcome.sendsInputs || welcome.sendsOwn;
    auto room = std::make_unique<JoinedRoom>(std::move(welcome), stage_, games_, decoding_);
    if (room_ && room_->hasFrame()) lastRoom_ = std::move(room_);
    room_ = std::move(room);
    isWelcomed_ = true;
  }

  /// Ahead of those that were typed since.
  void sayAgain(const std::vector<TypedLine>& lines) {
    InputQueue since = std::exchange(pending_, {});
    for (const TypedLine& line : lines) pending_.say(line);
    for (Input input = since.take(); !input.line.empty(); input = since.take())
      pending_.say(input.line);
  }

  void send(const Endpoint& to, ByteSpan datagram) override {
    stats_.bytesSent += datagram.size();
    sink_->send(to, datagram);
  }

  void onDelivered(PacketNumber packet) override {
    if (isWelcomed_) room_->inputs().delivered(packet);
  }
  void onLost(PacketNumber packet) override {
    if (isWelcomed_) room_->inputs().lost(packet);
  }

  Address address_;
  std::vector<Endpoint> endpoints_;
  DatagramSink* sink_;
  Entropy entropy_;
  wire::Join join_;
  std::string password_;
  std::string pageUrl_;
  std::function<void(const Fingerprint&, Identity&)> recallIdentity_;
  std::vector<Game> games_;
  Decoding decoding_;

  Instant now_;
  /// For how long no server has been heard.
  Duration troubled_{};
  std::optional<Dialer> dialer_;
  std::optional<std::string> closing_;
  std::optional<std::string> predictionTrouble_;
  /// It was away too long, or the server died before the seat had reached its disk.
  bool hasLostSeat_ = false;
  bool isServerKnown_ = false;
  std::optional<Invitation> serversLink_;

  // The present channel, and what has come over it.
  std::optional<Channel> channel_;
  std::shared_ptr<const Stage> stage_;
  MusicReceiver music_;
  bool isWelcomed_ = false;
  bool predicts_ = false;
  bool isOfferedSeat_ = false;

  /// The newest stay, and the one before for as long as only that has a picture.
  std::unique_ptr<JoinedRoom> room_;
  std::unique_ptr<JoinedRoom> lastRoom_;
  wire::Message message_;
  InputQueue pending_;
  HeardResults results_;
  Roster roster_;
  std::optional<RoomList> rooms_;
  ClientStats stats_;
};

Client::Client(Address address, std::vector<Endpoint> endpoints, ClientOptions options,
               std::span<const Game> games, DatagramSink& sink, Entropy entropy, Instant now)
    : impl_(std::make_unique<Impl>(std::move(address), std::move(endpoints), std::move(options),
                                   games, sink, std::move(entropy), now)) {}
Client::Client(Client&&) noexcept = default;
Client& Client::operator=(Client&&) noexcept = default;
Client::~Client() = default;

void Client::receive(const Endpoint& from, ByteSpan datagram, Instant now) {
  impl_->receive(from, datagram, now);
}
void Client::advance(Instant now, AbstractInputWrapper& input) { impl_->advance(now, input); }
void Client::leave() { impl_->leave(); }

Client::Phase Client::phase() const { return impl_->phase(); }
std::string Client::status() const { return impl_->status(); }
std::optional<Fingerprint> Client::serverFingerprint() const { return impl_->serverFingerprint(); }
std::optional<Invitation> Client::invitation() const { return impl_->invitation(); }
const Frame* Client::frame() { return impl_->frame(); }
std::vector<Result> Client::takeResults() { return impl_->takeResults(); }
const World* Client::world() const { return impl_->world(); }
const std::optional<std::string>& Client::predictionTrouble() const {
  return impl_->predictionTrouble();
}
ClientStats Client::stats() const { return impl_->stats(); }
const Roster& Client::roster() const { return impl_->roster(); }
std::span<const MusicTrack> Client::music() const { return impl_->music(); }
const std::optional<RoomList>& Client::rooms() const { return impl_->rooms(); }

std::shared_ptr<const Stage> Client::stage() const {
  return impl_->joinedRoom() != nullptr ? impl_->joinedRoom()->stage() : nullptr;
}
std::optional<Seat> Client::seat() const {
  return impl_->joinedRoom() != nullptr ? impl_->joinedRoom()->welcome().seat : std::nullopt;
}
std::string Client::room() const {
  return impl_->joinedRoom() != nullptr ? impl_->joinedRoom()->welcome().room : "";
}
std::string Client::gameName() const {
  return impl_->joinedRoom() != nullptr ? impl_->joinedRoom()->welcome().rules.game : "";
}

}  // namespace tickwire
