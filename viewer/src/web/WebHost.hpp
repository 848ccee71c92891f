#pragma once

#include <map>

#include "app/Host.hpp"

namespace tickwire::web {

/// A browser's tab. It has no folders: the one file that it holds is the last that it was given.
class WebHost : public viewer::Host {
 public:
  explicit WebHost(std::span<const Game> games) : games_(games) {}

  Instant now() override;
  Seed randomSeed() override;
  Entropy entropy() override;
  void print(std::string_view line) override;
  void complain(std::string_view line) override;

  void recallKeys(const std::string& game, std::string changes) {
    keys_[game] = std::move(changes);
  }
  std::string keysOf(const std::string& game) override { return keys_[game]; }
  void keepKeys(const std::string& game, const std::string& changes) override;

  std::unique_ptr<viewer::Connection> connect(const Address& address,
                                              const ClientOptions& options) override;

  void hold(Bytes file) { file_ = std::move(file); }
  /// Hands the script what has been recorded since the last call, for its user to save.
  void offerRecording();

  viewer::NewRecording newRecording(const std::string& game) override;
  viewer::OpenReplay openReplay(const std::string& path) override;
  std::optional<viewer::Folder> folderAt(const std::string& /*path*/) override { return {}; }
  std::string pathOf(const std::string& typed, const viewer::Folder& /*folder*/) override {
    return typed;
  }

 private:
  std::span<const Game> games_;
  Bytes file_;
  std::map<std::string, std::string> keys_;
  std::string recordingName_;
  Bytes recording_;
};

}  // namespace tickwire::web
