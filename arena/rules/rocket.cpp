#include "arena/rules/rocket.hpp"

#include <throng/gameplay/projectile.hpp>

#include "arena/rules/aim.hpp"
#include "arena/rules/deathmatch.hpp"

namespace throng::arena {
namespace {

/// Longer than any replay reaches back on a playable link.
constexpr Duration spent_rocket_life = std::chrono::milliseconds{700};
constexpr float missile_agility = 4;

/// Pushes the fighters whose movement this side works out, and on the server hurts them.
void burst(const Actor& source, Explosion explosion, const Deathmatch::Cause& cause, Step step) {
    World& world = source.world();
    const Stage& stage = stage_of(source);
    const WithPlatforms solid = stage.map->solid(step);
    world.each<Fighter>([&](Fighter& fighter) {
        if (fighter.dead || !(world.is_server() || world.is_predicted(fighter.handle()))) return;
        const Explosion::Effect effect =
            explosion.effect_on(fighter_movement.capsule, fighter.movement.position, solid);
        if (effect.damage == 0) return;
        fighter.movement.push(effect.impulse);
        if (stage.referee) stage.referee->hurt(fighter, effect.damage, cause);
    });
    if (!world.is_server()) return;
    Blast blast;
    blast.position = explosion.centre;
    blast.radius = explosion.outer_radius;
    if (cause.weapon == Weapon::rockets) blast.rocket = world.get<Rocket>(source.handle());
    world.spawn(blast);
}

Explosion centred(Explosion explosion, glm::vec3 centre) {
    explosion.centre = centre;
    return explosion;
}

}  // namespace

void Rocket::fire(Fighter& fighter, glm::vec3 muzzle, glm::vec3 direction) {
    Rocket rocket;
    rocket.position = muzzle;
    rocket.velocity = speed * direction;
    rocket.shooter = ref_to(fighter);
    rocket.credit = fighter.contender;
    fighter.world().spawn(rocket, {.predicted = true});
}

void Rocket::fly(Step step) {
    if (spent) return;
    Projectile flight{position, velocity, shooter};
    // A client shows the others in the past, so it cannot tell whom the rocket meets.
    const auto impact = flight.fly(world(), stage_of(*this).map->solid(step), step.seconds,
                                   {.radius = 0.2F, .hits_actors = has_authority()});
    position = flight.position;
    if (!impact) return;
    spent = true;
    burst(*this, centred(rocket_burst, position), {credit, shooter, Weapon::rockets}, step);
    if (has_authority()) return world().set_life_span(handle(), spent_rocket_life);
    if (!std::exchange(burst_shown, true))
        stage_of(*this).on_cue(
            {.kind = Cue::Kind::explosion, .place = position, .amount = rocket_burst.outer_radius});
}

void Rocket::appear() const {
    stage_of(*this).on_cue({Cue::Kind::rocket_fired, position, shooter});
}

Ref<Missile> Missile::launch(Fighter& fighter, glm::vec3 muzzle, glm::vec3 direction) {
    World& world = fighter.world();
    Missile missile;
    missile.position = muzzle;
    missile.heading = direction;
    missile.pilot = ref_to(fighter);
    missile.runs_out_at = world.tick() + fuel_ticks;
    const Ref<Missile> launched = world.spawn(missile);
    world.possess_also(launched, world.owner(fighter.handle()));
    return launched;
}

void Missile::steer(const Command& command, Step step) {
    const glm::vec3 wanted = direction_of(command.move.yaw, command.move.pitch);
    heading = glm::normalize(glm::mix(heading, wanted, 1 - std::exp(-missile_agility * step.seconds)));
    triggered |= command.trigger;
}

void Missile::fly(Step step) {
    Projectile flight{position, speed * heading, pilot};
    const auto impact = flight.fly(world(), stage_of(*this).map->solid(step), step.seconds,
                                   {.radius = 0.4F, .hits_actors = has_authority()});
    position = flight.position;
    if (!has_authority() || !(impact || triggered || step.tick >= runs_out_at)) return;
    if (pilot) pilot->piloting = false;
    burst(*this, centred(missile_burst, position),
          {pilot ? pilot->contender : nullptr, pilot, Weapon::missile}, step);
    world().destroy(handle());
}

void Missile::appear() const {
    stage_of(*this).on_cue({Cue::Kind::missile_launched, position, pilot});
}

void Blast::appear() const {
    const bool was_foreseen = rocket && rocket->burst_shown && glm::distance(rocket->position, position) < 1;
    if (!was_foreseen)
        stage_of(*this).on_cue({.kind = Cue::Kind::explosion, .place = position, .amount = radius});
}

}  // namespace throng::arena
