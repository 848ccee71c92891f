#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tickwire/protocol/Client.hpp>
#include <tickwire/protocol/Recorder.hpp>

#include "app/replay/Export.hpp"

namespace tickwire::viewer {

/// A Client with its transport. Dropping it gives up the seat, and does not wait.
class Connection {
 public:
  virtual ~Connection() = default;

  /// Never blocks. Throws if the server does not exist, or an option is past its limit.
  virtual void poll(AbstractInputWrapper& input) = 0;
  /// Null until the server has been found.
  virtual Client* client() const = 0;
  /// As Client::status, also before there is one.
  virtual std::string status() const = 0;

  Client::Phase phase() const {
    return client() != nullptr ? client()->phase() : Client::Phase::connecting;
  }
};

struct NewRecording {
  /// Where its user will find it.
  std::string place{};
  ReplaySink sink{};
};

struct OpenReplay {
  std::string name;
  /// It needs no game, or has been given it.
  ReplayReader reader;
  /// Empty where pictures cannot be exported.
  AlbumMaker makeAlbum{};
};

/// Gives a replay its game, if it needs one. Without a game that fits, it keeps to its part at full
/// detail. If it has none, this throws, with the `name` of its file.
void supplyGame(ReplayReader& replay, std::string_view name, std::span<const Game> games);

/// A place that holds replays. Only the Host knows what a path means.
struct Folder {
  struct Entry {
    std::string name{};
    std::string path{};
    std::string detail{};
    bool isFolder = false;
  };

  std::string path{};
  std::optional<std::string> parent{};
  /// The replays come first.
  std::vector<Entry> entries{};
};

/// What screens need of the system that they run on. A call that fails throws a line to show.
class Host {
 public:
  virtual ~Host() = default;

  virtual Instant now() = 0;
  virtual Seed randomSeed() = 0;
  /// Fit for secrets.
  virtual Entropy entropy() = 0;
  /// A line to be copied, such as a result. It may be a stranger's text.
  virtual void print(std::string_view line) = 0;
  virtual void complain(std::string_view line) = 0;

  /// A player's changes to a game's keys, which are kept between runs. The game's name may be a
  /// stranger's text. Empty if there are none.
  virtual std::string keysOf(const std::string& game) = 0;
  virtual void keepKeys(const std::string& game, const std::string& changes) = 0;

  virtual std::unique_ptr<Connection> connect(const Address& address,
                                              const ClientOptions& options) = 0;

  virtual NewRecording newRecording(const std::string& game) = 0;
  virtual OpenReplay openReplay(const std::string& path) = 0;
  /// Nothing if it is not a folder. "." is where to start.
  virtual std::optional<Folder> folderAt(const std::string& path) = 0;
  /// What someone means who types or pastes this while they look at `folder`.
  virtual std::string pathOf(const std::string& typed, const Folder& folder) = 0;
};

}  // namespace tickwire::viewer
