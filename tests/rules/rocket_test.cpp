#include "rules/match.hpp"

namespace rocket_test {

using namespace throng;
using namespace throng::arena;
using namespace throng::arena::test;

struct Rockets : Match {
    Player& ann = join("Ann", {0, 0, 0});
    Player& bob = join("Bob", {0, 12, 0});
};

TEST_F(Rockets, AppearAtOnceForTheShooterAndOnceForEverybody) {
    ann.command.trigger = true;
    rig.advance();
    EXPECT_EQ(all<Rocket>(ann.world()).size(), 1);
    EXPECT_TRUE(all<Rocket>(world).empty());
    settle();
    for (const Player& player : players) EXPECT_EQ(all<Rocket>(player.world()).size(), 1);
    rig.advance(60);
    for (const Player& player : players) {
        EXPECT_EQ(player.count(Cue::Kind::rocket_fired), 1);
        EXPECT_EQ(player.count(Cue::Kind::explosion), 1);
        EXPECT_TRUE(all<Rocket>(player.world()).empty());
    }
    EXPECT_EQ(ann.copy_of(ann.fighter())->ammo_of(Weapon::rockets), 7);
    EXPECT_EQ(ann.corrections, 0);
}

TEST_F(Rockets, FlyFromTheFighterToWhatTheCrosshairIsOn) {
    fire(ann);
    const Ref<Rocket> rocket = all<Rocket>(world).at(0);
    EXPECT_NEAR(rocket->position.y, -0.3, 0.05);
    EXPECT_NEAR(rocket->position.z, 1.35, 0.05);
    ASSERT_TRUE(rig.advance_until([&] { return bob.count(Cue::Kind::explosion) == 1; }));
    EXPECT_LT(glm::distance(bob.cues.back().place, {30, -0.7, 1.75}), 0.3);
}

TEST_F(Rockets, ComeAtAnIntervalWhileFireIsHeld) {
    ann.command.fire = true;
    rig.advance(3 * 24 + 5);
    ann.command.fire = false;
    rig.advance(90);
    EXPECT_EQ(ann.contender->shots, 4);
    EXPECT_EQ(ann.count(Cue::Kind::rocket_fired), 4);
    EXPECT_EQ(bob.count(Cue::Kind::rocket_fired), 4);
}

TEST_F(Rockets, HurtAndPushWhomTheyHitAndSayWhoDidIt) {
    put(bob, {12, -0.7, 0});
    ann.command.move.pitch = -0.05F;
    fire(ann);
    rig.advance(45);
    EXPECT_EQ(bob.copy_of(bob.fighter())->health.value(), 15);
    EXPECT_GT(bob.fighter()->movement.position.x, 13);
    EXPECT_EQ(ann.copy_of(ann.contender)->hits, 1);
    const auto hurt = std::ranges::find(bob.cues, Cue::Kind::hurt, &Cue::kind);
    ASSERT_NE(hurt, bob.cues.end());
    EXPECT_EQ(hurt->instigator, ann.fighter().handle());
    EXPECT_EQ(hurt->amount, 85);
}

TEST_F(Rockets, SpareWhoeverIsBehindAWall) {
    put(ann, {-10, -20, 0});
    put(bob, {1, -20.7, 0});
    fire(ann);
    rig.advance(45);
    EXPECT_EQ(bob.count(Cue::Kind::explosion), 1);
    EXPECT_EQ(bob.fighter()->health.value(), 100);
}

TEST_F(Rockets, LiftTheirShooterWithoutACorrection) {
    ann.command.move.pitch = -1.5F;
    ann.command.trigger = true;
    rig.advance(3);
    EXPECT_GT(ann.copy_of(ann.fighter())->movement.velocity.z, 3);
    EXPECT_EQ(ann.fighter()->movement.velocity.z, 0);
    float highest = 0;
    for (int i = 0; i < 90; ++i) {
        rig.advance();
        highest = std::max(highest, ann.fighter()->movement.position.z);
    }
    EXPECT_GT(highest, 2);
    EXPECT_EQ(ann.corrections, 0);
    EXPECT_THAT(ann.fighter()->health.value(), testing::AllOf(testing::Ge(57), testing::Lt(70)));
}

TEST_F(Rockets, GiveWayToTheNextWeaponWhenTheyRunOut) {
    ann.fighter()->ammo_of(Weapon::rockets) = 1;
    fire(ann);
    draw(ann, Weapon::rockets);
    EXPECT_EQ(bob.copy_of(ann.fighter())->weapon, Weapon::blades);
}

struct Missiles : Rockets {
    Ref<Missile> launch() {
        draw(ann, Weapon::missile);
        fire(ann);
        rig.advance(10);
        return ann.fighter()->missile;
    }
};

TEST_F(Missiles, AreSteeredAsAnAutonomousProxyWhileTheFighterStands) {
    const Ref<Missile> missile = launch();
    const Ref<Missile> copy = ann.copy_of(missile);
    EXPECT_EQ(copy->role(), Role::autonomous_proxy);
    EXPECT_EQ(bob.copy_of(missile)->role(), Role::simulated_proxy);
    ann.command.move = {.forward = 1, .yaw = -1};
    rig.advance(2);
    EXPECT_LT(copy->heading.y, missile->heading.y - 0.1);
    settle();
    EXPECT_NEAR(missile->heading.y, std::sin(-1), 0.1);
    EXPECT_NEAR(ann.fighter()->movement.position.x, 0, 0.01);
}

TEST_F(Missiles, BurstOnTheTriggerAndGiveTheFighterBack) {
    const Ref<Missile> missile = launch();
    ann.command = {.move = {.forward = 1}, .trigger = true};
    settle();
    EXPECT_FALSE(missile);
    EXPECT_EQ(ann.count(Cue::Kind::explosion), 1);
    EXPECT_EQ(bob.count(Cue::Kind::explosion), 1);
    EXPECT_GT(ann.fighter()->movement.position.x, 1);
    EXPECT_EQ(ann.contender->shots, 1);
}

TEST_F(Missiles, BurstAtAWallOrWhenTheFuelEnds) {
    const Ref<Missile> first = launch();
    rig.advance(60);
    EXPECT_FALSE(first);
    ann.fighter()->ammo_of(Weapon::missile) = 1;
    ann.command.move.pitch = 1.4F;
    settle();
    const Ref<Missile> second = launch();
    rig.advance(Missile::fuel_ticks - 20);
    EXPECT_TRUE(second);
    rig.advance(30);
    EXPECT_EQ(bob.count(Cue::Kind::explosion), 2);
    EXPECT_FALSE(ann.copy_of(ann.fighter())->piloting);
}

TEST_F(Missiles, GoWithTheirPilot) {
    launch();
    referee.hurt(*ann.fighter(), 100, {bob.contender});
    settle();
    for (const Player& player : players) EXPECT_TRUE(all<Missile>(player.world()).empty());
}

}  // namespace rocket_test
