#pragma once

#include "arena/client/draw/camera.hpp"
#include "arena/rules/rocket.hpp"

namespace throng::arena::client {

/// Where the player looks. It lives in the client, so that it answers in every frame and not in every tick.
struct Gaze {
    float yaw = 0;
    float pitch = 0;
};

/// The moment of a match that is being drawn.
struct Frame {
    World& world;
    const Map& map;
    /// The player's own. The fighter is null while dead, and the missile unless it is being piloted.
    Ref<Contender> contender;
    Ref<Fighter> fighter;
    Ref<Missile> missile;
    Gaze gaze;
    /// Since the last frame.
    float seconds = 0;
    Camera camera;

    /// The own fighter is ahead of the rest. Lifts keep its time, or it would slide on them.
    ViewTime lift_time() const { return fighter ? world.view_time(fighter) : world.view_time(); }
    WithPlatforms solid() const {
        return map.solid({.tick = lift_time().tick + 1, .seconds = 1.0F / ticks_per_second});
    }
};

}  // namespace throng::arena::client
