// A delayed weapon: a bomb that is thrown, and lands near the target.

#include "gameplay/range.hpp"

namespace shooting::stages {

using testing::ElementsAre;
using enum ShotVerdict;

class ShotStage : public Range {
protected:
    static constexpr glm::vec3 near_target{18, 0, 0.2F};

    void land_on_client() {
        const Combat<Game>::Fired stage = gun().fire_stage(thrown, muzzle, near_target);
        ASSERT_TRUE(stage);
        EXPECT_EQ(gun().apply_shot(*stage, target, chest), accepted);
    }

    Shot<Game> thrown = gun().fire(muzzle, {10, 0, 5}, bomb).value();
};
INSTANTIATE_TEST_SUITE_P(Judges, ShotStage, testing::Values(Judge::server, Judge::target), judge_name);

TEST_P(ShotStage, KeepsItsNumberIsNoReplayAndSpendsNothing) {
    rig.advance(20);
    shooter->combat.set_ammo(bomb, 5);
    shooter->body.kill();
    shooter->combat.report_landing(thrown, near_target);
    land_on_client();
    EXPECT_EQ(gun().fire_stage(thrown, muzzle, near_target).error(), replayed);
    settle();
    EXPECT_THAT(verdicts(), ElementsAre(accepted));
    EXPECT_EQ(shooter->combat.ammo(bomb), 5);
    ASSERT_EQ(targets.shots.size(), 2U);
    EXPECT_EQ(targets.shots[1].number, thrown.number);
    EXPECT_EQ(targets.shots[1].stage, 1);
    EXPECT_EQ(shooters.shots.size(), 2U);
    EXPECT_EQ(server.rules.refused.total(), 0U);
}

TEST_P(ShotStage, OnlyADelayedWeaponHasOneAndOnlyThatHits) {
    EXPECT_EQ(gun().apply_shot(thrown, target, chest), not_landed);
    EXPECT_EQ(gun().fire_stage(gun().fire(muzzle, chest).value(), muzzle, chest).error(), no_such_shot);
    EXPECT_EQ(gun().fire_stage(gun().fire_stage(thrown, muzzle, chest).value(), muzzle, chest).error(),
              no_such_shot);
}

TEST_P(ShotStage, TheServerCanFireItForAPlayerWhoIsThenTold) {
    rig.advance(20);
    const Shot<Game> stage = shooter->combat.fire_stage(server.shots.at(0), muzzle, near_target).value();
    EXPECT_EQ(shooter->combat.apply_shot(stage, target, chest), accepted);
    settle();
    EXPECT_EQ(shooters.shots.size(), 2U);
    EXPECT_THAT(verdicts(), ElementsAre(accepted));
    EXPECT_EQ(target->health, 90);
}

TEST_P(ShotStage, IsRememberedThroughManyLaterShots) {
    server.rules.weapons[bomb].lasts = 60s;
    for (int i = 0; i < 140; ++i, rig.advance(7)) gun().fire(muzzle, chest);
    EXPECT_TRUE(gun().fire_stage(thrown, muzzle, near_target));
    settle();
    EXPECT_EQ(server.rules.refused.total(), 0U);
}

class StageOnTheServer : public ShotStage {};
INSTANTIATE_TEST_SUITE_P(Judges, StageOnTheServer, testing::Values(Judge::server), judge_name);

TEST_P(StageOnTheServer, WaitsForTheServersProjectileAndTakesItsPlace) {
    land_on_client();
    rig.advance(25);
    EXPECT_TRUE(verdicts().empty());
    shooter->combat.report_landing(thrown, {19, 1, 0.2F});
    settle();
    EXPECT_THAT(verdicts(), ElementsAre(accepted));
    EXPECT_EQ(targets.shots.at(1).end, (glm::vec3{19, 1, 0.2F}));
}

TEST_P(StageOnTheServer, MissesIfThatLandsElsewhere) {
    land_on_client();
    rig.advance(25);
    shooter->combat.report_landing(thrown, {12, 0, 0.2F});
    settle();
    EXPECT_THAT(verdicts(), ElementsAre(missed));
    EXPECT_EQ(target->health, 100);
}

TEST_P(StageOnTheServer, IsRefusedInTimeIfThatNeverLands) {
    land_on_client();
    settle();
    EXPECT_THAT(verdicts(), ElementsAre(not_landed));
    EXPECT_EQ(targets.shots.size(), 1U);
}

TEST_P(StageOnTheServer, DoesNotReachThroughAWall) {
    target->position = {11, 20, 0};
    rig.advance(30);
    shooter->combat.report_landing(thrown, {9, 20, 0.2F});
    land_on_client();
    settle();
    EXPECT_THAT(verdicts(), ElementsAre(blocked));
}

}  // namespace shooting::stages
