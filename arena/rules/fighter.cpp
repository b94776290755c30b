#include "arena/rules/fighter.hpp"

#include <algorithm>

#include "arena/rules/aim.hpp"
#include "arena/rules/blade.hpp"
#include "arena/rules/rifle.hpp"
#include "arena/rules/rocket.hpp"

namespace throng::arena {
namespace {

constexpr int drawing_time = 8 * quarters_a_tick;

}  // namespace

void Fighter::act(const Command& command, Step step) {
    if (dead) return;
    const WithPlatforms solid = stage_of(*this).map->solid(step);
    cooldown = std::max(cooldown, 0) == 0 ? 0 : cooldown - quarters_a_tick;
    if (piloting) {
        // The click that sets the missile off must not also fire the next shot.
        cooldown = std::max(cooldown, drawing_time);
        return movement.step({.yaw = movement.yaw}, step, solid, fighter_movement);
    }

    handle_weapons(command, step);
    // From where the player saw itself, which is before this tick's move.
    const AimLine line{movement.position, command.move.yaw, command.move.pitch, solid};
    const bool had_dot = static_cast<bool>(dot);
    if (shines() && (!had_dot || step.tick % Dot::period == 0))
        spot = Dot::rounded(line.target(world(), handle()));
    update_dot();
    if ((command.fire || command.trigger) && cooldown <= 0 && rounds_of(weapon) > 0) fire(line, step);

    pitch = std::clamp(command.move.pitch, -steepest_pitch, steepest_pitch);
    movement.step(command.move, step, solid, fighter_movement);
}

void Fighter::handle_weapons(const Command& command, Step step) {
    Weapon wanted = command.draw && rounds_of(*command.draw) > 0 ? *command.draw : weapon;
    if (rounds_of(wanted) == 0) wanted = first_loaded().value_or(wanted);
    if (std::exchange(weapon, wanted) != wanted) cooldown = std::max(cooldown, drawing_time);
    if (!command.alternate || weapon != Weapon::blades || ammo_of(weapon) == 0) return;
    laser = !laser;
    if (!step.replaying()) click();
}

int Fighter::rounds_of(Weapon which) const {
    return which == Weapon::rifle ? combat.ammo(Guns::rifle) : ammo[static_cast<std::size_t>(which)];
}

std::optional<Weapon> Fighter::first_loaded() const {
    for (std::size_t slot = 0; slot < weapon_count; ++slot) {
        if (rounds_of(static_cast<Weapon>(slot)) > 0) return static_cast<Weapon>(slot);
    }
    return std::nullopt;
}

void Fighter::add_rounds(Weapon which, int count) {
    const int total = std::min(rounds_of(which) + count, traits_of(which).most_ammo);
    if (which == Weapon::rifle) return combat.set_ammo(Guns::rifle, total);
    ammo_of(which) = total;
}

void Fighter::update_dot() {
    if (has_authority() && !shines()) world().destroy(dot);
    if (has_authority() && shines() && !dot) dot = world().spawn<Dot>({}, {.owner_actor = handle()});
    if (dot) dot->position = spot;
}

void Fighter::fire(const AimLine& line, Step step) {
    // Its rate and its bullets are kept by `combat`, and are no part of the prediction.
    if (weapon == Weapon::rifle) return Rifle::fire(*this, line, step);
    // What is left of the last tick counts, so that the rate need not divide the ticks.
    cooldown += traits_of(weapon).interval;
    if (has_authority() && contender) ++contender->shots;
    const glm::vec3 direction = line.shot_direction(world(), handle());
    switch (weapon) {
        case Weapon::rockets: Rocket::fire(*this, line.muzzle(), direction); break;
        case Weapon::blades: Blade::throw_from(*this, line.muzzle(), direction, step); break;
        case Weapon::missile: launch_missile(line.muzzle(), direction); break;
        case Weapon::rifle: break;
    }
    if (--ammo_of(weapon) == 0 && weapon == Weapon::blades) lose_thrower();
}

void Fighter::launch_missile(glm::vec3 muzzle, glm::vec3 direction) {
    piloting = true;
    if (has_authority()) missile = Missile::launch(*this, muzzle, direction);
}

void Fighter::lose_thrower() {
    ammo_of(Weapon::blades) = 0;
    laser = false;
    update_dot();
}

HitShape Fighter::body() const {
    const auto [radius, height] = fighter_movement.capsule;
    return dead ? HitShape{} : HitShape::capsule({0, 0, radius}, {0, 0, height - radius}, radius);
}

void Fighter::cue(Cue::Kind kind) const {
    stage_of(*this).on_cue({kind, movement.position, handle()});
}

void Fighter::appear() {
    combat.use(Rifle::rules_of(world()));
    flesh.use(Rifle::rules_of(world()));
    health.on_change = [self = ref_to(*this)](const Attribute::Change& change) {
        if (self && change.delta < 0)
            stage_of(*self).on_cue(
                {Cue::Kind::hurt, self->movement.position, self, change.instigator, -change.delta});
    };
    cue(dead ? Cue::Kind::died : Cue::Kind::appeared);
}

void Fighter::fall(Role /*before*/) const {
    if (dead && !world().is_server() && has_authority()) cue(Cue::Kind::died);
}

void Fighter::leave() const {
    if (!world().is_server()) return;
    world().destroy(dot);
    world().destroy(missile);
}

}  // namespace throng::arena
