#include <tickwire/games/Games.hpp>
#include <tickwire/viewer/Viewer.hpp>

int main(int argc, char** argv) { return tickwire::runViewer(argc, argv, tickwire::games::all); }
