#include "commands/Commands.hpp"
#include "screens/NetworkScreen.hpp"

namespace tickwire::viewer {

void execute(const JoinServer& command, const WindowOptions& options, std::span<const Game> games) {
  const Address address = Address::parse(command.address);
  ClientOptions client = command.client;
  client.password = command.password.read();
  command.badLink.conditions();  // Throws if a figure is out of range.
  Window window{options, NetworkScreen::rows};
  NetworkScreen screen{window, UdpClient{address, client, games, command.badLink}};
  window.run(screen);
}

}  // namespace tickwire::viewer
