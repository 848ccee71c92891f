#include <tickwire/games/Games.hpp>
#include <tickwire/server/BuiltPage.hpp>
#include <tickwire/server/Program.hpp>

int main(int argc, char** argv) {
  return tickwire::runProgram(argc, argv, tickwire::games::all, tickwire::web::builtPage());
}
