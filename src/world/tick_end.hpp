#pragma once

#include "world/world_state.hpp"

namespace throng::detail {

/// Settles on the server what is to be captured in this tick, and how each actor reaches clients.
void close_tick(WorldState& world);

/// Forgets what has now been sent.
void forget_tick(WorldState& world);

}  // namespace throng::detail
