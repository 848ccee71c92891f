#pragma once

// What the stock games share, for any game to use. It has a namespace of its own, as its names are
// short: `using namespace tickwire::kit;`.

#include <tickwire/kit/Paint.hpp>
#include <tickwire/kit/Seats.hpp>
#include <tickwire/kit/Synth.hpp>
#include <tickwire/kit/Theme.hpp>
#include <tickwire/kit/Turns.hpp>
