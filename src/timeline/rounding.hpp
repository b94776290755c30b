#pragma once

#include "snapshot/snapshot.hpp"
#include "world/world_state.hpp"

namespace throng::detail {

/// Sets the server's predicted members to the values that clients get, so that both step from the same.
void round_predicted(WorldState& world, Snapshot& snapshot);

}  // namespace throng::detail
