#pragma once

#include <throng/gameplay/explosion.hpp>

#include "arena/rules/fighter.hpp"

namespace throng::arena {

inline constexpr Quantize level_place = quantize(-1024, 1024, 0.01);
inline constexpr Explosion rocket_burst{
    .inner_radius = 0.6F, .outer_radius = 4.5F, .damage = 85, .impulse = 13};
inline constexpr Explosion missile_burst{
    .inner_radius = 1.5F, .outer_radius = 6.5F, .damage = 120, .impulse = 16};

/// It flies straight, and its shooter predicts it, with the push that it gives them.
struct Rocket : Actor {
    static constexpr float speed = 26;

    glm::vec3 position{};
    glm::vec3 velocity{};
    /// It has burst. It stays a while longer unseen, so that a replay finds it and bursts it again.
    bool spent = false;
    Ref<Fighter> shooter;

    /// These do not replicate: who gets the frag, and whether this client has shown the burst ahead of the
    /// server.
    Ref<Contender> credit;
    bool burst_shown = false;

    static void fire(Fighter& fighter, glm::vec3 muzzle, glm::vec3 direction);

    void fly(Step step);
    void appear() const;

    static constexpr auto replication() {
        // Rockets are much of a full match's bytes, and half the rate is enough for a straight line.
        return describe<Rocket>(
            "Rocket", ActorOptions{.update_rate = 15, .life_span = std::chrono::seconds{8}},
            field<&Rocket::position>("position", level_place, location, interpolated, predicted),
            field<&Rocket::velocity>("velocity", quantize(-32, 32, 0.02), predicted),
            field<&Rocket::spent>("spent", predicted), field<&Rocket::shooter>("shooter"),
            each_tick<&Rocket::fly>, when_spawned<&Rocket::appear>);
    }
};

/// The piloted rocket. Its shooter possesses it, beside its fighter, and turns it towards where it looks.
struct Missile : Actor {
    static constexpr float speed = 14;
    static constexpr Tick fuel_ticks = 8 * ticks_per_second;

    glm::vec3 position{};
    /// Of length one.
    glm::vec3 heading{1, 0, 0};
    Ref<Fighter> pilot;
    /// When it bursts by itself.
    Tick runs_out_at = 0;
    /// On the server: its pilot has set it off.
    bool triggered = false;

    /// On the server.
    static Ref<Missile> launch(Fighter& fighter, glm::vec3 muzzle, glm::vec3 direction);

    void steer(const Command& command, Step step);
    void fly(Step step);
    void appear() const;

    static constexpr auto replication() {
        return describe<Missile>(
            "Missile", field<&Missile::position>("position", level_place, location, interpolated, predicted),
            field<&Missile::heading>("heading", unit(12), interpolated, predicted),
            field<&Missile::pilot>("pilot"), field<&Missile::runs_out_at>("runs_out_at", owner_only),
            each_tick<&Missile::steer>, each_tick<&Missile::fly>, when_spawned<&Missile::appear>);
    }
};

/// An explosion, as the server tells of it. What it looks and sounds like is each client's own.
struct Blast : Actor {
    glm::vec3 position{};
    float radius = 0;
    /// What burst, if that was a rocket.
    Ref<Rocket> rocket;

    void appear() const;

    static constexpr auto replication() {
        return describe<Blast>("Blast",
                               ActorOptions{.temporary = true, .life_span = std::chrono::milliseconds{500}},
                               field<&Blast::position>("position", quantize(-1024, 1024, 0.1), location),
                               field<&Blast::radius>("radius", quantize(0, 15, 0.5)),
                               field<&Blast::rocket>("rocket"), when_spawned<&Blast::appear>);
    }
};

}  // namespace throng::arena
