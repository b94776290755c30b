#pragma once

#include <throng/gameplay/projectile.hpp>

#include "arena/rules/guns.hpp"

namespace throng::arena {

/// A grenade in flight. It does not replicate: each side that hears of the throw flies one of its own, and
/// the server's explodes as the shot's later stage.
struct Grenade : Actor {
    static constexpr float blast_radius = 6;

    Projectile flight;
    /// Where it was a tick ago, to draw it in between.
    glm::vec3 before{};
    ShotLine thrown;
    int ticks_left = 0;

    static glm::vec3 velocity_for(glm::vec3 direction);
    /// A throw's end is its origin plus its velocity.
    static void launch(World& world, const ShotLine& shot);

    void fly(Step step);
    void explode() const;

    static constexpr auto replication() {
        return describe<Grenade>("Grenade", ActorOptions{.remote_role = Role::none},
                                 each_tick<&Grenade::fly>);
    }
};

}  // namespace throng::arena
