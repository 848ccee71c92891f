#pragma once

#include <span>

#include <tickwire/protocol/UdpClient.hpp>

#include "app/Host.hpp"

namespace tickwire::viewer {

/// The clock, the terminal, UDP and files.
class DesktopHost : public Host {
 public:
  /// `games`, which must outlive it, serve for prediction and for replays of only inputs.
  explicit DesktopHost(std::span<const Game> games, BadLink badLink = {})
      : games_(games), badLink_(badLink) {}

  Instant now() override { return Instant::clock::now(); }
  Seed randomSeed() override;
  Entropy entropy() override { return systemEntropy(); }
  void print(std::string_view line) override;
  void complain(std::string_view line) override;

  std::string keysOf(const std::string& game) override;
  void keepKeys(const std::string& game, const std::string& changes) override;

  std::unique_ptr<Connection> connect(const Address& address,
                                      const ClientOptions& options) override;

  NewRecording newRecording(const std::string& game) override;
  OpenReplay openReplay(const std::string& path) override;
  std::optional<Folder> folderAt(const std::string& path) override;
  std::string pathOf(const std::string& typed, const Folder& folder) override;

 private:
  std::span<const Game> games_;
  BadLink badLink_;
};

}  // namespace tickwire::viewer
