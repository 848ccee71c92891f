#pragma once

#include <tickwire/sim/Typeface.hpp>

#include "picture/Surface.hpp"

namespace tickwire::viewer {

/// The pixels that a letter touches in text of that size, with a clear one all around, from the
/// pen.
RectI boundsOf(const Typeface::Letter& letter, unsigned size);
/// Those pixels, in white.
Bitmap filled(const Typeface::Letter& letter, unsigned size);

}  // namespace tickwire::viewer
