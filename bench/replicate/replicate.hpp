#pragma once

#include <cstdint>
#include <optional>
#include <throng/base/result.hpp>

#include "bench/match/match.hpp"
#include "bench/workload/workload.hpp"

namespace throng::bench {

struct ReplicateOptions {
    Workload workload;
    int clients = 100;
    double precision = 0.01;
    double rtt_ms = 100;
    double loss_percent = 1;
    /// Client i possesses actor i, and sees so many actors, its own included. Without it, all see everybody.
    std::optional<int> nearest;
    /// Further actors, which are dormant. Every client holds them, and no figure but `mismatches` counts
    /// them.
    int sleepers = 0;
    /// How many are measured; at least 3.
    int ticks = measured_ticks;
};

struct ReplicateFigures {
    std::size_t actors = 0;
    /// The mean number that a client holds.
    double actors_seen = 0;
    double bits_per_update = 0;
    double down_kbit_s = 0;
    double server_cpu_ms = 0;
    double delivered = 0;
    std::uint64_t updates_checked = 0;
    std::uint64_t mismatches = 0;
};

/// Sends every actor that a client sees at every tick, without a byte cap, and checks every client.
Result<ReplicateFigures> measure_replication(const ReplicateOptions& options);

}  // namespace throng::bench
