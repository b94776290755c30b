#pragma once

#include <throng/base/bytes.hpp>
#include <throng/world/ids.hpp>

#include <vector>

namespace throng {

/// Lets your physics engine take part in each tick, and in a client's rollback; see `World::set_physics`.
class Physics {
public:
    virtual ~Physics() = default;

    /// Runs after the actors' steps, on the server and in each tick that a client predicts or replays. Copy
    /// the `predicted` members to their bodies, since they were rounded or restored; step; and copy them
    /// back.
    virtual void step(Step step) = 0;

    /// On a client, after each step: append to the empty buffer what no predicted field holds.
    virtual void save(std::vector<std::byte>& state) = 0;
    /// On a client, before a replay and after the members were restored: takes what `save` gave for that
    /// tick.
    virtual void restore(Bytes state) = 0;

protected:
    Physics() = default;
    Physics(const Physics&) = default;
    Physics& operator=(const Physics&) = default;
};

}  // namespace throng
