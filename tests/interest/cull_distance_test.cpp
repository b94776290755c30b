#include "support/staging.hpp"

namespace cull_distance_test {

using namespace test_game;

struct CullDistance : StageTest {
    Ref<Figure> actor = spawn(Kind::plain, {.position = {0, 30, 41}});

    CullDistance() {
        world().set_cull_distance(actor, 50);
        settle();
    }
};

INSTANTIATE_TEST_SUITE_P(, CullDistance, every_setting(), testing::PrintToStringParamName());

TEST_P(CullDistance, APlayerGainsTheActorWithinItWhicheverOfThemMoves) {
    EXPECT_THAT(said(bob), IsEmpty());
    server().set_camera(bob.player(), Point{0, 0, 2});
    settle();
    EXPECT_TRUE(holds(bob, actor));
    EXPECT_FALSE(holds(alice, actor));
    actor->position.z = 39;
    settle();
    EXPECT_EQ(on(alice, actor).position.z, 39);
}

TEST_P(CullDistance, APlayerLosesTheActorAfterASecondBeyond) {
    actor->position = {};
    calm();
    actor->position.x = 200;
    advance(second - 2);
    EXPECT_TRUE(holds(bob, actor));
    advance(second);
    EXPECT_FALSE(holds(bob, actor));
}

TEST_P(CullDistance, AWobbleOnTheEdgeCausesNoChurn) {
    actor->position = {49};
    settle();
    for (int tick = 0; tick < 10 * second; ++tick) {
        actor->position.x = tick / 11 % 2 == 0 ? 51 : 49;
        advance();
    }
    EXPECT_THAT(said(bob), ElementsAre("spawn 100"));
}

TEST_P(CullDistance, TheSecondOfGraceDoesNotDelayAnotherWayOfHiding) {
    actor->position = {};
    calm();
    actor->position.x = 200;
    world().set_room(actor, 1);
    advance(3);
    EXPECT_FALSE(holds(bob, actor));
}

TEST_P(CullDistance, ZeroIsNoLimitAndTheOwnerHasNone) {
    world().set_owner(actor, alice.player());
    settle();
    EXPECT_TRUE(holds(alice, actor));
    EXPECT_FALSE(holds(bob, actor));
    world().set_cull_distance(actor, 0);
    settle();
    EXPECT_TRUE(holds(bob, actor));
}

TEST_P(CullDistance, APlayerWithoutAViewpointHasNothingWithinIt) {
    actor->position = {};
    server().set_camera(bob.player(), {});
    settle();
    EXPECT_FALSE(holds(bob, actor));
}

TEST_P(CullDistance, GoesByTheCameraOrElseTheViewTargetOrElseThePossessedActor) {
    const auto scout = spawn(Kind::plain, {.position = {0, 30, 40}});
    world().possess(spawn(Kind::pawn, {.position = {300}}), bob.player());
    server().set_view_target(bob.player(), scout);
    settle();
    EXPECT_FALSE(holds(bob, actor));
    server().set_camera(bob.player(), {});
    settle();
    EXPECT_TRUE(holds(bob, actor));
    world().destroy(scout);
    settle();
    EXPECT_FALSE(holds(bob, actor));
}

TEST_P(CullDistance, AReliableMulticastReachesOnlyThoseWithinItAlsoInTheActorsOnlyTick) {
    server().set_camera(alice.player(), Point{300});
    advance(second);
    const auto blast = spawn(Kind::plain);
    world().set_cull_distance(blast, 50);
    call<&Figure::announce>(blast, 1);
    world().destroy(blast);
    settle();
    EXPECT_THAT(said(bob), ElementsAre("spawn 100", "announce 1", "destroy"));
    EXPECT_THAT(said(alice), IsEmpty());
}

}  // namespace cull_distance_test
