#include "arena/rules/rifle.hpp"

#include "arena/rules/aim.hpp"
#include "arena/rules/deathmatch.hpp"

namespace throng::arena {
namespace {

ShotVerdict check_drawn(World& world, const Shot<Guns>& shot) {
    const Ref<Fighter> shooter = world.get<Fighter>(shot.shooter);
    const bool is_drawn = shooter && shooter->weapon == Weapon::rifle && !shooter->piloting;
    return is_drawn ? ShotVerdict::accepted : ShotVerdict::forbidden;
}

ShotResult<Guns> take_bullet(World& world, const ShotHit<Guns>& hit) {
    const Ref<Fighter> shooter = world.get<Fighter>(hit.shot.shooter);
    const Ref<Fighter> victim = world.get<Fighter>(hit.target);
    const float damage = std::min(Rifle::damage, victim->health.value());
    world.context<Stage>().referee->hurt(
        *victim, damage, {shooter ? shooter->contender : nullptr, hit.shot.shooter, Weapon::rifle});
    // A death destroys the fighter.
    return {.damage = damage, .killed = !victim || victim->dead};
}

std::shared_ptr<ShotRules<Guns>> make_rifle_rules(World& world) {
    constexpr WeaponTraits traits = traits_of(Weapon::rifle);
    auto rules = std::make_shared<ShotRules<Guns>>();
    rules->weapons = {
        {.interval = Duration{std::chrono::seconds{traits.interval}} / (quarters_a_tick * ticks_per_second),
         .range = Rifle::range + 1,
         .ammo = std::uint16_t{traits.first_ammo}}};
    rules->check_fire = [&world](const Shot<Guns>& shot) { return check_drawn(world, shot); };
    rules->check = rules->check_locally = [&world](const ShotHit<Guns>& /*hit*/) {
        const Ref<Bout> bout = find_bout(world);
        return bout && bout->playing ? ShotVerdict::accepted : ShotVerdict::forbidden;
    };
    if (!world.is_server()) {
        cue_shots(*rules, world);
        return rules;
    }
    // Only the judge needs it, and a client may hold fighters before it has the level.
    rules->collision = &world.context<Stage>().map->ground;
    rules->handle_hit = [&world](const ShotHit<Guns>& hit) { return take_bullet(world, hit); };
    rules->on_shot_fired = [&world](const Shot<Guns>& shot) {
        const Ref<Fighter> shooter = world.get<Fighter>(shot.shooter);
        if (shooter && shooter->contender) ++shooter->contender->shots;
    };
    return rules;
}

}  // namespace

ShotRules<Guns>& Rifle::rules_of(World& world) {
    std::shared_ptr<ShotRules<Guns>>& rules = world.context<Stage>().shot_rules;
    if (!rules) rules = make_rifle_rules(world);
    return *rules;
}

void Rifle::fire(Fighter& fighter, const AimLine& line, Step step) {
    World& world = fighter.world();
    const bool is_shooters_side = world.is_server() ? !world.owner(fighter.handle()) : !step.replaying();
    if (!is_shooters_side || !fighter.combat.can_fire(Guns::rifle)) return;
    fire_rifle(fighter.combat, line.muzzle(), range * line.shot_direction(world, fighter.handle()),
               stage_of(fighter).map->solid(step));
}

}  // namespace throng::arena
