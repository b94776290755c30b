// The soldiers that the server steers. They move and shoot through the same components as the players.

#include <throng/gameplay/sight.hpp>

#include "arena/rules/battle/battle.hpp"

namespace throng::arena {
namespace {

constexpr float npc_setback = 40;
constexpr float npc_roaming_radius = 80;
constexpr glm::vec3 to_muzzle{0, 0, 1.35F};
constexpr int enemies_considered = 4;

}  // namespace

void Battle::enlist_npcs() {
    npcs_.reserve(options_.npcs);
    for (int i = 0; i < options_.npcs; ++i) {
        // Neighbours in the world's memory fight at one post.
        const auto post = static_cast<int>(std::int64_t{i} * posts_in_use_ / options_.npcs);
        Soldier& soldier = *enlist(i % 2 == 0 ? Side::west : Side::east, post);
        Npc& npc = npcs_.emplace_back(
            Npc{&soldier, Drill{static_cast<std::uint32_t>(random_()), npc_setback, npc_roaming_radius}});
        soldier.movement.position = battlefield().surface_at(npc.drill.any_place(soldier));
    }
}

void Battle::step_npcs(Step step) {
    // All shots come first, since they are judged against the places of the last tick.
    for (Npc& npc : npcs_) {
        if (npc.drill.is_time_to_fire() && !npc.soldier->body.is_dead()) fire(npc);
    }
    const Collision& ground = battlefield().ground;
    for (Npc& npc : npcs_) {
        Soldier& soldier = *npc.soldier;
        if (soldier.health > 0)
            soldier.movement.step(npc.drill.march(soldier), step, ground, soldier_movement);
    }
}

void Battle::fire(Npc& npc) {
    const glm::vec3 muzzle = npc.soldier->movement.position + to_muzzle;
    if (!npc.target || npc.target->body.is_dead()) npc.target = choose_target(npc, muzzle);
    if (!npc.target) return;
    const glm::vec3 feet = npc.target->movement.position;
    const glm::vec3 point = npc.drill.aim_at(muzzle, feet);
    const bool throws = npc.drill.feels_like_throwing() && point != muzzle;
    npc.drill.watch(feet);
    if (options_.hold_fire) return;
    if (throws) return npc.soldier->throw_grenade(muzzle, glm::normalize(point - muzzle));
    npc.soldier->shoot(muzzle, point, npc.target);
}

/// The first of a few that it can see.
Ref<Soldier> Battle::choose_target(Npc& npc, glm::vec3 muzzle) {
    const Squad& enemies = squad_of(enemy_of(npc.soldier->side), npc.soldier->post);
    Ref<Soldier> living;
    for (int i = 0; i < enemies_considered && !enemies.empty(); ++i) {
        const Ref<Soldier> enemy = enemies[npc.drill.any_below(enemies.size())];
        if (enemy->body.is_dead()) continue;
        living = enemy;
        if (is_line_free(muzzle, enemy->movement.position + to_muzzle, battlefield().ground)) break;
    }
    return living;
}

}  // namespace throng::arena
