#include "arena/rules/battle/grenade.hpp"

#include "arena/rules/battle/soldier.hpp"

namespace throng::arena {
namespace {

constexpr float throwing_speed = 17;
constexpr int fuse_ticks = 2 * ticks_per_second;
constexpr ProjectileOptions grenade_flight{.gravity = 12, .bounce = 0.3F, .hits_actors = false};
/// Of its speed, in a tick in which it touches the ground.
constexpr float kept_in_a_bounce = 0.6F;

}  // namespace

glm::vec3 Grenade::velocity_for(glm::vec3 direction) {
    return throwing_speed * direction + glm::vec3{0, 0, 4};
}

void Grenade::launch(World& world, const ShotLine& shot) {
    Grenade made;
    made.flight = {shot.origin, shot.end - shot.origin, shot.shooter};
    made.before = shot.origin;
    made.thrown = shot;
    made.ticks_left = fuse_ticks;
    world.spawn(made);
}

void Grenade::fly(Step step) {
    before = flight.position;
    if (flight.fly(world(), battlefield().ground, step.seconds, grenade_flight))
        flight.velocity *= kept_in_a_bounce;
    if (--ticks_left > 0) return;
    if (world().is_server()) explode();
    world().destroy(handle());
}

/// It is a dud if its thrower has left.
void Grenade::explode() const {
    Soldier* const thrower = world().get<Soldier>(thrown.shooter).get();
    if (!thrower) return;
    const glm::vec3 centre = flight.position + glm::vec3{0, 0, 0.2F};
    const Combat<Guns>::Fired blast = thrower->combat.fire_stage(thrown, thrown.origin, centre);
    if (!blast) return;
    world().each<Soldier>([&](const Soldier& soldier) {
        const glm::vec3 chest = soldier.movement.position + glm::vec3{0, 0, 1};
        const glm::vec3 way = chest - centre;
        if (glm::dot(way, way) < blast_radius * blast_radius && soldier.side != thrower->side &&
            !soldier.body.is_dead())
            thrower->combat.apply_shot(*blast, soldier.handle(), chest);
    });
}

}  // namespace throng::arena
