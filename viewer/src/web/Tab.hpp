#pragma once

#include "app/Shell.hpp"
#include "web/PageMenu.hpp"
#include "web/WebDevice.hpp"
#include "web/WebHost.hpp"

namespace tickwire::web {

/// The viewer in a browser's tab: the page's menu, and at most one screen above it.
class Tab {
 public:
  Tab(std::vector<Game> games, bool muted);

  WebDevice& device() { return device_; }
  WebHost& host() { return host_; }

  // These throw a line to show. Each of the last three first leaves the present screen.
  void listRooms(const Address& address, const std::string& password);
  void join(const Address& address, const ClientOptions& options);
  void play(std::string_view game, const Settings& settings, std::uint32_t people, bool records);
  void watch(const std::string& name, Bytes file, std::string_view vantage,
             std::optional<Tick> pausedAt);

  void leave();
  /// In a replay.
  void seek(Tick tick);
  /// Null unless it is in a room.
  const Client* joined() const;

  bool wants(Key key) const { return shell_.top().wants(key); }
  /// At once, so that a key's input need not wait for a picture.
  void handle(const viewer::Event& event);
  void poll() { shell_.poll(); }
  void frame(viewer::Vec2i size);

 private:
  template <class Kind>
  Kind* top() const {
    return dynamic_cast<Kind*>(&shell_.top());
  }
  void open(std::unique_ptr<viewer::Screen> screen);
  /// What the page shows around the scene, besides the screen's own words.
  void describe();

  std::vector<Game> games_;
  WebDevice device_;
  WebHost host_{games_};
  viewer::Shell shell_;
  Bulletin bulletin_;
  /// What the page was last told. Comparing them is much cheaper than making their record.
  std::optional<Controls> controls_;
  /// Of the room that it was last asked to join.
  bool isPrivate_ = false;
};

}  // namespace tickwire::web
