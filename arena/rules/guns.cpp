#include "arena/rules/guns.hpp"

#include <glm/geometric.hpp>

#include "arena/rules/stage.hpp"

namespace throng::arena {

void cue_shots(ShotRules<Guns>& rules, World& world) {
    using enum ShotCue::Kind;
    const auto cue = [&world](const ShotCue& what) { world.context<Stage>().on_shot_cue(what); };
    const auto place_of = [&world](Handle actor) { return to_vec3(world.location(actor).value_or(Point{})); };
    rules.on_shot_fired = [cue](const Shot<Guns>& shot) {
        const ShotCue::Kind of_grenade = shot.stage == 0 ? thrown : exploded;
        cue({shot.weapon == Guns::rifle ? fired : of_grenade, shot.shooter, shot.origin, shot.end});
    };
    rules.on_shot_fired_background = [cue, place_of, eye = rules.eye_height](const Combat<Guns>& shooter) {
        if (shooter.last_weapon() != Guns::rifle) return;
        cue({fired_afar, shooter.handle(), place_of(shooter.handle()) + glm::vec3{0, 0, eye},
             shooter.rough_end()});
    };
    rules.on_hit_received = [cue](const ShotHit<Guns>& got) {
        cue({hit, got.target, got.shot.origin, got.point});
    };
    rules.on_hit_received_background = [cue, place_of](Handle target) {
        cue({hit_afar, target, place_of(target), place_of(target)});
    };
    rules.on_target_hit = [cue](const ShotHit<Guns>& claim, ShotVerdict verdict) {
        if (verdict == ShotVerdict::accepted)
            cue({hit_claimed, claim.target, claim.shot.origin, claim.point});
    };
    rules.on_shot_acknowledged = [cue](const ShotHit<Guns>& claim, const ShotResult<Guns>& result) {
        const ShotCue::Kind if_valid = result.killed ? kill_confirmed : hit_confirmed;
        cue({result.verdict == ShotVerdict::accepted ? if_valid : hit_refused, claim.target,
             claim.shot.origin, claim.point});
    };
}

void fire_rifle(Combat<Guns>& combat, glm::vec3 muzzle, glm::vec3 way, const Collision& solid, Handle only) {
    const std::optional<Contact> cover = solid.cast(muzzle, way);
    const glm::vec3 end = cover ? cover->point : muzzle + way;
    const std::optional<Hit> hit = combat.world().trace(
        {.from = to_point(muzzle), .to = to_point(end), .ignore = combat.handle(), .only = only});
    const Combat<Guns>::Fired shot =
        hit ? combat.fire(muzzle, *hit, Guns::rifle) : combat.fire(muzzle, end, Guns::rifle);
    if (shot && hit) combat.apply_shot(*shot, *hit);
}

}  // namespace throng::arena
