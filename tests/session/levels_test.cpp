#include "support/staging.hpp"

namespace levels_test {

using namespace test_game;

struct Levels : StageTest {
    Level yard{"yard"};
    Level cave{"cave"};
    std::vector<PlayerId> readied;

    Levels() {
        place(yard, "gate", Kind::plain, {.health = 1});
        place(cave, "rock", Kind::plain, {.health = 2});
        change_level(yard);
        settle();
        forget(bob);
        server().on_ready([this](PlayerId player) { readied.push_back(player); });
    }

    static void load_slowly(Client& client) {
        client.on_level(
            [&client](std::string_view name) { say(client.world(), {}, "level " + std::string{name}); });
    }
};

INSTANTIATE_TEST_SUITE_P(, Levels, every_setting(), testing::PrintToStringParamName());

TEST_P(Levels, AChangeDestroysEverythingOnAClientAndThenTellsIt) {
    spawn(Kind::plain, {}, {.temporary = true});
    spawn_figure(bob.world(), Kind::plain, tiered());
    const auto old = spawn(Kind::pawn);
    settle();
    forget(bob);
    change_level(cave);
    EXPECT_FALSE(old);
    EXPECT_EQ(world().level(), "cave");
    EXPECT_FALSE(server().is_ready(bob.player()));
    settle();
    EXPECT_THAT(said(bob), ElementsAre("destroy", "destroy", "destroy", "destroy", "level cave", "spawn 2"));
    EXPECT_EQ(bob.world().level(), "cave");
    EXPECT_TRUE(server().is_ready(bob.player()));
    EXPECT_THAT(readied, Contains(bob.player()).Times(1));
}

TEST_P(Levels, ASlowLoaderGetsAllOfTheNewWorldWhenReadyAndNoneOfTheOldThoughItsPacketsComeLate) {
    Client& slow = join();
    settle();
    load_slowly(slow);
    readied.clear();
    set_conditions(slow, {.delay = 6s});
    for (int count = 0; count < 300; ++count) spawn(count % 2 == 0 ? Kind::plain : Kind::spy, {.health = -1});
    advance(second / 2);
    set_conditions(slow, lossy);

    change_level(cave);
    for (int count = 0; count < 200; ++count) spawn(count % 2 == 0 ? Kind::plain : Kind::spy, {.health = 2});
    ASSERT_TRUE(advance_until([&] { return said(slow).back() == "level cave"; }));
    forget(slow);
    advance(5 * second);
    EXPECT_THAT(said(slow), IsEmpty());
    EXPECT_THAT(readied, Not(Contains(slow.player())));
    EXPECT_EQ(bob.world().count<Figure>(), 201U);

    slow.level_loaded(cave);
    settle();
    EXPECT_EQ(said(slow), Lines(201, "spawn 2"));
    EXPECT_THAT(readied, Contains(slow.player()).Times(1));
}

TEST_P(Levels, CallsBeforeAChangeArriveAndThoseToALoaderDoNot) {
    load_slowly(bob);
    const auto own = spawn(Kind::plain, {}, {.owner = bob.player(), .persistent = true});
    call<&Figure::tell>(own, 1);
    call<&Figure::announce>(world().get<Figure>(world().placed("gate")), 2);
    change_level(cave);
    EXPECT_EQ(call<&Figure::tell>(own, 3), CallStatus::not_ready);
    call<&Figure::announce>(own, 4);
    settle();
    bob.level_loaded(cave);
    settle();
    EXPECT_THAT(said(bob, {}, {"tell", "announce", "level"}),
                ElementsAre("tell 1", "announce 2", "level cave"));
}

TEST_P(Levels, OnReadyMayGiveThePlayerAnActorAndCallIt) {
    server().on_ready([&](PlayerId player) {
        const auto pawn = spawn(Kind::pawn);
        world().possess(pawn, player);
        EXPECT_EQ(call<&Figure::introduce>(pawn, world().get<Figure>(world().placed("rock"))),
                  CallStatus::accepted);
    });
    change_level(cave);
    settle();
    EXPECT_THAT(said(bob, bob.world().possessed(), {"met"}), ElementsAre("met 2"));
}

TEST_P(Levels, PersistentActorsAndTheirChildrenOutliveAChange) {
    const auto pawn = spawn(Kind::pawn, {.ammo = 5}, {.persistent = true});
    const auto bag = spawn(Kind::bag, {.items = {1, 2}}, {.parent = pawn});
    const auto weapon = spawn(Kind::plain, {}, {.owner_actor = pawn});
    world().possess(pawn, bob.player());
    settle();
    change_level(cave);
    EXPECT_FALSE(weapon);
    settle();
    EXPECT_EQ(bob.world().possessed(), pawn.handle());
    EXPECT_EQ(on(bob, pawn).ammo, 5);
    EXPECT_THAT(on(alice, bag).items, ElementsAre(1, 2));
    EXPECT_THAT(said(alice, pawn), ElementsAre("spawn 100", "destroy", "spawn 100"));
}

TEST_P(Levels, OneThatIsNoLongerAskedForIsIgnored) {
    load_slowly(bob);
    change_level(cave);
    settle();
    change_level(yard);
    bob.level_loaded(cave);
    settle();
    bob.level_loaded(cave);
    settle();
    EXPECT_FALSE(server().is_ready(bob.player()));
    EXPECT_EQ(bob.world().count<Figure>(), 0U);
    bob.level_loaded(yard);
    bob.level_loaded(yard);
    settle();
    EXPECT_EQ(bob.world().count<Figure>(), 1U);
    EXPECT_THAT(readied, Contains(bob.player()).Times(1));
}

TEST_P(Levels, ChangesFasterThanTheRoundTripEndInTheLast) {
    for (int round = 0; round < 20; ++round) {
        change_level(round % 3 == 0 ? yard : cave);
        spawn(Kind::pawn, {.health = 10 + round});
        advance(round % 4);
    }
    settle();
    std::vector<int> healths;
    bob.world().each<Figure>([&](const Figure& figure) { healths.push_back(figure.health); });
    EXPECT_THAT(healths, UnorderedElementsAre(2, 29));
}

TEST_P(Levels, TheSameOneAgainStartsAfreshAndOldHandlesReadNull) {
    const Handle old_gate = world().placed("gate");
    on(world(), old_gate).health = 50;
    settle();
    change_level(yard);
    settle();
    EXPECT_FALSE(holds(world(), old_gate) || holds(bob, old_gate));
    EXPECT_EQ(on(bob, bob.world().placed("gate")).health, 1);
}

TEST_P(Levels, AJoinerLoadsTheCurrentOneBetweenItsJoinAndItsReadiness) {
    Client& late = knock();
    load_slowly(late);
    settle();
    EXPECT_THAT(said(late), ElementsAre("level yard"));
    EXPECT_THAT(server().players(), Contains(late.player()));
    EXPECT_THAT(readied, IsEmpty());
    late.level_loaded(yard);
    settle();
    EXPECT_THAT(readied, ElementsAre(late.player()));
}

TEST_P(Levels, AClientWhoseLevelPlacesOtherActorsIsDisconnected) {
    Level other{"cave"};
    place(other, "stone", Kind::plain, {.health = 2});
    bob.on_level([&](std::string_view) { bob.level_loaded(other); });
    change_level(cave);
    settle();
    EXPECT_EQ(cause_of(bob), DisconnectCause::schema_mismatch);
    EXPECT_TRUE(server().is_ready(alice.player()));
}

TEST_P(Levels, AClientThatCannotLoadOneLeaves) {
    const PlayerId player = bob.player();
    bob.on_level({});
    change_level(cave);
    settle();
    ASSERT_TRUE(bob.ending());
    EXPECT_THAT(bob.ending()->message(), HasSubstr("level"));
    EXPECT_THAT(server().players(), Not(Contains(player)));
}

TEST_P(Levels, ACallOrATimerOfAnActorThatItDestroysMayChangeIt) {
    const auto lever = spawn(Kind::plain, {}, alices());
    when(world(), "request", [&](Handle) {
        change_level(cave);
        world().set_timer(world().placed("rock"), 1s, [&] { change_level(yard); });
    });
    calm();
    call<&Figure::request>(on(alice, lever), 1);
    call<&Figure::request>(on(alice, lever), 2);
    settle();
    EXPECT_THAT(said(bob, {}, {"level"}), ElementsAre("level cave", "level yard"));
    EXPECT_THAT(said(world(), {}, {"request"}), SizeIs(1));
    EXPECT_EQ(bob.world().count<Figure>(), 1U);
}

TEST(WithoutALevel, APlayerIsReadyAsSoonAsItHasJoined) {
    Stage stage;
    Lines events;
    stage.server().on_join([&](PlayerId) { events.emplace_back("join"); });
    stage.server().on_ready([&](PlayerId) { events.emplace_back("ready"); });
    Client& client = stage.join();
    EXPECT_THAT(events, ElementsAre("join", "ready"));
    EXPECT_TRUE(stage.server().is_ready(client.player()));
    EXPECT_EQ(client.world().level(), "");
    EXPECT_THAT(said(client), IsEmpty());
}

}  // namespace levels_test
