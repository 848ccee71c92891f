#include "commands/Commands.hpp"
#include "screens/NetworkScreen.hpp"

namespace tickwire::viewer {

void execute(const JoinServer& command, Shell& shell, std::span<const Game> games) {
  const Address address = Address::parse(command.address);
  Window& window = shell.window();
  NetworkScreen screen{window, Connection{address, command.client, games, command.badLink},
                       shell.isRunning()};
  shell.run(screen);
}

}  // namespace tickwire::viewer
