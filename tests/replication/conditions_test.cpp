#include "support/staging.hpp"

namespace conditions_test {

using namespace test_game;

struct ConditionalFields : StageTest {
    using Values = std::pair<int, int>;

    /// What Alice and Bob have.
    Values seen(Handle actor, int Figure::*member) {
        return {on(alice, actor).*member, on(bob, actor).*member};
    }
};

INSTANTIATE_TEST_SUITE_P(, ConditionalFields, every_setting(), testing::PrintToStringParamName());

TEST_P(ConditionalFields, OwnerOnlyAndSkipOwnerSwapWithTheOwnerWithoutAWrite) {
    const auto spy = spawn(Kind::spy, {.ammo = 1, .pose = 2}, alices());
    settle();
    EXPECT_EQ(seen(spy, &Figure::ammo), Values(1, 0));
    EXPECT_EQ(seen(spy, &Figure::pose), Values(0, 2));

    world().set_owner(spy, bob.player());
    settle();
    EXPECT_EQ(seen(spy, &Figure::ammo), Values(1, 1));
    EXPECT_EQ(seen(spy, &Figure::pose), Values(2, 2));

    spy->ammo = 3;
    spy->pose = 4;
    settle();
    EXPECT_EQ(seen(spy, &Figure::ammo), Values(1, 3));
    EXPECT_EQ(seen(spy, &Figure::pose), Values(4, 2));
}

TEST_P(ConditionalFields, SimulatedOnlyAndAutonomousOnlyFollowTheRoleOnEachClient) {
    const auto spy = spawn(Kind::spy, {.recoil = 1, .trail = 1}, alices());
    settle();
    EXPECT_EQ(seen(spy, &Figure::trail), Values(1, 1));
    EXPECT_EQ(seen(spy, &Figure::recoil), Values(0, 0));

    world().possess(spy, alice.player());
    spy->trail = 2;
    settle();
    EXPECT_EQ(seen(spy, &Figure::trail), Values(1, 2));
    EXPECT_EQ(seen(spy, &Figure::recoil), Values(1, 0));

    world().set_remote_role(spy, Role::dumb_proxy);
    spy->trail = spy->recoil = 3;
    settle();
    EXPECT_EQ(seen(spy, &Figure::trail), Values(1, 2));
    EXPECT_EQ(seen(spy, &Figure::recoil), Values(1, 0));

    world().set_remote_role(spy, Role::simulated_proxy);
    settle();
    EXPECT_EQ(seen(spy, &Figure::trail), Values(3, 3));
}

TEST_P(ConditionalFields, InitialOnlyIsTheValueWhenEachClientFirstGotIt) {
    const std::array actors{spawn(Kind::pawn, {.colour = 1}, alices()), spawn(Kind::spy, {.colour = 1})};
    settle();
    for (const auto& actor : actors) actor->colour = actor->health = 2;
    settle();
    Client& late = join();
    settle();
    for (const auto& actor : actors) {
        EXPECT_EQ(seen(actor, &Figure::colour), Values(1, 1));
        EXPECT_EQ(on(late, actor).colour, 2);
    }
}

TEST_P(ConditionalFields, InitialOnlyStaysThroughCallsAndChangesOfTierAndOwner) {
    for (const Kind kind : {Kind::pawn, Kind::spy}) {
        const auto actor = spawn(kind, {.colour = 1}, alices());
        settle();
        actor->colour = 2;
        call<&Figure::announce>(actor, 1);
        server().set_bias(actor, pinned);
        settle();
        server().set_bias(actor, 1);
        world().set_owner(actor, bob.player());
        settle();
        EXPECT_EQ(seen(actor, &Figure::colour), Values(1, 1)) << kind;
    }
}

TEST_P(ConditionalFields, InitialOnlyComesAnewWithAnActorThatWasHidden) {
    const auto pawn = spawn(Kind::pawn, {.colour = 1});
    settle();
    pawn->colour = 2;
    world().set_room(pawn, 1);
    settle();
    world().set_room(pawn, 0);
    settle();
    EXPECT_EQ(on(bob, pawn).colour, 2);
}

TEST_P(ConditionalFields, OnlyWhileSendsTheCurrentValueWhenItTurnsTrueAndThenKeepsTheLast) {
    for (const Kind kind : {Kind::pawn, Kind::spy}) {
        SCOPED_TRACE(kind);
        const auto missile = spawn(kind, {.heading = 1}, alices());
        settle();
        EXPECT_EQ(seen(missile, &Figure::heading), Values(0, 0));
        missile->guided = true;
        settle();
        EXPECT_EQ(seen(missile, &Figure::heading), Values(1, 1));

        missile->guided = false;
        missile->heading = 2;
        call<&Figure::announce>(missile, 1);
        Client& late = join();
        settle();
        EXPECT_EQ(seen(missile, &Figure::heading), Values(1, 1));
        EXPECT_EQ(on(late, missile).heading, 0);

        missile->heading = 0;
        missile->guided = true;
        settle();
        EXPECT_EQ(seen(missile, &Figure::heading), Values(0, 0));
    }
}

TEST_P(ConditionalFields, TeamOnlyFollowsThePlayersTeam) {
    world().set_team(alice.player(), 1);
    world().set_team(bob.player(), 2);
    const auto spy = spawn(Kind::spy, {.team = 1, .plan = 5});
    settle();
    EXPECT_EQ(world().team(bob.player()), 2U);
    EXPECT_EQ(seen(spy, &Figure::plan), Values(5, 0));

    world().set_team(bob.player(), 1);
    settle();
    EXPECT_THAT(said(bob, spy), ElementsAre("spawn 100", "plan was 0"));
    world().set_team(alice.player(), 2);
    spy->plan = 6;
    settle();
    EXPECT_EQ(seen(spy, &Figure::plan), Values(5, 6));
    EXPECT_THAT(said(alice, spy), ElementsAre("spawn 100"));
}

TEST_P(ConditionalFields, TeamOnlyFollowsTheActorsTeamAndZeroMatchesNobody) {
    world().set_team(bob.player(), 2);
    const auto spy = spawn(Kind::spy, {.plan = 5}, alices());
    settle();
    EXPECT_EQ(seen(spy, &Figure::plan), Values(0, 0));
    spy->team = 2;
    settle();
    EXPECT_EQ(seen(spy, &Figure::plan), Values(0, 5));
}

TEST_P(ConditionalFields, APlayerWhoChangesTeamGetsTheFieldsOfADormantActor) {
    const auto spy = spawn(Kind::spy, {.team = 1, .plan = 5});
    world().set_dormant(spy);
    settle();
    world().set_team(bob.player(), 1);
    settle();
    EXPECT_EQ(seen(spy, &Figure::plan), Values(0, 5));
}

TEST_P(ConditionalFields, OnlyForFollowsTheActorsSetOfPlayers) {
    const auto spy = spawn(Kind::spy, {.confidants = {alice.player()}, .secret = 5});
    settle();
    EXPECT_EQ(seen(spy, &Figure::secret), Values(5, 0));
    spy->confidants = {bob.player(), PlayerId{}, alice.player(), bob.player()};
    settle();
    EXPECT_EQ(seen(spy, &Figure::secret), Values(5, 5));
    spy->confidants = {bob.player()};
    spy->secret = 6;
    settle();
    EXPECT_EQ(seen(spy, &Figure::secret), Values(5, 6));
}

TEST_P(ConditionalFields, APlayerInALeaversPlaceInheritsNeitherTeamNorConfidence) {
    const PlayerId leaver = bob.player();
    world().set_team(leaver, 1);
    const auto spy = spawn(Kind::spy, {.team = 1, .plan = 5, .confidants = {leaver}, .secret = 6});
    settle();
    bob.disconnect();
    settle();
    Client& carol = join();
    ASSERT_EQ(carol.player().index, leaver.index);
    world().set_team(leaver, 1);
    settle();
    EXPECT_EQ(world().team(carol.player()), 0U);
    EXPECT_EQ(on(carol, spy).plan + on(carol, spy).secret, 0);
}

TEST_P(ConditionalFields, AFieldWithSeveralNeedsThemAll) {
    world().set_team(alice.player(), 1);
    const auto spy = spawn(Kind::spy, {.guided = true, .team = 1, .signal = 5}, alices());
    settle();
    spy->guided = false;
    world().set_team(bob.player(), 1);
    settle();
    EXPECT_EQ(seen(spy, &Figure::signal), Values(0, 0));
    spy->guided = true;
    settle();
    EXPECT_EQ(seen(spy, &Figure::signal), Values(0, 5));
}

TEST_P(ConditionalFields, AReliableCallBringsOnlyThePermittedOnes) {
    world().set_team(bob.player(), 1);
    const auto spy = spawn(Kind::spy, {.ammo = 1, .pose = 2, .team = 1, .plan = 3, .secret = 4}, alices());
    Figure in_call;
    when(bob, "announce", [&](Handle) { in_call = on(bob, spy); });
    call<&Figure::announce>(spy, 1);
    world().destroy(spy);
    settle();
    EXPECT_THAT((std::array{in_call.ammo, in_call.pose, in_call.plan, in_call.secret}),
                ElementsAre(0, 2, 3, 0));
}

TEST_P(ConditionalFields, OneThatFlickersShowsOnlyPermittedValuesInOrderAndEndsRight) {
    const auto spy = spawn(Kind::spy, {.team = 1});
    settle();
    int newest = 0;
    for (int tick = 1; tick <= 4 * second; ++tick) {
        const bool permitted = tick % 7 < 4;
        world().set_team(bob.player(), permitted ? 1 : 2);
        spy->guided = permitted;
        spy->plan = spy->heading = permitted ? tick : -1;
        advance();
        ASSERT_GE(on(bob, spy).heading, 0);
        ASSERT_GE(on(bob, spy).plan, newest);
        newest = on(bob, spy).plan;
    }
    settle();
    EXPECT_EQ(on(bob, spy).plan, 4 * second);
    EXPECT_EQ(on(bob, spy).heading, 4 * second);
}

TEST_P(ConditionalFields, GoAtTheRateOfTheActorsTier) {
    world().set_team(bob.player(), 1);
    const auto spy = spawn(Kind::spy, {.stance = 1, .team = 1});
    calm();
    for (int tick = 0; tick < 3 * second; ++tick) {
        ++spy->plan;
        advance();
    }
    const int due = std::array{90, 30, 6}[static_cast<std::size_t>(usual_tier())];
    EXPECT_THAT(said(bob, spy, {"plan"}), SizeIs(between(due - 2, due + 1)));
    EXPECT_EQ(bob.world().tier(spy), usual_tier());
    EXPECT_EQ(on(bob, spy).stance, usual_tier() == Tier::foreground ? 1 : 0);
}

}  // namespace conditions_test
