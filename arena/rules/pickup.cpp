#include "arena/rules/pickup.hpp"

#include <throng/gameplay/projectile.hpp>

namespace throng::arena {
namespace {

constexpr float pickup_reach = 1.2F;
constexpr Duration dropped_life = std::chrono::seconds{20};

/// The goods are not health.
Weapon weapon_for(Goods goods) {
    return static_cast<Weapon>(static_cast<int>(goods) - 1);
}

}  // namespace

Ref<Pickup> Pickup::place(World& world, const Map::Supply& supply) {
    Pickup pickup;
    pickup.position = supply.place;
    pickup.goods = supply.goods;
    return world.spawn(pickup);
}

Ref<Pickup> Pickup::drop(World& world, glm::vec3 from, glm::vec3 toss, Goods goods) {
    const Ref<Pickup> pickup = place(world, {from, goods});
    pickup->velocity = toss;
    pickup->dropped = true;
    world.set_remote_role(pickup, Role::simulated_proxy);
    world.set_life_span(pickup, dropped_life);
    return pickup;
}

void Pickup::fall(Step step) {
    if (has_authority() && remote_role() != Role::simulated_proxy) return;
    Projectile flight{position, velocity};
    // The lifts pass through it, since at rest it could not ride them.
    const auto impact =
        flight.fly(world(), stage_of(*this).map->ground, step.seconds,
                   {.gravity = fighter_movement.gravity, .bounce = 0.3F, .hits_actors = false});
    position = flight.position;
    velocity = impact ? 0.7F * flight.velocity : flight.velocity;
    if (!has_authority()) return;
    if (position.z < stage_of(*this).map->abyss) return world().destroy(handle());
    if (!impact || impact->normal.z < 0.7F || glm::length(velocity) > 1) return;
    velocity = {};
    world().set_remote_role(handle(), Role::dumb_proxy);
}

bool Pickup::is_wanted_by(const Fighter& fighter) const {
    if (!available || fighter.dead) return false;
    if (goods == Goods::health) return fighter.health.value() < fighter.health.maximum();
    return fighter.rounds_of(weapon_for(goods)) < traits_of(weapon_for(goods)).most_ammo;
}

void Pickup::offer(Step /*step*/) {
    world().each<Fighter>([this](Fighter& fighter) {
        const glm::vec3 apart = position - fighter.movement.position;
        const bool touches = glm::length(glm::vec2{apart}) < pickup_reach && apart.z > -pickup_reach &&
                             apart.z < fighter_movement.capsule.height;
        if (touches && is_wanted_by(fighter)) give_to(fighter);
    });
}

void Pickup::give_to(Fighter& fighter) {
    if (goods == Goods::health) {
        fighter.health.change(health, handle());
    } else {
        fighter.add_rounds(weapon_for(goods), traits_of(weapon_for(goods)).ammo_in_a_pickup);
    }
    available = false;
    call<&Pickup::take>(*this);
    if (dropped) return world().destroy(handle());
    world().set_timer(handle(), return_time, [self = ref_to(*this)] { self->available = true; });
}

void Pickup::take() const {
    stage_of(*this).on_cue({Cue::Kind::picked_up, position});
}

}  // namespace throng::arena
