#pragma once

#include <throng/gameplay/movement.hpp>

#include "arena/rules/battle/field.hpp"
#include "arena/rules/stage.hpp"

namespace throng::arena {

inline constexpr MovementOptions soldier_movement{};
inline constexpr float rifle_range = 400;
inline constexpr int soldier_health = 100;

/// What a soldier's player wants in one tick.
struct Orders {
    Move move;
    /// Held, it fires at the rifle's rate. Also set it for a tap that began and ended since the last tick.
    bool fire = false;
    bool throws = false;
    /// Held. The server then keeps whoever is under the crosshair in this player's foreground.
    bool scope = false;

    static constexpr auto replication() {
        // Shots are made by the client, and reach the server as calls. So no button must outlive a loss.
        return describe<Orders>("Orders", field<&Orders::move>("move"), field<&Orders::fire>("fire"),
                                field<&Orders::throws>("throws"), field<&Orders::scope>("scope"));
    }
};

/// A player or an NPC in the battle. It lies where it dies, and is then revived somewhere else.
struct Soldier : Actor {
    Movement movement;
    Side side = Side::west;
    int health = soldier_health;
    Shootable<Guns> body;
    Combat<Guns> combat;

    // Of clients, only the owner has these.
    /// The capture point that it returns to.
    int post = 0;
    Tick revives_at = 0;
    int kills = 0;
    int deaths = 0;

    /// A player's step.
    void act(const Orders& orders, Step step);

    // On the shooter's side. A weapon that is not ready does nothing.
    void shoot(glm::vec3 muzzle, glm::vec3 point, Handle only = {});
    void throw_grenade(glm::vec3 muzzle, glm::vec3 direction);

    HitShape shape() const;
    void appear();

    static constexpr auto replication() {
        return describe<Soldier>("Soldier", component<&Soldier::movement>("movement"),
                                 field<&Soldier::health>("health", range(0, soldier_health), midground),
                                 component<&Soldier::body>("body"), component<&Soldier::combat>("combat"),
                                 field<&Soldier::side>("side", range(Side::west, Side::east), background),
                                 field<&Soldier::post>("post", range(0, post_count - 1), owner_only),
                                 field<&Soldier::revives_at>("revives_at", owner_only),
                                 field<&Soldier::kills>("kills", owner_only),
                                 field<&Soldier::deaths>("deaths", owner_only), each_tick<&Soldier::act>,
                                 hit_shape<&Soldier::shape>, when_spawned<&Soldier::appear>);
    }
};

}  // namespace throng::arena
