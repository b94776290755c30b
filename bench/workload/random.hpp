#pragma once

#include <algorithm>
#include <cstdint>
#include <random>

namespace throng::bench {

/// The same numbers for a seed everywhere: the standard fixes the engine's output, but not a distribution's.
class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    /// From 0 up to, but not including, 1.
    float unit() { return static_cast<float>(engine_() >> 40) * 0x1p-24F; }

    float between(float low, float high) { return low + (high - low) * unit(); }

    /// Both ends are included.
    int integer(int low, int high) {
        const auto count =
            static_cast<std::uint64_t>(std::max(std::int64_t{high} - low + 1, std::int64_t{1}));
        return static_cast<int>(low + static_cast<std::int64_t>(engine_() % count));
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace throng::bench
