#pragma once

#include "app/screens/NetworkScreen.hpp"

namespace tickwire::viewer {

/// A match on a server, with the link that brings a friend into its room.
class InvitingScreen : public NetworkScreen {
 public:
  /// With `copies`, the link goes to the clipboard as soon as there is one.
  InvitingScreen(Shell& shell, const Address& address, const ClientOptions& options, bool copies)
      : NetworkScreen(shell, address, options), shell_(shell), owesCopy_(copies) {}

  Panel help() const override;
  void handle(const Event& event) override;
  void advance(Seconds elapsed) override;
  bool looksTheSame() const override;
  void draw() override;

 private:
  /// Not if the game has the C key: its players would lose what they had copied.
  bool copiesByKey() const;
  void copyLink();
  bool showsLink() const;
  void drawLink();

  Shell& shell_;
  bool owesCopy_;
  /// Empty until it has been copied.
  std::string link_;
  bool isLocal_ = false;
  Seconds sinceCopy_{};
  /// In the last picture.
  bool showedLink_ = false;
};

}  // namespace tickwire::viewer
