// Bad shots, and good ones whose actors change while they are on their way.

#include <set>

#include "gameplay/range.hpp"

namespace shooting::refusal {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using enum ShotVerdict;

class ShotRefusal : public Range {
protected:
    void expect_harmless(ShotVerdict why, const Side& refuser) {
        settle();
        EXPECT_THAT(verdicts(), ElementsAre(why));
        EXPECT_THAT(refuser.log, Contains(std::string{"invalid: "} + to_string(why)));
        EXPECT_GE(refuser.rules.refused[why], 1U);
        EXPECT_THAT(targets.hits, IsEmpty());
        EXPECT_TRUE(!target || target->health == 100);
    }
    void shoot_between(glm::vec3 from, glm::vec3 to) {
        ASSERT_EQ(gun().apply_shot(gun().fire(from, to).value(), target, to), accepted);
    }
    void move_target(glm::vec3 place) {
        target->position = place;
        world.mark_teleport(target);
        settle();
    }
};
INSTANTIATE_TEST_SUITE_P(Judges, ShotRefusal, testing::Values(Judge::server, Judge::target), judge_name);

TEST_P(ShotRefusal, TooFast) {
    gun().fire(muzzle, chest);
    EXPECT_EQ(shoot(), too_fast);
    cheat();
    rig.advance(60);
    gun().fire(muzzle, chest);
    EXPECT_EQ(shoot(), accepted);
    expect_harmless(too_fast, server);
}

TEST_P(ShotRefusal, ACheaterGetsNoMoreThanTheRate) {
    cheat();
    for (int tick = 0; tick < 300; ++tick, rig.advance()) gun().fire(muzzle, chest);
    settle();
    EXPECT_NEAR(static_cast<double>(server.shots.size()), 50, 2);
}

TEST_P(ShotRefusal, TooFar) {
    move_target({120, 0, 0});
    EXPECT_EQ(gun().fire(muzzle, {119.6F, 0, 1.4F}).error(), too_far);
    cheat();
    shoot_between(muzzle, {119.6F, 0, 1.4F});
    expect_harmless(too_far, server);
}

TEST_P(ShotRefusal, FromWhereTheShooterIsNot) {
    shoot_between({15, 0, 1.4F}, chest);
    expect_harmless(too_far, server);
}

TEST_P(ShotRefusal, ThroughAWall) {
    move_target({20, 20, 0});
    shoot_between(muzzle, {19.72F, 19.72F, 1.4F});
    expect_harmless(blocked, judge());
}

TEST_P(ShotRefusal, FromTheFarSideOfAWall) {
    shooter->position = {9, 20, 0};
    move_target({20, 20, 0});
    shoot_between({11, 20, 1.4F}, {19.6F, 20, 1.4F});
    expect_harmless(blocked, server);
}

TEST_P(ShotRefusal, AtATargetThatItsFireWentNowhereNear) {
    EXPECT_EQ(gun().apply_shot(gun().fire(muzzle, {20, -3, 1.4F}).value(), target, chest), accepted);
    expect_harmless(missed, judge());
}

TEST_P(ShotRefusal, FromTheDead) {
    shooter->body.kill();
    EXPECT_EQ(shoot(), accepted);
    expect_harmless(shooter_dead, server);
    EXPECT_EQ(shoot(), shooter_dead);
}

TEST_P(ShotRefusal, WithoutAmmunition) {
    shooter->combat.set_ammo(shotgun, 0);
    gun().apply_shot(gun().fire(muzzle, chest, shotgun).value(), target, chest);
    expect_harmless(no_ammo, server);
}

TEST_P(ShotRefusal, ByTheGamesChecks) {
    target->immune = true;
    settle();
    shoot();
    expect_harmless(forbidden, judge());
    server.rules.check_fire = [](const Shot<Game>& /*shot*/) { return friendly; };
    shooters.results.clear();
    shoot();
    expect_harmless(friendly, server);
}

TEST_P(ShotRefusal, WithoutAFireThatTheServerRemembers) {
    EXPECT_EQ(gun().apply_shot({.shooter = shooter, .number = 9}, target, chest), no_such_shot);
    cheat();
    const Shot<Game> shot = gun().fire(muzzle, chest).value();
    settle();
    gun().apply_shot(shot, target, chest);
    expect_harmless(no_such_shot, server);
}

/// A copy of the component from before has forgotten what was sent since.
TEST_P(ShotRefusal, Replayed) {
    const Combat<Game> unfired = gun();
    const Shot<Game> shot = gun().fire(muzzle, chest).value();
    const Combat<Game> unapplied = gun();
    gun().apply_shot(shot, target, chest);
    rig.advance(25);
    gun() = unapplied;
    EXPECT_EQ(gun().apply_shot(shot, target, chest), accepted);
    rig.advance(20);
    gun() = unfired;
    EXPECT_EQ(gun().fire(muzzle, chest).value().number, shot.number);
    settle();
    EXPECT_THAT(verdicts(), ElementsAre(accepted, replayed));
    EXPECT_EQ(server.rules.refused[replayed], 2U);
    EXPECT_EQ(server.shots.size(), 1U);
    EXPECT_EQ(target->health, 90);
}

TEST_P(ShotRefusal, Malformed) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_EQ(gun().fire({nan, 0, 0}, chest).error(), malformed);
    EXPECT_EQ(gun().fire(muzzle, {0, std::numeric_limits<float>::infinity(), 0}).error(), malformed);
    EXPECT_EQ(gun().fire(muzzle, chest, 200).error(), malformed);
    EXPECT_EQ(gun().fire(muzzle, chest, pistol, {.power = 201}).error(), malformed);
    EXPECT_EQ(gun().fire(muzzle, chest, pistol, {.mark = "too long"}).error(), malformed);
    EXPECT_THAT(shooters.log, IsEmpty());
    EXPECT_EQ(gun().apply_shot(gun().fire(muzzle, chest).value(), target, {0, 0, nan}), malformed);
    EXPECT_EQ(shooters.rules.refused[malformed], 6U);

    shooters.rules.weapons.emplace_back();
    gun().apply_shot(gun().fire(muzzle, chest, 3).value(), target, chest);
    expect_harmless(malformed, server);
}

TEST_P(ShotRefusal, TwoLethalShotsInOneTickMakeOneKill) {
    Side& seconds = add_player();
    const Ref<Gunner> second = add_gunner({0, -1, 0}, &seconds);
    second->team = 1;
    for (const Side* const side : {&shooters, &seconds}) rig.set_conditions(*side->client, {.delay = 50ms});
    settle();
    shoot(100);
    Combat<Game>& other = seconds.world->get<Gunner>(second)->combat;
    other.apply_shot(other.fire(muzzle, chest, pistol, {100}).value(), target, chest);
    settle();
    const std::array both{shooters.results.at(0), seconds.results.at(0)};
    EXPECT_NE(both[0].killed, both[1].killed);
    EXPECT_EQ(both[both[0].killed ? 1 : 0].verdict, target_dead);
    EXPECT_EQ(std::ranges::count(judge().log, "handle_hit"), 1);
    EXPECT_TRUE(seconds.world->get<Gunner>(target)->body.is_dead());
    EXPECT_EQ(shoot(), target_dead);

    target->body.revive();
    target->health = 100;
    settle();
    EXPECT_EQ(shoot(), accepted);
    settle();
    EXPECT_EQ(target->health, 90);
}

TEST_P(ShotRefusal, ALethalShotThatSetsOffAnotherMakesOneKill) {
    const Ref<Gunner> barrel = add_gunner({30, 0, 0});
    const Ref<Gunner> npc = add_gunner({0, 1, 0});
    npc->team = 1;
    rig.advance();
    const auto fire = [&](Weapon weapon) {
        npc->combat.apply_shot(npc->combat.fire(muzzle, {30, 0, 1}, weapon).value(), barrel, {30, 0, 1});
    };
    server.rules.handle_hit = [&](const Told& hit) {
        if (hit.shot.weapon == pistol) fire(shotgun);
        return ShotResult<Game>{.killed = true};
    };
    fire(pistol);
    ASSERT_EQ(server.results.size(), 2U);
    EXPECT_NE(server.results[0].killed, server.results[1].killed);
}

TEST_P(ShotRefusal, ATargetThatIsDestroyedMeanwhile) {
    shoot();
    world.destroy(target);
    expect_harmless(target_gone, server);
}

TEST_P(ShotRefusal, ATargetThatRespawnsAtAnyMomentIsHurtOnlyInItsFormerLife) {
    std::set<ShotVerdict> outcomes;
    for (int ticks = 0; ticks < 14; ++ticks) {
        shooters.results.clear();
        shoot();
        rig.advance(ticks);
        target->body.revive();
        target->health = 100;
        settle();
        ASSERT_EQ(shooters.results.size(), 1U) << ticks;
        EXPECT_EQ(target->health, 100) << ticks;
        EXPECT_EQ(targets.world->get<Gunner>(target)->health, 100) << ticks;
        outcomes.insert(shooters.results[0].verdict);
    }
    EXPECT_THAT(outcomes, ElementsAre(accepted, target_gone));
}

TEST_P(ShotRefusal, AShooterThatEndsAtAnyMomentHearsOnce) {
    for (int ticks = 0; ticks < 30; ++ticks) {
        shooters.results.clear();
        shoot(1);
        rig.advance(ticks / 3);
        if (ticks % 3 == 0) world.destroy(shooter);
        if (ticks % 3 == 1) world.set_owner(shooter, {});
        if (ticks % 3 == 2) world.tear_off(shooter);
        settle();
        EXPECT_EQ(shooters.results.size(), 1U) << ticks;
        world.destroy(shooter);
        shooter = add_gunner({}, &shooters);
        shooter->team = 1;
        settle();
    }
}

TEST_P(ShotRefusal, NotATargetThatWasRevivedLongAgoInAWorldAtRest) {
    target->body.revive();
    rig.advance(150);
    shoot();
    settle();
    EXPECT_THAT(verdicts(), ElementsAre(accepted));
}

TEST_P(ShotRefusal, ATargetThatChangesHandsAsItDiesTellsBothPlayersOnceAndCanLiveAgain) {
    const Side& heir = add_player();
    rig.server().set_bias(target, pinned);
    rig.server().on_tick([&](Step /*step*/) {
        if (target->body.is_dead()) world.set_owner(target, heir.client->player());
    });
    settle();
    shoot(100);
    settle();
    EXPECT_EQ(targets.hits.size(), 1U);
    EXPECT_EQ(heir.hits.size(), 1U);
    target->body.revive();
    settle();
    EXPECT_FALSE(targets.world->get<Gunner>(target)->body.is_dead());
}

TEST_P(ShotRefusal, AShooterThatLosesItsConnectionHearsOnce) {
    rig.set_conditions(*shooters.client, {.loss = 1});
    shoot();
    rig.advance(400);
    EXPECT_THAT(verdicts(), ElementsAre(no_answer));
}

class TargetAsJudge : public Range {};
INSTANTIATE_TEST_SUITE_P(Judges, TargetAsJudge, testing::Values(Judge::target), judge_name);

TEST_P(TargetAsJudge, OneThatStaysSilentIsGivenUpOnInTimeAndItsLateAnswerIsNotToldAgain) {
    rig.set_conditions(*targets.client, {.loss = 1});
    shoot();
    rig.advance(75);
    EXPECT_THAT(verdicts(), ElementsAre(no_answer));
    rig.set_conditions(*targets.client, {});
    rig.advance(150);
    EXPECT_THAT(verdicts(), ElementsAre(no_answer));
    EXPECT_EQ(target->health, 90);
    EXPECT_EQ(shooters.hits.size(), 1U);
}

TEST_P(TargetAsJudge, OneThatLeavesIsToldOfAtOnce) {
    rig.set_conditions(*targets.client, {.loss = 1});
    shoot();
    rig.advance(15);
    rig.set_conditions(*targets.client, {});
    rig.remove_client(*targets.client);
    rig.advance(20);
    EXPECT_THAT(verdicts(), ElementsAre(target_gone));
}

TEST_P(TargetAsJudge, NeedNotKnowTheShootersWeapon) {
    targets.rules.weapons.clear();
    shoot();
    settle();
    EXPECT_THAT(verdicts(), ElementsAre(accepted));
}

TEST_P(TargetAsJudge, TheServerCanOverrideWhatItWrote) {
    shoot(40);
    settle();
    target->health = 95;
    settle();
    shoot(40);
    settle();
    EXPECT_EQ(target->health, 55);
}

}  // namespace shooting::refusal
