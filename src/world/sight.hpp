#pragma once

#include "world/actor_store.hpp"

namespace throng::detail {

struct WorldState;

/// Whether a player may hold an actor. One that is `out_of_sight` may stay for a while where it already is.
enum class Sight : std::uint8_t { hidden, out_of_sight, visible };

struct Onlooker {
    PlayerId player;
    std::optional<Point> eye;
};

Onlooker onlooker_of(WorldState& world, PlayerId player);

/// It asks the game, so the world must be frozen.
Sight sight_of(WorldState& world, FoundActor actor, const Onlooker& onlooker);

/// What the actor's exposure is by now. Its pool still has the one from the end of the last tick.
Exposure exposure_of(WorldState& world, FoundActor actor);

inline float distance_squared(const Point& a, const Point& b) {
    const Point apart{a[0] - b[0], a[1] - b[1], a[2] - b[2]};
    return apart[0] * apart[0] + apart[1] * apart[1] + apart[2] * apart[2];
}

}  // namespace throng::detail
