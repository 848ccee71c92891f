#include <tickwire/sim/Components.hpp>

namespace tickwire {

template class detail::ComponentPart<PlayerInputComponent>;
template class detail::ComponentPart<AIInputComponent>;
template class detail::ComponentPart<SimplePhysicsComponent>;
template class detail::ComponentPart<SpriteGraphicsComponent>;
template class detail::ComponentPart<CameraComponent>;
template class detail::ComponentPart<AttachedComponent>;

}  // namespace tickwire
