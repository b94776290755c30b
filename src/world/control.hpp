#pragma once

#include <throng/world/ids.hpp>

namespace throng::detail {

/// The most actors that one player possesses.
inline constexpr std::size_t max_possessed = 16;

/// The ticks in which one player's inputs steer one actor. It can outlast the possession by a round trip.
struct Control {
    /// As `from` or `until`, up to the next step or send of the server.
    static constexpr Tick undecided = 0;
    static constexpr Tick for_ever = ~Tick{0};

    Handle actor;
    Tick from = undecided;
    Tick until = for_ever;
    /// Another player steers it up to `from`, so its step does not wait for a first input.
    bool inherited = false;

    bool is_possession() const { return until == for_ever; }
    bool covers(Tick tick) const { return from != undecided && from <= tick && !ends_by(tick); }
    bool ends_by(Tick tick) const { return until != undecided && until <= tick; }
};

}  // namespace throng::detail
