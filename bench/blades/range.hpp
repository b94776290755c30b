#pragma once

#include <throng/base/result.hpp>

#include <vector>

#include "arena/rules/bout.hpp"

namespace throng::bench::blades {

struct RangeOptions {
    double rtt_ms = 100;
    double loss_percent = 1;
    double seconds = 300;
    int seed = 1;
};

struct RangeFigures {
    /// The observer's download, on the wire.
    double bytes_s = 0;
    int blades = 0;
    /// One for each blade in each of the observer's frames, in metres, rising.
    std::vector<float> errors;
};

/// One player throws Arena's blades while another watches. Without a guidance, the laser is off.
Result<RangeFigures> run_range(const RangeOptions& options, std::optional<arena::Guidance> guidance);

}  // namespace throng::bench::blades
