#pragma once

#include "bench/soak/outcome.hpp"

namespace throng::bench::race {

/// Plays the small game of a seed, in which clients predict; see docs/soak.md.
soak::Outcome run_race(std::uint64_t seed);

}  // namespace throng::bench::race
