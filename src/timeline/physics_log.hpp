#pragma once

#include <throng/world/physics.hpp>

#include "world/world_state.hpp"

namespace throng::detail {

/// What the game's physics saved at the end of each of a client's last predicted ticks.
class PhysicsLog {
public:
    PhysicsLog(WorldState& world, Tick capacity) : world_(world), states_(capacity) {}

    void step(Step step) {
        if (world_.physics) world_.run_callback([&] { world_.physics->step(step); });
        save(step.tick);
    }

    void save(Tick tick) {
        if (!world_.physics) return;
        State& state = states_[tick % states_.size()];
        state.tick = tick;
        state.owner = world_.physics;
        state.bytes.clear();
        world_.physics->save(state.bytes);
    }

    /// Takes the first that was saved from `tick` to `now`. Without any, the physics stays as it is.
    void restore(Tick tick, Tick now) {
        for (Tick later = tick; world_.physics && later <= now; ++later) {
            const State& state = states_[later % states_.size()];
            if (state.tick == later && state.owner == world_.physics)
                return world_.physics->restore(state.bytes);
        }
    }

    /// For a new world, whose bodies are others.
    void forget() {
        for (State& state : states_) state.owner = nullptr;
    }

private:
    struct State {
        Tick tick = 0;
        const Physics* owner = nullptr;
        std::vector<std::byte> bytes;
    };

    WorldState& world_;
    std::vector<State> states_;
};

}  // namespace throng::detail
