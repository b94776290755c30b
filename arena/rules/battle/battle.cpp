#include "arena/rules/battle/battle.hpp"

#include <algorithm>

#include "arena/rules/aim.hpp"
#include "arena/rules/battle/grenade.hpp"

namespace throng::arena {
namespace {

/// A smaller battle is fought over fewer posts, so that it is no less lively.
constexpr int npcs_at_a_post = 1000;
constexpr int rifle_damage = 20;
constexpr float blast_damage = 150;
constexpr int grenades_a_life = 3;
constexpr Tick revival_ticks = 3 * ticks_per_second;
constexpr Tick healing_ticks = 3 * ticks_per_second;
constexpr float players_setback = 45;
constexpr float npcs_setback = 105;
constexpr Tick scope_ticks = 5;
/// A far target is known only to a metre, and seldom right under the crosshair.
constexpr float scope_radius = 1.5F;

}  // namespace

Battle::Battle(Server& server, Stage& stage, const BattleOptions& options)
    : server_(server),
      world_(server.world()),
      options_(options),
      front_(world_.spawn<Front>()),
      posts_in_use_(std::clamp(options.npcs / npcs_at_a_post, 1, post_count)),
      random_(options.seed) {
    stage.battle = this;
    world_.set_context(stage);
    enlist_npcs();
}

Ref<Soldier> Battle::enlist(Side side, int post) {
    Soldier recruit;
    recruit.side = side;
    recruit.post = post;
    return squad_of(side, post).emplace_back(world_.spawn(std::move(recruit)));
}

/// To the smallest squad.
void Battle::join(PlayerId player) {
    std::pair best{Side::west, 0};
    for (int post = 0; post < posts_in_use_; ++post) {
        for (const Side side : {Side::west, Side::east}) {
            if (squad_of(side, post).size() < squad_of(best.first, best.second).size()) best = {side, post};
        }
    }
    const Ref<Soldier> soldier = enlist(best.first, best.second);
    place_at_rear(*soldier, players_setback);
    world_.possess(soldier, player);
}

void Battle::leave(PlayerId player) {
    const Ref<Soldier> soldier = world_.get<Soldier>(world_.possessed_by(player));
    promoted_.erase(player);
    if (!soldier) return;
    std::erase(squad_of(soldier->side, soldier->post), soldier);
    world_.destroy(soldier);
}

void Battle::place_at_rear(Soldier& soldier, float setback) {
    std::uniform_real_distribution spread{-0.5F, 0.5F};
    const glm::vec2 offset{homeward(soldier.side) + spread(random_) / 4, spread(random_)};
    soldier.movement.teleport(
        battlefield().surface_at(glm::vec2{battlefield().posts[soldier.post]} + setback * offset));
    soldier.movement.yaw = std::atan2(-offset.y, -offset.x);
}

void Battle::step(Step step) {
    revive_and_heal(step.tick);
    step_npcs(step);
    if (step.tick % ticks_per_second == 0) take_posts();
    tally_.soldiers += world_.count<Soldier>();
    tally_.living += world_.count<Soldier>() - std::min(fallen_.size(), world_.count<Soldier>());
}

void Battle::revive_and_heal(Tick now) {
    for (; !fallen_.empty() && fallen_.front().tick <= now; fallen_.pop_front()) {
        Soldier* const soldier = fallen_.front().soldier.get();
        if (!soldier) continue;
        soldier->health = soldier_health;
        soldier->body.revive();
        soldier->combat.set_ammo(Guns::grenade, grenades_a_life);
        place_at_rear(*soldier, world_.owner(soldier->handle()) ? players_setback : npcs_setback);
    }
    for (; !wounded_.empty() && wounded_.front().tick <= now; wounded_.pop_front()) {
        const Ref<Soldier> soldier = wounded_.front().soldier;
        const auto last = heals_at_.find(soldier);
        if (last == heals_at_.end() || last->second > now) continue;
        heals_at_.erase(last);
        if (soldier && !soldier->body.is_dead()) soldier->health = soldier_health;
    }
}

ShotResult<Guns> Battle::wound(const ShotHit<Guns>& hit) {
    const Ref<Soldier> victim = world_.get<Soldier>(hit.target);
    const float distance = glm::distance(hit.shot.end, victim->movement.position + glm::vec3{0, 0, 1});
    const auto of_blast = static_cast<int>(blast_damage * (1 - distance / Grenade::blast_radius));
    const int damage =
        std::min(victim->health, hit.shot.weapon == Guns::rifle ? rifle_damage : std::max(of_blast, 1));
    victim->health -= damage;
    ++tally_.hits;
    if (victim->health > 0) {
        wounded_.push_back({victim, heals_at_[victim] = world_.tick() + healing_ticks});
        return {.damage = static_cast<float>(damage)};
    }
    ++tally_.kills;
    ++victim->deaths;
    if (const Ref<Soldier> killer = world_.get<Soldier>(hit.shot.shooter)) ++killer->kills;
    fallen_.push_back({victim, victim->revives_at = world_.tick() + revival_ticks});
    return {.damage = static_cast<float>(damage), .killed = true};
}

void Battle::take_posts() {
    Front::Presence presence{};
    world_.each<Soldier>([&, &posts = battlefield().posts](const Soldier& soldier) {
        for (int post = 0; post < post_count; ++post) {
            const glm::vec2 way{soldier.movement.position - posts[post]};
            if (glm::dot(way, way) <= capture_radius * capture_radius && !soldier.body.is_dead())
                ++presence[post][static_cast<std::size_t>(soldier.side)];
        }
    });
    front_->advance(presence);
}

void Battle::work_scope(const Soldier& soldier, const Orders& orders, Step step) {
    if (step.tick % scope_ticks != 0) return;
    const PlayerId player = world_.owner(soldier.handle());
    if (!orders.scope) return promote(player, {});
    const AimLine line{soldier.movement.position, orders.move.yaw, orders.move.pitch, battlefield().ground};
    const glm::vec3 end = line.target(world_, soldier.handle(), rifle_range);
    Ray ray{.from = to_point(line.muzzle()), .to = to_point(end), .radius = 0.1F, .ignore = soldier.handle()};
    std::optional<Hit> seen = world_.trace(ray);
    if (!seen) {
        // Those who stand near by are in the foreground anyway, and a wide ray would always meet one.
        ray.from = to_point(glm::mix(line.muzzle(), end, 0.25F));
        ray.radius = scope_radius;
        seen = world_.trace(ray);
    }
    if (seen) promote(player, seen->actor);
}

void Battle::promote(PlayerId player, Handle target) {
    const auto former = promoted_.find(player);
    if (former != promoted_.end()) {
        if (former->second == target) return;
        server_.set_bias(former->second, 1, player);
        promoted_.erase(former);
    }
    if (!target) return;
    server_.set_bias(target, pinned, player);
    promoted_.emplace(player, target);
}

}  // namespace throng::arena
