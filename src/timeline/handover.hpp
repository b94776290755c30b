#pragma once

#include "world/world_state.hpp"

namespace throng::detail {

/// What the server knows of where a player's inputs have got to.
struct Horizon {
    /// Its inputs are coming in.
    bool is_steering = false;
    /// The first tick that it will not have made an input for by the time that it hears of a change.
    Tick first_free = 0;
};

/// Gives the controls that began or ended since the last time their ticks. Players who pass actors to each
/// other all change over at one, which is beyond each one's horizon.
void decide_handovers(WorldState& world, const std::function<Horizon(PlayerId)>& horizon_of);

}  // namespace throng::detail
