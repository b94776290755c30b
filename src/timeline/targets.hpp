#pragma once

#include "world/world_state.hpp"

namespace throng::detail {

/// Calls `visit(FoundActor)` for each actor that has hit shapes and that a ray does not rule out.
template <class Visit>
void for_each_target(WorldState& world, const Ray& ray, Visit visit) {
    const FoundActor ignored = world.actors.find(ray.ignore);
    const auto consider = [&](FoundActor actor) {
        if (actor.pool != ignored.pool || actor.place != ignored.place) visit(actor);
    };
    if (ray.only) {
        const FoundActor actor = world.actors.find(ray.only);
        if (actor && !actor.type().table.hit_shapes.empty()) consider(actor);
        return;
    }
    for (Pool& pool : world.actors.pools()) {
        const std::size_t places = pool.type().table.hit_shapes.empty() ? 0 : pool.places();
        for (Pool::Place place = 0; place < places; ++place) {
            if (is_alive(pool.lives()[place])) consider({&pool, place});
        }
    }
}

}  // namespace throng::detail
