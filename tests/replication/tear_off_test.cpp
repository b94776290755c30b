#include "support/staging.hpp"

namespace tear_off_test {

using namespace test_game;

struct TearOff : StageTest {
    Ref<Figure> ragdoll = spawn(Kind::pawn, {.ammo = 3}, alices());

    TearOff() { settle(); }
};

INSTANTIATE_TEST_SUITE_P(, TearOff, every_setting(), testing::PrintToStringParamName());

TEST_P(TearOff, TheFinalStateArrivesAndThenEachCopyHasAuthority) {
    world().tear_off(ragdoll);
    ragdoll->health = 1;
    advance();
    ragdoll->health = 2;
    settle();
    for (Client* const client : {&alice, &bob}) {
        EXPECT_THAT(said(*client, ragdoll, {"spawn", "health", "role", "destroy"}),
                    UnorderedElementsAre("spawn 100", "health was 100", "role was simulated"));
        EXPECT_EQ(on(*client, ragdoll).health, 1);
        EXPECT_EQ(client->world().role(ragdoll), Role::authority);
        EXPECT_EQ(client->world().remote_role(ragdoll), Role::none);
    }
    EXPECT_EQ(ragdoll->role(), Role::authority);
    EXPECT_EQ(ragdoll->remote_role(), Role::none);
}

TEST_P(TearOff, TheRoleCallbackHasTheFinalStateAndNothingOverwritesTheCopyAfterIt) {
    when(bob, "role", [&](Handle) { on(bob, ragdoll).health += 1000; });
    for (int tick = 0; tick < second; ++tick) {
        ragdoll->health = tick;
        advance();
    }
    world().tear_off(ragdoll);
    settle();
    EXPECT_EQ(on(bob, ragdoll).health, 1000 + second - 1);
}

TEST_P(TearOff, TheOwnersFieldsGoOnlyToTheOwner) {
    ragdoll->ammo = 9;
    world().tear_off(ragdoll);
    settle();
    EXPECT_EQ(on(alice, ragdoll).ammo, 9);
    EXPECT_EQ(on(bob, ragdoll).ammo, 0);
}

TEST_P(TearOff, DestroyingOneCopyLeavesTheOthers) {
    world().tear_off(ragdoll);
    settle();
    alice.world().destroy(ragdoll);
    settle();
    EXPECT_FALSE(holds(alice, ragdoll));
    EXPECT_TRUE(holds(world(), ragdoll));
    world().destroy(ragdoll);
    settle();
    EXPECT_TRUE(holds(bob, ragdoll));
}

TEST_P(TearOff, DestroyingTheServersInTheSameTickStillLeavesTheCopies) {
    ragdoll->health = 0;
    world().tear_off(ragdoll);
    world().destroy(ragdoll);
    settle();
    EXPECT_EQ(on(bob, ragdoll).health, 0);
    EXPECT_TRUE(on(bob, ragdoll).has_authority());
}

TEST_P(TearOff, ACopyOutlastsTheNextActorsInItsSlot) {
    world().tear_off(ragdoll);
    world().destroy(ragdoll);
    settle();
    const auto successor = spawn(Kind::pawn, {.health = 5});
    ASSERT_EQ(successor.handle().index, ragdoll.handle().index);
    settle();
    EXPECT_EQ(on(bob, ragdoll).health, 100);
    EXPECT_EQ(on(bob, successor).health, 5);
    EXPECT_EQ(bob.world().count<Figure>(), 2U);

    world().tear_off(successor);
    settle();
    bob.world().destroy(ragdoll);
    EXPECT_EQ(on(bob, successor).health, 5);
    EXPECT_EQ(bob.world().count<Figure>(), 1U);
}

TEST_P(TearOff, TheLifeSpanRunsOnInEachCopy) {
    world().set_life_span(ragdoll, 6s);
    advance(second);
    world().tear_off(ragdoll);
    settle();
    EXPECT_GT(bob.world().life_span(ragdoll), 1500ms);
    EXPECT_LT(bob.world().life_span(ragdoll), 4s);
    alice.world().set_life_span(ragdoll, {});
    advance(4 * second);
    EXPECT_FALSE(holds(world(), ragdoll));
    EXPECT_FALSE(holds(bob, ragdoll));
    EXPECT_TRUE(holds(alice, ragdoll));
}

TEST_P(TearOff, ACopyRunsAllItsStepsAndItsCallsAtOnce) {
    world().tear_off(ragdoll);
    settle();
    EXPECT_GT(on(bob, ragdoll).steps, 0);
    EXPECT_EQ(call<&Figure::request>(on(bob, ragdoll), 1), CallStatus::accepted);
    EXPECT_THAT(said(bob, ragdoll, {"request"}), ElementsAre("request 1"));
    EXPECT_EQ(call<&Figure::announce>(ragdoll, 2), CallStatus::no_actor);
    settle();
    EXPECT_THAT(said(world(), ragdoll, {"request"}), IsEmpty());
    EXPECT_THAT(said(bob, ragdoll, {"announce"}), IsEmpty());
}

TEST_P(TearOff, ReliableCallsOfItsLastTickStillRun) {
    call<&Figure::announce>(ragdoll, 1);
    world().tear_off(ragdoll);
    call<&Figure::announce>(ragdoll, 2);
    settle();
    EXPECT_THAT(said(bob, ragdoll, {"announce"}), ElementsAre("announce 1", "announce 2"));
    EXPECT_TRUE(on(bob, ragdoll).has_authority());
}

TEST_P(TearOff, ALateJoinerAndAPlayerFromWhomItWasHiddenGetNone) {
    const auto shy = spawn(Kind::shy, {.hidden_from = {bob.player()}});
    settle();
    world().tear_off(shy);
    world().tear_off(ragdoll);
    advance();
    shy->hidden_from.clear();
    Client& late = join();
    settle();
    EXPECT_THAT(said(late), IsEmpty());
    EXPECT_THAT(said(bob, shy), IsEmpty());
    EXPECT_TRUE(on(alice, shy).has_authority());
}

TEST_P(TearOff, OfADormantActorWithListsBringsItsLastWrites) {
    const auto bag = spawn(Kind::bag, {.items = {1}});
    world().set_dormant(bag);
    settle();
    bag->items.push_back(2);
    world().tear_off(bag);
    settle();
    EXPECT_THAT(on(bob, bag).items, ElementsAre(1, 2));
    EXPECT_TRUE(on(bob, bag).has_authority());
}

TEST_P(TearOff, OfAPossessedActorEndsItsInput) {
    alice.on_input([] { return Move{}; });
    world().possess(ragdoll, alice.player());
    settle();
    world().tear_off(ragdoll);
    settle();
    const int inputs_run = ragdoll->inputs;
    advance(second);
    EXPECT_EQ(ragdoll->inputs, inputs_run);
    EXPECT_EQ(said(alice, ragdoll, {"role"}).back(), "role was autonomous");
}

TEST_P(TearOff, ARefToItGoesOnResolvingUntilTheCopyIsDestroyed) {
    const auto pointer = spawn(Kind::plain, {.target = ragdoll});
    settle();
    world().tear_off(ragdoll);
    settle();
    EXPECT_TRUE(on(bob, pointer).target);
    bob.world().destroy(ragdoll);
    EXPECT_FALSE(on(bob, pointer).target);
}

TEST_P(TearOff, TheRoleCallbackMayDestroyTheCopy) {
    when(bob, "role", [&](Handle actor) { bob.world().destroy(actor); });
    ragdoll->health = 0;
    world().tear_off(ragdoll);
    settle();
    EXPECT_FALSE(holds(bob, ragdoll));
    EXPECT_THAT(said(bob, ragdoll, {"spawn", "destroy"}), ElementsAre("spawn 100", "destroy"));
}

TEST_P(TearOff, CopiesEndWithTheConnection) {
    world().tear_off(ragdoll);
    settle();
    bob.disconnect();
    settle();
    EXPECT_EQ(bob.world().count<Figure>(), 0U);
    EXPECT_TRUE(comes_and_goes_in_turn(bob, ragdoll));
}

TEST_P(TearOff, TakesItsChildrenAlongAndEachClientsCopyEndsWithThem) {
    const auto arm = spawn(Kind::plain, {}, {.parent = ragdoll});
    const auto hand = spawn(Kind::plain, {}, {.parent = arm});
    settle();
    world().tear_off(ragdoll);
    settle();
    EXPECT_EQ(bob.world().role(hand), Role::authority);
    bob.world().destroy(ragdoll);
    EXPECT_THAT(said(bob, hand, {"spawn", "destroy"}), ElementsAre("spawn 100", "destroy"));
    EXPECT_TRUE(holds(alice, hand));
}

TEST_P(TearOff, ChildrenStayOnClientsWhenTheServerDestroysItsOwnAtOnce) {
    const auto arm = spawn(Kind::plain, {}, {.parent = ragdoll});
    settle();
    world().tear_off(ragdoll);
    world().destroy(ragdoll);
    settle();
    EXPECT_EQ(bob.world().role(arm), Role::authority);
    bob.world().destroy(ragdoll);
    EXPECT_FALSE(holds(bob, arm));
}

TEST_P(TearOff, WhatIsAttachedOrFollowsItsOwnerGoesOnReplicating) {
    ragdoll->position = {10};
    const auto hat = spawn(Kind::pawn, {.position = {1}});
    const auto rocket = spawn(Kind::plain, {}, {.owner_actor = ragdoll});
    world().attach(hat, ragdoll);
    world().set_relevancy(rocket, Relevancy::with_owner);
    settle();
    world().tear_off(ragdoll);
    settle();
    EXPECT_FALSE(bob.world().attached_to(hat));
    EXPECT_EQ(bob.world().location(hat), Point{11});
    for (const Handle actor : {hat.handle(), rocket.handle()})
        EXPECT_THAT(said(bob, actor, {"spawn", "destroy", "role"}), ElementsAre("spawn 100"));
}

TEST_P(TearOff, OfAHiddenActorDoesNotShowThoseThatFollowIt) {
    const auto ghost = spawn(Kind::plain);
    const auto rocket = spawn(Kind::plain, {}, {.owner_actor = ghost});
    const auto arm = spawn(Kind::plain, {}, {.parent = ghost});
    world().set_remote_role(ghost, Role::none);
    world().set_relevancy(rocket, Relevancy::with_owner);
    world().tear_off(ghost);
    settle();
    EXPECT_FALSE(holds(bob, rocket) || holds(bob, arm));
}

TEST_P(TearOff, AnAttachedCopyStaysInPlaceWhenItsParentGoes) {
    const auto ship = spawn(Kind::plain, {.position = {20}});
    world().attach(ragdoll, ship);
    ragdoll->position = {1};
    world().tear_off(ragdoll);
    settle();
    world().destroy(ship);
    settle();
    EXPECT_EQ(bob.world().location(ragdoll), Point{21});
}

}  // namespace tear_off_test
