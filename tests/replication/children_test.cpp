#include "support/staging.hpp"

namespace children_test {

using namespace test_game;

struct ChildActors : StageTest {
    Ref<Figure> tank = spawn(Kind::plain, {}, alices());
    Ref<Figure> turret = spawn(Kind::pawn, {.ammo = 8}, {.parent = tank});
    Ref<Figure> barrel = spawn(Kind::plain, {}, {.parent = turret});
};

INSTANTIATE_TEST_SUITE_P(, ChildActors, every_setting(), testing::PrintToStringParamName());

TEST_P(ChildActors, AreOwnedByTheirParent) {
    settle();
    EXPECT_EQ(world().owner_actor(barrel), turret.handle());
    EXPECT_EQ(bob.world().owner_actor(turret), tank.handle());
    EXPECT_TRUE(alice.world().owns(barrel));
    EXPECT_EQ(on(alice, turret).ammo, 8);
    EXPECT_EQ(on(bob, turret).ammo, 0);
}

TEST_P(ChildActors, AreHeldOnlyWithTheirParent) {
    settle();
    world().set_room(tank, 1);
    settle();
    EXPECT_EQ(bob.world().count<Figure>(), 0U);
    EXPECT_EQ(alice.world().count<Figure>(), 3U);
    world().enter_room(bob.player(), 1);
    settle();
    EXPECT_EQ(bob.world().count<Figure>(), 3U);
}

TEST_P(ChildActors, MayBeHiddenWithoutTheirParent) {
    world().set_room(turret, 1);
    settle();
    EXPECT_THAT(said(bob), ElementsAre("spawn 100"));
    EXPECT_TRUE(holds(bob, tank));
}

TEST_P(ChildActors, AreDestroyedWithTheirParentButNotItWithThem) {
    const auto hatch = spawn(Kind::plain, {}, {.parent = tank});
    settle();
    world().destroy(hatch);
    EXPECT_TRUE(tank);
    world().destroy(tank);
    EXPECT_FALSE(turret || barrel);
    settle();
    for (const Side side : {Side{world()}, Side{alice}, Side{bob}})
        EXPECT_THAT(said(side, {}, {"destroy"}), SizeIs(4));
}

TEST_P(ChildActors, GetTheCallsOfTheTickInWhichTheirParentIsDestroyed) {
    call<&Figure::announce>(barrel, 1);
    world().destroy(tank);
    settle();
    EXPECT_THAT(said(bob, barrel), ElementsAre("spawn 100", "announce 1", "destroy"));
}

TEST_P(ChildActors, OnesDestroyCallbackMayDestroyItsWholeFamily) {
    settle();
    when(world(), "destroy", [&](Handle) {
        for (const auto& actor : {barrel, tank, turret}) world().destroy(actor);
    });
    world().destroy(turret);
    settle();
    EXPECT_THAT(said(world(), {}, {"destroy"}), SizeIs(3));
    EXPECT_EQ(bob.world().count<Figure>(), 0U);
}

TEST(ChildActorsOfAFarParent, DoNotArriveBeforeIt) {
    Stage stage{{.tier = Tier::background}};
    Client& client = stage.join();
    for (int round = 0; round < 4; ++round) {
        stage.advance(second + 4);
        const auto tank = stage.spawn(Kind::plain);
        const auto turret = spawn_figure(stage.world(), Kind::plain, false, {}, {.parent = tank});
        ASSERT_TRUE(stage.advance_until([&] { return holds(client, turret); }));
        EXPECT_TRUE(holds(client, tank));
    }
}

}  // namespace children_test
