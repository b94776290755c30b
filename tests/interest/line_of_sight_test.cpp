#include "support/staging.hpp"

namespace line_of_sight_test {

using namespace test_game;

struct LineOfSight : StageTest {
    Ref<Figure> lurker = spawn(Kind::lurker, {.wall = 10});

    LineOfSight() {
        server().set_camera(bob.player(), Point{20});
        settle();
    }
};

INSTANTIATE_TEST_SUITE_P(, LineOfSight, every_setting(), testing::PrintToStringParamName());

TEST_P(LineOfSight, IsTheGamesTestFromEachPlayersViewpoint) {
    EXPECT_TRUE(holds(alice, lurker));
    EXPECT_THAT(said(bob), IsEmpty());
    server().set_camera(bob.player(), Point{5});
    settle();
    EXPECT_TRUE(holds(bob, lurker));
}

TEST_P(LineOfSight, APlayerKeepsTheActorForASecondMore) {
    calm();
    lurker->wall = -1;
    advance(second - 2);
    EXPECT_TRUE(holds(alice, lurker));
    advance(second);
    EXPECT_FALSE(holds(alice, lurker));
}

TEST_P(LineOfSight, PassingBehindPillarsCausesNoChurn) {
    for (int tick = 0; tick < 10 * second; ++tick) {
        lurker->wall = tick / 11 % 2 == 0 ? -1 : 10;
        advance();
    }
    EXPECT_THAT(said(alice), ElementsAre("spawn 100"));
}

TEST_P(LineOfSight, TheOwnerNeedsNoneAndAPlayerWithoutAViewpointHasNone) {
    world().set_owner(lurker, bob.player());
    server().set_camera(alice.player(), {});
    settle();
    EXPECT_TRUE(holds(bob, lurker));
    EXPECT_FALSE(holds(alice, lurker));
}

struct Statue : Actor {
    Vec position;

    bool is_in_sight(Point eye) const {
        say(*this, "asked from", {static_cast<int>(eye[0])});
        return true;
    }

    static constexpr auto replication() {
        return describe<Statue>("Statue", ActorOptions{.cull_distance = 50},
                                field<&Statue::position>("position", quantize(-512, 512, 1), location),
                                line_of_sight<&Statue::is_in_sight>);
    }
};

TEST(TheTestOfSight, IsAskedOnlyWithinTheCullDistance) {
    Stage stage{{}, {}, Schema::of<Statue>()};
    stage.server().set_camera(stage.join().player(), Point{40});
    stage.server().set_camera(stage.join().player(), Point{60});
    stage.world().spawn<Statue>();
    stage.settle();
    EXPECT_THAT(said(stage.world()), AllOf(Not(IsEmpty()), Each("asked from 40")));
}

}  // namespace line_of_sight_test
