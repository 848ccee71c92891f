#include "app/menu/InvitingScreen.hpp"

#include "app/Widgets.hpp"
#include "app/menu/Menus.hpp"

namespace tickwire::viewer {
namespace {

/// The link shows at least so long, and then for as long as its sender waits.
constexpr Seconds linkShows{5};

}  // namespace

bool InvitingScreen::copiesByKey() const {
  return joined() != nullptr &&
         (controls() == nullptr || !controls()->keys().has(Key::C) || isWaiting());
}

Panel InvitingScreen::help() const {
  Panel panel = NetworkScreen::help();
  if (copiesByKey()) panel.append({"Friends", {{"Ctrl+C", "Copy this room's link"}}});
  return panel;
}

void InvitingScreen::handle(const Event& event) {
  const auto* key = std::get_if<KeyDown>(&event);
  if (key != nullptr && key->isShortcut(KeyCode::C) && copiesByKey()) return copyLink();
  NetworkScreen::handle(event);
}

void InvitingScreen::advance(Seconds elapsed) {
  NetworkScreen::advance(elapsed);
  sinceCopy_ += elapsed;
  if (joined() != nullptr && std::exchange(owesCopy_, false)) copyLink();
}

void InvitingScreen::copyLink() {
  const std::optional<Invitation> invitation = joined()->invitation();
  if (!invitation) return;
  link_ = toString(*invitation);
  const std::string& host = invitation->address.host;
  isLocal_ = host.starts_with("127.") || host == "::1" || host == "localhost";
  sinceCopy_ = {};
  shell_.device().setClipboard(link_);
}

bool InvitingScreen::showsLink() const {
  return !link_.empty() && joined()->phase() == Client::Phase::joined &&
         (sinceCopy_ < linkShows || isWaiting());
}

bool InvitingScreen::looksTheSame() const {
  return NetworkScreen::looksTheSame() && showsLink() == showedLink_;
}

void InvitingScreen::draw() {
  NetworkScreen::draw();
  showedLink_ = showsLink();
  if (showedLink_) drawLink();
}

void InvitingScreen::drawLink() {
  Window& window = shell_.window();
  Canvas& canvas = window.canvas();
  const RectF scene{window.scene()};
  const float unit = textHeight * window.zoom();
  const RectF box{unit, scene.height - 7.5F * unit, scene.width - 2 * unit, 6.5F * unit};
  Label label{.anchor = {scene.width / 2, box.top + 1.5F * unit},
              .height = unit,
              .color = palette::text,
              .widest = box.width - 2 * unit};
  canvas.begin(window.scene());
  canvas.fill(box, rgb(0x1a202c, 0xf0));
  canvas.write(
      isLocal_ ? "This link is copied, but works only on this computer: serve with --bind 0.0.0.0"
               : "This link is copied. Send it to a friend.",
      label);
  label.color = palette::accent;
  // In two lines, as one would be too small to read.
  const std::string_view link = link_;
  const std::size_t keys = std::min(link.find('#'), link.size());
  label.anchor.y += 0.3F * unit;
  for (const std::string_view line : {link.substr(0, keys), link.substr(keys)}) {
    label.anchor.y += 1.5F * unit;
    canvas.write(line, label);
  }
  canvas.end();
}

std::unique_ptr<Screen> matchOn(Shell& shell, const ServerChoice& server, bool invites) {
  const Invitation invitation = Invitation::parse(server.address);
  ClientOptions options = server.client;
  options.follow(invitation);
  if (invites) options.secret = newRoomSecret(shell.host().entropy());
  return std::make_unique<InvitingScreen>(shell, invitation.address, options, invites);
}

}  // namespace tickwire::viewer
