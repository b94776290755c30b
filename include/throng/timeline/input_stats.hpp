#pragma once

#include <cstdint>

namespace throng {

/// What became of inputs, as the server counts them.
struct InputStats {
    /// Came for an actor that the player steers, each counted once.
    std::uint64_t arrived = 0;
    /// Never came, although later ones did.
    std::uint64_t lost = 0;
    /// Arrived after their tick. Of those, only one that presses a `one_shot` still runs.
    std::uint64_t late = 0;
    /// Were thrown away: over 64 ticks early or a second late, not valid, or for an actor that the player
    /// does not steer in that tick.
    std::uint64_t dropped = 0;
    /// Had a value beyond its format, and ran with the greatest within it.
    std::uint64_t clamped = 0;
    /// Steps for which the server made an input up.
    std::uint64_t stand_ins = 0;
    /// Traces whose view time was in the future, or beyond the limit.
    std::uint64_t views_clamped = 0;
};

}  // namespace throng
