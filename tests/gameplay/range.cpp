#include "gameplay/range.hpp"

namespace shooting {
namespace {

const HeightField& range_walls() {
    static const HeightField field{{.boxes = {{.centre = {10, 55, 0}, .size = {0.5F, 100, 20}}}}};
    return field;
}

void set_checks(Side& side) {
    const auto gunner = [&side](Handle actor) { return side.world->get<Gunner>(actor); };
    side.rules.check_locally = [&side, gunner](const Told& hit) {
        side.log.emplace_back("check_locally");
        const bool is_friend = gunner(hit.target)->team == gunner(hit.shot.shooter)->team;
        return is_friend ? ShotVerdict::friendly : ShotVerdict::accepted;
    };
    side.rules.check = [&side, gunner](const Told& hit) {
        side.log.emplace_back("check");
        return gunner(hit.target)->immune ? ShotVerdict::forbidden : ShotVerdict::accepted;
    };
    side.rules.handle_hit = [&side, gunner](const Told& hit) {
        side.log.emplace_back("handle_hit");
        int& health = gunner(hit.target)->health;
        const int damage = std::min(health, hit.shot.payload.power);
        health -= damage;
        return ShotResult<Game>{
            .damage = static_cast<float>(damage), .killed = health == 0, .custom = health};
    };
}

void set_callbacks(Side& side) {
    const auto with_verdict = [&side](const std::string& name) {
        return [&side, name](const Told& /*hit*/, ShotVerdict verdict) {
            side.log.push_back(name + ": " + to_string(verdict));
        };
    };
    side.rules.on_target_hit = with_verdict("target_hit");
    side.rules.on_local_hit = with_verdict("local_hit");
    side.rules.on_invalid_shot = with_verdict("invalid");
    side.rules.on_shot_acknowledged = [&side, note = with_verdict("acknowledged")](const Told& hit,
                                                                                   const auto& result) {
        note(hit, result.verdict);
        side.results.push_back(result);
    };
    side.rules.on_shot_fired = [&side](const Shot<Game>& shot) {
        side.log.emplace_back("fired");
        side.shots.push_back(shot);
    };
    side.rules.on_shot_fired_background = [&side](const Combat<Game>& shooter) {
        side.log.push_back("fired afar " + std::to_string(shooter.last_weapon()));
        side.rough_ends.push_back(shooter.rough_end());
    };
    side.rules.on_hit_received = [&side](const Told& hit) {
        side.log.emplace_back("hit");
        side.hits.push_back(hit);
    };
    side.rules.on_hit_received_background = [&side](Handle /*target*/) { side.log.emplace_back("hit afar"); };
}

void equip(Side& side, World& world, Judge judge) {
    side.world = &world;
    world.set_context(side);
    side.rules.judge = judge;
    side.rules.collision = &range_walls();
    side.rules.weapons = {{.interval = 200ms, .range = 100},
                          {.interval = 500ms, .range = 100, .ammo = shells, .targets = 2},
                          {.interval = 1s, .ammo = 1, .targets = 8, .radius = 3, .later_stages = 1}};
    set_checks(side);
    set_callbacks(side);
}

}  // namespace

Range::Range()
    : rig(Schema::of<Gunner, Crate>(), {.server = {.tiers = {.foreground_size = 2, .midground_size = 2}},
                                        .conditions = {.delay = 75ms, .jitter = 5ms, .loss = 0.05}}) {
    equip(server, world, GetParam());
    shooter = add_gunner({}, &shooters);
    target = add_gunner({20, 0, 0}, &targets);
    shooter->team = 1;
    settle();
}

Side& Range::add_player() {
    Side& side = sides.emplace_back();
    side.client = &rig.add_client();
    equip(side, side.client->world(), GetParam());
    EXPECT_TRUE(rig.advance_until([&] { return side.client->connected(); }));
    return side;
}

Side& Range::add_observer(Tier of_shooter, Tier of_target) {
    // Bystanders fill the nearer tiers, and leave one place in each that is asked for.
    Side& side = add_player();
    const glm::vec3 camera{0, -50 * static_cast<float>(sides.size()), 0};
    rig.server().set_camera(side.client->player(), to_point(camera));
    for (const Tier tier : {Tier::foreground, Tier::midground}) {
        const float distance = tier == Tier::foreground ? 1 : 4;
        const int taken = (of_shooter == tier ? 1 : 0) + (of_target == tier ? 1 : 0);
        for (int i = taken; i < 2; ++i) add_gunner(camera + glm::vec3{distance, 0, 0});
        for (const auto& [actor, wanted] : {std::pair{shooter, of_shooter}, {target, of_target}}) {
            if (wanted == tier)
                rig.server().set_bias(actor, distance / glm::distance(camera, actor->position),
                                      side.client->player());
        }
    }
    settle();
    EXPECT_EQ(side.world->tier(shooter), of_shooter);
    EXPECT_EQ(side.world->tier(target), of_target);
    return side;
}

Ref<Gunner> Range::add_gunner(glm::vec3 place, const Side* owner) {
    Gunner gunner;
    gunner.position = place;
    return world.spawn(gunner, {.owner = owner ? owner->client->player() : PlayerId{}});
}

ShotVerdict Range::shoot(int power) {
    const Combat<Game>::Fired shot = gun().fire(muzzle, chest, pistol, {power, "ace"});
    return shot ? gun().apply_shot(*shot, target, chest) : shot.error();
}

void Range::cheat() {
    for (WeaponRules& weapon : shooters.rules.weapons)
        weapon = {
            .interval = {}, .range = 1000, .targets = 99, .later_stages = weapon.later_stages, .lasts = 1h};
    shooters.rules.check_locally = nullptr;
}

std::vector<ShotVerdict> Range::verdicts() const {
    std::vector<ShotVerdict> all;
    for (const ShotResult<Game>& result : shooters.results) all.push_back(result.verdict);
    return all;
}

}  // namespace shooting
