#pragma once

#include <vector>

#include "bench/match/match.hpp"

namespace throng::bench {

/// Dormant actors of the walkers' type, strewn over the field. They never change, so they are kept apart from
/// the truth of each tick, and a measured tick does nothing for them.
class Sleepers {
public:
    /// Spawns them on the match's server.
    Sleepers(Match& match, int count, std::uint64_t seed);

    std::size_t size() const { return actors_.size(); }

    /// How many a client lacks, or holds with a wrong value.
    std::uint64_t mismatches_in(World& world) const;

private:
    struct Sleeper {
        Handle handle;
        Pose pose;
    };

    const WalkerType* type_;
    std::vector<Sleeper> actors_;
};

}  // namespace throng::bench
