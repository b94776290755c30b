#include "arena/rules/rifle.hpp"

#include <throng/world/shown.hpp>

#include "rules/match.hpp"

namespace rifle_test {

using namespace throng;
using namespace throng::arena;
using namespace throng::arena::test;
using enum ShotCue::Kind;

constexpr int first_bullets = traits_of(Weapon::rifle).first_ammo;

/// Ann has drawn her rifle, and Bob's chest is under her crosshair.
struct Rifles : Match {
    Rifles() {
        ann.command.move.pitch = -0.05F;
        draw(ann, Weapon::rifle);
    }

    Fighter& anns_own() const { return *ann.copy_of(ann.fighter()); }
    std::uint64_t refused(ShotVerdict why) const { return hall.stage.shot_rules->refused[why]; }
    void hold_fire(int ticks) {
        ann.command.fire = true;
        rig.advance(ticks);
        ann.command.fire = false;
        rig.advance(45);
    }

    Player& ann = join("Ann", {0, 0, 0});
    Player& bob = join("Bob", {12, -0.7, 0});
};

TEST_F(Rifles, ShowAtOnceForTheShooterAndHurtOnce) {
    ann.command.trigger = true;
    rig.advance();
    EXPECT_EQ(ann.count(hit_claimed), 1);
    EXPECT_EQ(anns_own().rounds_of(Weapon::rifle), first_bullets - 1);
    EXPECT_EQ(bob.fighter()->health.value(), 100);
    rig.advance(45);
    for (const Player& player : players) {
        EXPECT_EQ(player.count(fired), 1);
        EXPECT_EQ(player.count(hit), 1);
    }
    EXPECT_EQ(ann.count(hit_confirmed), 1);
    EXPECT_EQ(bob.copy_of(bob.fighter())->health.value(), 100 - Rifle::damage);
    EXPECT_EQ(ann.contender->shots, 1);
    EXPECT_EQ(ann.contender->hits, 1);
    EXPECT_EQ(ann.corrections, 0);
}

TEST_F(Rifles, HitARunnerWhereTheShooterSawHim) {
    put(bob, {12, -8, 0});
    bob.command.move.right = -1;
    ASSERT_TRUE(
        rig.advance_until([&] { return shown<&Movement::position>(ann.copy_of(bob.fighter())).y > -0.9F; }));
    EXPECT_GT(bob.fighter()->movement.position.y, -0.3F);
    fire(ann);
    rig.advance(45);
    EXPECT_EQ(ann.count(hit_confirmed), 1);
}

TEST_F(Rifles, KillOnceAndNameTheWeapon) {
    hold_fire(70);
    EXPECT_EQ(ann.count(hit_confirmed), 3);
    EXPECT_EQ(ann.count(kill_confirmed), 1);
    EXPECT_EQ(ann.contender->frags, 1);
    EXPECT_EQ(bob.contender->deaths, 1);
    ASSERT_EQ(bob.notices_of(Notice::Kind::kill).size(), 1);
    EXPECT_EQ(bob.notices_of(Notice::Kind::kill)[0].weapon, Weapon::rifle);
}

TEST_F(Rifles, AnswerBothSidesOfALethalDuel) {
    bob.command.move = {.yaw = glm::pi<float>(), .pitch = -0.05F};
    draw(bob, Weapon::rifle);
    for (Player& player : players) {
        player.fighter()->health.change(-90);
        player.command.trigger = true;
    }
    rig.advance(45);
    EXPECT_EQ(referee.kills(), 1) << "the dead fire no shot";
    for (const Player& player : players) {
        EXPECT_EQ(player.count(hit_claimed), 1);
        EXPECT_EQ(player.count(kill_confirmed), player.contender->frags);
        EXPECT_EQ(player.count(hit_refused), player.contender->deaths);
    }
}

TEST_F(Rifles, SpareWhoeverIsBehindAWall) {
    put(ann, {-10, -20, 0});
    put(bob, {1, -20.7, 0});
    fire(ann);
    settle();
    EXPECT_EQ(bob.count(fired), 1);
    EXPECT_EQ(bob.fighter()->health.value(), 100);
}

TEST_F(Rifles, RunDryAndArePutAway) {
    ann.command.move.pitch = 0.5F;
    ann.fighter()->combat.set_ammo(Guns::rifle, 3);
    settle();
    hold_fire(40);
    EXPECT_EQ(bob.count(fired), 3);
    EXPECT_EQ(ann.fighter()->rounds_of(Weapon::rifle), 0);
    EXPECT_EQ(anns_own().weapon, Weapon::rockets);
    EXPECT_EQ(hall.stage.shot_rules->refused.total(), 0);
}

TEST_F(Rifles, FireNoBulletThatTheServerDoesNotCount) {
    ann.fighter()->combat.set_ammo(Guns::rifle, 0);
    ann.command.trigger = true;
    rig.advance(45);
    EXPECT_EQ(refused(ShotVerdict::no_ammo), 2) << "the shot and its hit";
    EXPECT_EQ(ann.count(hit_refused), 1);
    EXPECT_EQ(bob.fighter()->health.value(), 100);
}

TEST_F(Rifles, AreRefusedUnlessDrawn) {
    draw(ann, Weapon::blades);
    ann.stage.shot_rules->check_fire = nullptr;
    fire_rifle(anns_own().combat, {0, -0.7, 1.35}, {20, 0, 0}, ann.stage.map->ground);
    rig.advance(45);
    EXPECT_EQ(refused(ShotVerdict::forbidden), 2) << "the shot and its hit";
    EXPECT_EQ(bob.count(fired), 0);
    EXPECT_EQ(bob.fighter()->health.value(), 100);
    EXPECT_EQ(ann.fighter()->rounds_of(Weapon::rifle), first_bullets);
}

TEST_F(Rifles, AreFilledByPickupsUpToALimit) {
    for (int count = 0; count < 3; ++count) Pickup::place(world, {{0, 0, 0}, Goods::bullets});
    settle();
    EXPECT_EQ(anns_own().rounds_of(Weapon::rifle), traits_of(Weapon::rifle).most_ammo);
    const auto is_left = [](Ref<Pickup> it) { return it->goods == Goods::bullets && it->available; };
    EXPECT_EQ(std::ranges::count_if(all<Pickup>(world), is_left), 1);
}

TEST_F(Rifles, AreFiredByTheServerForItsBots) {
    Command command{.move = {.pitch = -0.05F}, .draw = Weapon::rifle};
    const Ref<Contender> bot = referee.add_bot("Cy", [&](const Fighter&, Step) { return command; });
    settle();
    bot->fighter->movement.teleport({2, 0, 0});
    command.fire = true;
    ASSERT_TRUE(rig.advance_until([&] { return bot->frags == 1; }));
    command.fire = false;
    settle();
    EXPECT_EQ(bot->shots, 4);
    EXPECT_EQ(ann.count(fired), 4);
    EXPECT_EQ(bob.contender->deaths, 1);
}

}  // namespace rifle_test
