#include "support/staging.hpp"

namespace attachment_test {

using namespace test_game;

struct Attachment : StageTest {
    Ref<Figure> ship = spawn(Kind::pawn, {.position = {100}});
    Ref<Figure> sailor = spawn(Kind::pawn, {.position = {3}});
    Ref<Figure> hat = spawn(Kind::pawn, {.position = {0, 0, 2}});

    Attachment() {
        world().attach(sailor, ship);
        world().attach(hat, sailor);
        settle();
    }
};

INSTANTIATE_TEST_SUITE_P(, Attachment, every_setting(), testing::PrintToStringParamName());

TEST_P(Attachment, MakesALocationAnOffsetFromTheParent) {
    ship->position.y = 50;
    settle();
    for (const Side side : {Side{world()}, Side{bob}}) {
        EXPECT_EQ(side.world.attached_to(hat), sailor.handle());
        EXPECT_EQ(on(side, hat).position, (Vec{0, 0, 2}));
        EXPECT_EQ(side.world.location(hat), (Point{103, 50, 2}));
        EXPECT_EQ(side.world.location({}), std::nullopt);
    }
    EXPECT_FALSE(world().owner_actor(sailor));
}

TEST_P(Attachment, TurnsWithAParentThatSaysHow) {
    const auto post = spawn(Kind::plain, {.position = {7}, .turned = true});
    const auto sign = spawn(Kind::pawn, {.position = {1}});
    world().attach(sign, post);
    hat->position.x = 1;
    ship->turned = true;
    settle();
    for (const Side side : {Side{world()}, Side{bob}}) {
        EXPECT_EQ(side.world.location(sailor), (Point{100, 3}));
        EXPECT_EQ(side.world.location(hat), (Point{100, 4, 2}));
        EXPECT_EQ(side.world.location(sign), (Point{8}));
    }
}

TEST_P(Attachment, DetachingLeavesTheActorWhereItIsInEveryFrame) {
    world().detach(sailor);
    EXPECT_EQ(sailor->position, Vec{103});
    EXPECT_FALSE(advance_until([&] { return bob.world().location(hat) != Point{103, 0, 2}; }, 2 * second));
    settle();
    EXPECT_FALSE(bob.world().attached_to(sailor));
    EXPECT_THAT(said(bob, sailor), ElementsAre("spawn 100"));
}

TEST_P(Attachment, DestroyingTheParentDetaches) {
    world().destroy(ship);
    EXPECT_FALSE(world().attached_to(sailor));
    settle();
    EXPECT_EQ(on(bob, sailor).position, Vec{103});
    EXPECT_EQ(bob.world().location(hat), (Point{103, 0, 2}));
    EXPECT_THAT(said(bob, sailor), ElementsAre("spawn 100"));
}

TEST_P(Attachment, MayMoveToAnotherParent) {
    world().attach(hat, ship);
    world().destroy(sailor);
    settle();
    EXPECT_EQ(bob.world().location(hat), (Point{100, 0, 2}));
}

TEST_P(Attachment, OnlyThoseWhoHoldTheParentOrOwnTheActorHoldIt) {
    world().set_owner(sailor, alice.player());
    world().set_room(ship, 1);
    settle();
    EXPECT_EQ(bob.world().count<Figure>(), 0U);
    EXPECT_TRUE(holds(alice, sailor));
    EXPECT_EQ(alice.world().location(sailor), std::nullopt);
    world().detach(sailor);
    settle();
    EXPECT_EQ(bob.world().location(hat), (Point{103, 0, 2}));
}

TEST_P(Attachment, ACullDistanceGoesByWhereTheActorIsInTheWorld) {
    world().set_cull_distance(hat, 20);
    settle();
    EXPECT_FALSE(holds(bob, hat));
    ship->position.x = 5;
    settle();
    EXPECT_TRUE(holds(bob, hat));
}

TEST(AttachedActors, AreRankedAndLookFromWhereTheyAreInTheWorld) {
    Stage stage{{}, {.server = {.tiers = {.foreground_size = 2, .midground_size = 0}}}};
    const auto spawn_at = [&](float x) {
        return spawn_figure(stage.world(), Kind::pawn, true, {.position = {x}});
    };
    const std::array ashore{spawn_at(10), spawn_at(20)};
    const auto ship = spawn_at(300);
    const auto sailor = spawn_at(1);
    const auto captain = spawn_at(2);
    stage.world().attach(sailor, ship);
    stage.world().attach(captain, ship);
    Client& watcher = stage.join();
    Client& player = stage.join();
    stage.server().set_camera(player.player(), {});
    stage.world().possess(captain, player.player());
    stage.settle();

    EXPECT_EQ(watcher.world().tier(sailor), Tier::background);
    EXPECT_EQ(watcher.world().tier(ashore[1]), Tier::foreground);
    EXPECT_EQ(player.world().tier(sailor), Tier::foreground);
    EXPECT_EQ(player.world().tier(ashore[1]), Tier::background);
}

struct Buoy {
    Point place{};

    static constexpr auto replication() {
        return describe<Buoy>("Buoy", ActorOptions{.replicate_links = true},
                              field<&Buoy::place>("place", quantize(-64, 64, 1), location));
    }
};

TEST(ALocation, MayBeAPoint) {
    Server server{Schema::of<Buoy>()};
    const auto anchor = server.world().spawn(Buoy{{1, 2, 3}});
    const auto buoy = server.world().spawn(Buoy{{0, 0, 5}});
    server.world().attach(buoy, anchor);
    server.world().detach(buoy);
    EXPECT_EQ(buoy->place, (Point{1, 2, 8}));
}

}  // namespace attachment_test
