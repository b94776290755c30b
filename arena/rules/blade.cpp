#include "arena/rules/blade.hpp"

#include "arena/rules/deathmatch.hpp"

namespace throng::arena {

void Blade::throw_from(Fighter& fighter, glm::vec3 muzzle, glm::vec3 direction, Step step) {
    Blade blade;
    blade.flight.launch(muzzle, speed * direction, step);
    blade.thrower = ref_to(fighter);
    blade.credit = fighter.contender;
    if (fighter.shines()) blade.dot = fighter.dot;
    fighter.world().spawn(blade, {.temporary = !fighter.shines(), .predicted = true});
}

void Blade::step(Step step) {
    flight.run(step, thrower, target(), std::bind_front(&Blade::fly, this));
    if (is_followed()) replicate(step);
}

bool Blade::is_followed() const {
    return world().is_server() && remote_role() != Role::none && dot.handle();
}

std::optional<glm::vec3> Blade::target() const {
    if (!dot) return std::nullopt;
    // Its thrower's client is ahead of the dot that the server sends.
    return thrower && world().is_predicted(handle()) ? thrower->spot : dot->position;
}

bool Blade::fly(Projectile& projectile, Step step, std::optional<glm::vec3> target) {
    const Stage& stage = stage_of(*this);
    // While the server still replicates it, only the server ends it.
    const ProjectileOptions options{
        .radius = 0.25F, .bounce = 1, .hits_actors = has_authority() && !step.replaying()};
    const std::optional<Impact> impact =
        projectile.fly(world(), stage.map->solid(step), step.seconds, options, target);
    if (!impact || step.replaying()) return true;
    stage.on_cue(
        {impact->bounced ? Cue::Kind::blade_bounced : Cue::Kind::blade_hit, impact->point, impact->actor});
    if (impact->bounced) return true;
    if (is_followed()) call<&Blade::strike>(*this, impact->point, impact->actor);
    if (const auto victim = world().get<Fighter>(impact->actor); victim && stage.referee)
        stage.referee->hurt(*victim, damage, {credit, thrower, Weapon::blades});
    world().destroy(handle());
    return false;
}

void Blade::replicate(Step step) {
    const Guidance way = stage_of(*this).referee->bout().guidance;
    if (!dot || way == Guidance::stream || (way == Guidance::hybrid && step.tick % fix_period == 0))
        flight.publish();
    // From here on it is a plain blade, which each side has to itself.
    if (!dot) world().tear_off(handle());
}

void Blade::strike(glm::vec3 place, Handle victim) const {
    stage_of(*this).on_cue({Cue::Kind::blade_hit, place, victim});
}

void Blade::appear() const {
    stage_of(*this).on_cue({Cue::Kind::blade_thrown, flight.shown_position(), thrower});
}

}  // namespace throng::arena
