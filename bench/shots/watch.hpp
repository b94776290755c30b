#pragma once

#include <throng/base/result.hpp>

#include <cstdint>

namespace throng::bench::shots {

struct WatchOptions {
    int soldiers = 10'000;
    double rtt_ms = 100;
    double loss_percent = 1;
    int seconds = 20;
    int seed = 1;
};

struct WatchFigures {
    /// Of one spectator, over the measured time.
    struct View {
        std::uint64_t bits = 0;
        std::uint64_t near_shots = 0;
        std::uint64_t far_shots = 0;
    };

    /// One has everybody in the background, and the other stands at the middle post.
    View afar;
    View amidst;
    double hit_share = 0;
    double alive_share = 0;
    double worst_bearing_degrees = 0;
    /// Shots and hits that a spectator was told of too seldom or too often, or with the wrong weapon.
    std::uint64_t mismatches = 0;
};

/// Runs Arena's battle of NPCs on a rig, for two spectators.
Result<WatchFigures> watch_battle(const WatchOptions& options, bool firing);

}  // namespace throng::bench::shots
