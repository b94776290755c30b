#include "bench/replicate/sleepers.hpp"

#include <algorithm>

#include "bench/workload/walk.hpp"

namespace throng::bench {

Sleepers::Sleepers(Match& match, int count, std::uint64_t seed) : type_(&match.type()) {
    World& world = match.server().world();
    // With the walkers' own seed, the first sleepers would lie where they start.
    const std::unique_ptr<Motion> start = make_walk({.actors = count, .seed = ~seed});
    for (const Pose& pose : start->poses()) {
        actors_.push_back({type_->spawn(world, body_in(pose)), pose});
        world.set_dormant(actors_.back().handle);
    }
}

std::uint64_t Sleepers::mismatches_in(World& world) const {
    return std::ranges::count_if(actors_, [&](const Sleeper& sleeper) {
        const std::optional<Held> held = type_->find(world, sleeper.handle);
        return !held || !type_->fidelities.front().matches(held->body, sleeper.pose);
    });
}

}  // namespace throng::bench
