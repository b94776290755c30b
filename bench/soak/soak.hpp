#pragma once

#include "bench/soak/outcome.hpp"

namespace throng::bench::soak {

/// Draws a game and a race from the seed, plays them and checks every promise; see docs/soak.md. It shares
/// nothing with other runs, so several may go on at once.
Outcome run_seed(std::uint64_t seed);

/// One line, with the flags that replay it.
std::string describe(std::uint64_t seed, const Violation& violation);

}  // namespace throng::bench::soak
