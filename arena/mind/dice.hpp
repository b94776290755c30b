#pragma once

#include <random>

#include "arena/rules/map.hpp"

namespace throng::arena {

/// A mind is asked once a tick, and keeps time by that alone.
inline constexpr float thought_seconds = 1.0F / ticks_per_second;

/// Counts a wait down by one thought, and tells whether it is over.
inline bool has_run_out(float& seconds) {
    seconds -= thought_seconds;
    return seconds <= 0;
}

class Dice {
public:
    /// This small engine starts alike for neighbouring seeds, unless they are scrambled.
    explicit Dice(std::uint32_t seed) : random_(std::uint64_t{seed} * 0x9E3779B9U) {}

    float between(float low, float high) { return std::uniform_real_distribution{low, high}(random_); }
    bool chance(float share) { return between(0, 1) < share; }
    std::uint32_t seed() { return static_cast<std::uint32_t>(random_()); }

private:
    std::minstd_rand random_;
};

}  // namespace throng::arena
