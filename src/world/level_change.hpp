#pragma once

#include "world/world_state.hpp"

namespace throng::detail {

/// On the server: destroys all but the persistent actors, and spawns those of the level.
void enter_level(WorldState& world, const Level& level);

/// Finds the placed actors that are no longer as the level has them. The world must be frozen.
void find_altered(WorldState& world);

}  // namespace throng::detail
