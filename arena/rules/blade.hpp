#pragma once

#include <throng/gameplay/dead_reckoning.hpp>

#include "arena/rules/fighter.hpp"

namespace throng::arena {

/// The dot of a targeting laser. Its owner should draw its own `AimLine::target` in place of this.
struct Dot {
    /// It moves in every second tick, on all sides, so that blades steer by the very values that are sent.
    static constexpr Tick period = 2;

    glm::vec3 position{};

    static glm::vec3 rounded(glm::vec3 place) { return glm::round(place * 16.0F) / 16.0F; }

    static constexpr auto replication() {
        // No wall hides it, since whoever holds one of its blades needs it too.
        return describe<Dot>(
            "Dot",
            ActorOptions{.remote_role = Role::dumb_proxy,
                         .relevancy = Relevancy::always,
                         .update_rate = 1.0 * ticks_per_second / period},
            field<&Dot::position>("position", quantize(-1024, 1024, 1.0 / 16), location, interpolated));
    }
};

/// It bounces until it meets a fighter or its life ends. Draw it at `flight.shown_position()`.
struct Blade : Actor {
    static constexpr float speed = 25;
    static constexpr float damage = 22;
    static constexpr Duration life = std::chrono::seconds{3};
    /// Ticks between two corrections of the `hybrid` way.
    static constexpr Tick fix_period = 18;

    DeadReckoning flight;
    Ref<Fighter> thrower;
    /// The one that it was bound to when it was thrown, if any.
    Ref<Dot> dot;
    /// It does not replicate: who gets the frag.
    Ref<Contender> credit;

    static void throw_from(Fighter& fighter, glm::vec3 muzzle, glm::vec3 direction, Step step);

    void step(Step step);
    void appear() const;
    /// The end of a guided one, which clients do not work out for themselves.
    void strike(glm::vec3 place, Handle victim) const;

    static constexpr auto replication() {
        return describe<Blade>("Blade", ActorOptions{.life_span = life}, component<&Blade::flight>("flight"),
                               field<&Blade::thrower>("thrower"), field<&Blade::dot>("dot"),
                               multicast_rpc<&Blade::strike>("strike", reliable),
                               each_tick<&Blade::step>(simulated), when_spawned<&Blade::appear>);
    }

private:
    /// Whether this is the server, and clients follow what it does with the blade.
    bool is_followed() const;
    std::optional<glm::vec3> target() const;
    bool fly(Projectile& projectile, Step step, std::optional<glm::vec3> target);
    void replicate(Step step);
};

}  // namespace throng::arena
