#pragma once

#include <throng/base/time.hpp>

namespace throng::bench::soak {

/// How long a player's inputs may steer an actor that `possess` took from it: a second for the round trip,
/// the 64 ticks that a client may be ahead, and a few for lost packets.
constexpr Tick longest_handover(double tick_rate) {
    return static_cast<Tick>(tick_rate) + 64 + 5;
}

}  // namespace throng::bench::soak
