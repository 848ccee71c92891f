#include <tickwire/server/Program.hpp>

#include "PlantedGames.hpp"

int main(int argc, char** argv) {
  return tickwire::runProgram(argc, argv, tickwire::planted::games);
}
