#include "arena/rules/battle/soldier.hpp"

#include "arena/rules/aim.hpp"
#include "arena/rules/battle/battle.hpp"
#include "arena/rules/battle/grenade.hpp"

namespace throng::arena {
namespace {

using namespace std::chrono_literals;

constexpr WeaponRules rifle_rules{.interval = 200ms, .range = rifle_range + 1};
constexpr WeaponRules grenade_rules{.interval = 1s,
                                    .range = 22,
                                    .ammo = 3,
                                    .targets = 64,
                                    .radius = Grenade::blast_radius,
                                    .later_stages = 1,
                                    .lasts = 4s};

std::shared_ptr<ShotRules<Guns>> make_battle_rules(World& world) {
    auto rules = std::make_shared<ShotRules<Guns>>();
    rules->weapons = {rifle_rules, grenade_rules};
    rules->collision = &battlefield().ground;
    rules->check = rules->check_locally = [&world](const ShotHit<Guns>& hit) {
        const Soldier* const shooter = world.get<Soldier>(hit.shot.shooter).get();
        const bool is_friend = shooter && shooter->side == world.get<Soldier>(hit.target)->side;
        return is_friend ? ShotVerdict::friendly : ShotVerdict::accepted;
    };
    if (!world.is_server()) cue_shots(*rules, world);
    rules->on_shot_fired = [&world, cue = rules->on_shot_fired](const Shot<Guns>& shot) {
        if (shot.weapon == Guns::grenade && shot.stage == 0) Grenade::launch(world, shot);
        if (world.is_server()) return world.context<Stage>().battle->count_shot();
        cue(shot);
    };
    rules->handle_hit = [&world](const ShotHit<Guns>& hit) {
        return world.context<Stage>().battle->wound(hit);
    };
    return rules;
}

}  // namespace

void Soldier::appear() {
    std::shared_ptr<ShotRules<Guns>>& rules = stage_of(*this).shot_rules;
    if (!rules) rules = make_battle_rules(world());
    combat.use(*rules);
    body.use(*rules);
}

void Soldier::act(const Orders& orders, Step step) {
    const Collision& ground = battlefield().ground;
    if (body.is_dead()) return movement.step({.yaw = movement.yaw}, step, ground, soldier_movement);
    if (has_authority()) {
        stage_of(*this).battle->work_scope(*this, orders, step);
    } else if (!step.replaying() && (orders.throws || (orders.fire && combat.can_fire(Guns::rifle)))) {
        // From where the player saw itself, which is before this tick's move.
        const AimLine line{movement.position, orders.move.yaw, orders.move.pitch, ground};
        if (orders.throws) throw_grenade(line.muzzle(), line.direction());
        if (orders.fire) shoot(line.muzzle(), line.target(world(), handle(), rifle_range));
    }
    movement.step(orders.move, step, ground, soldier_movement);
}

void Soldier::shoot(glm::vec3 muzzle, glm::vec3 point, Handle only) {
    if (!combat.can_fire(Guns::rifle) || point == muzzle) return;
    fire_rifle(combat, muzzle, rifle_range * glm::normalize(point - muzzle), battlefield().ground, only);
}

void Soldier::throw_grenade(glm::vec3 muzzle, glm::vec3 direction) {
    if (combat.can_fire(Guns::grenade))
        combat.fire(muzzle, muzzle + Grenade::velocity_for(direction), Guns::grenade);
}

HitShape Soldier::shape() const {
    const auto [radius, height] = soldier_movement.capsule;
    return body.is_dead() ? HitShape{} : HitShape::capsule({0, 0, radius}, {0, 0, height - radius}, radius);
}

}  // namespace throng::arena
