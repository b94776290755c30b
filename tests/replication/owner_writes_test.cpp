#include "support/staging.hpp"

namespace owner_writes_test {

using namespace test_game;

struct OwnerWrites : StageTest {
    Ref<Figure> pawn = spawn(Kind::pawn, {.aim = 10}, alices());

    OwnerWrites() { settle(); }

    /// On the server, at Alice's and at Bob's.
    std::array<int, 3> seen(int Figure::*member) {
        return {(*pawn).*member, on(alice, pawn).*member, on(bob, pawn).*member};
    }
    std::uint64_t refused(CallStatus why) { return server().stats().refused_calls[why]; }
};

INSTANTIATE_TEST_SUITE_P(, OwnerWrites, every_setting(), testing::PrintToStringParamName());

TEST_P(OwnerWrites, GoThroughTheCheckToTheServerAndOnToTheOthers) {
    on(alice, pawn).aim = 44;
    on(alice, pawn).aim = 45;
    settle();
    EXPECT_THAT(seen(&Figure::aim), Each(45));
    EXPECT_THAT(said(world(), pawn, {"check"}), ElementsAre("check 45"));
    EXPECT_THAT(said(bob, pawn, {"aim"}), ElementsAre("aim was 10"));
    EXPECT_THAT(said(alice, pawn, {"aim"}), IsEmpty());
    EXPECT_EQ(server().stats().refused_calls.total(), 0U);
}

TEST_P(OwnerWrites, TheCheckMayClampAlsoToTheValueThatTheServerHad) {
    for (const int wish : {120, 130, 130}) {
        on(alice, pawn).aim = wish;
        settle();
        EXPECT_THAT(seen(&Figure::aim), Each(90));
    }
    EXPECT_EQ(refused(CallStatus::overruled), 3U);
}

TEST_P(OwnerWrites, TheCheckMayRefuseAndTheOwnerIsSetBack) {
    on(alice, pawn).aim = -1;
    settle();
    EXPECT_THAT(seen(&Figure::aim), Each(10));
    EXPECT_THAT(said(alice, pawn, {"aim"}), ElementsAre("aim was -1"));
    EXPECT_THAT(said(bob, pawn, {"aim"}), IsEmpty());
    EXPECT_EQ(refused(CallStatus::overruled), 1U);
}

TEST_P(OwnerWrites, ARefusalDoesNotUndoALaterGoodWrite) {
    on(alice, pawn).aim = -1;
    advance(2);
    on(alice, pawn).aim = 20;
    settle();
    EXPECT_THAT(seen(&Figure::aim), Each(20));
}

TEST_P(OwnerWrites, TheEchoOfAnOlderOneNeverPullsTheOwnerBack) {
    for (int aim = 11; aim <= 90; ++aim) {
        on(alice, pawn).aim = aim;
        advance(1 + aim % 3);
        ASSERT_EQ(on(alice, pawn).aim, aim);
    }
    settle();
    EXPECT_THAT(seen(&Figure::aim), Each(90));
}

TEST_P(OwnerWrites, OneThatReturnsToTheOldValueWithinARoundTripEndsThere) {
    on(alice, pawn).aim = 20;
    advance(2);
    on(alice, pawn).aim = 10;
    settle();
    EXPECT_THAT(seen(&Figure::aim), Each(10));
}

TEST_P(OwnerWrites, TheServersOwnWriteReachesTheOwnerAndIsNotSentBack) {
    pawn->aim = 200;
    settle();
    EXPECT_THAT(seen(&Figure::aim), Each(200));
    EXPECT_THAT(said(world(), pawn, {"check"}), IsEmpty());
}

TEST_P(OwnerWrites, BothSidesAgreeInTheEndWhenTheirWritesCross) {
    for (int round = 0; round < 40; ++round) {
        on(alice, pawn).aim = round;
        pawn->aim = 50 + round;
        advance(round % 3);
    }
    settle();
    EXPECT_THAT(seen(&Figure::aim), Each(pawn->aim));
}

TEST_P(OwnerWrites, AnotherClientsStayThereEvenOnceItIsTheOwner) {
    on(bob, pawn).aim = 33;
    settle();
    EXPECT_THAT(seen(&Figure::aim), ElementsAre(10, 10, 33));
    world().set_owner(pawn, bob.player());
    settle();
    EXPECT_THAT(seen(&Figure::aim), Each(10));
}

TEST_P(OwnerWrites, OneThatCrossesAHandOverIsRefusedAndUndone) {
    on(alice, pawn).aim = 20;
    world().set_owner(pawn, bob.player());
    settle();
    EXPECT_THAT(seen(&Figure::aim), Each(10));
    on(bob, pawn).aim = 30;
    settle();
    EXPECT_THAT(seen(&Figure::aim), Each(30));
}

TEST_P(OwnerWrites, AreHeldToTheirRateAndBothSidesAgreeInTheEnd) {
    int changes = 0;
    for (int tick = 1; tick <= 3 * second; ++tick) {
        const int before = pawn->emote;
        on(alice, pawn).emote = tick;
        advance();
        changes += pawn->emote != before ? 1 : 0;
    }
    settle();
    EXPECT_THAT(changes, between(3, 5 + 3 * 5));
    EXPECT_THAT(seen(&Figure::emote), Each(pawn->emote));
    EXPECT_TRUE(alice.connected());
}

TEST_P(OwnerWrites, OneOutsideItsFormatNeverReachesTheServerAsThat) {
    on(alice, pawn).emote = 999;
    settle();
    EXPECT_THAT(pawn->emote, between(0, 200));
    EXPECT_EQ(on(bob, pawn).emote, pawn->emote);
    EXPECT_TRUE(alice.connected());
}

TEST_P(OwnerWrites, WithOwnerOnlyTheyStopAtTheServer) {
    on(alice, pawn).memo = 7;
    settle();
    EXPECT_THAT(seen(&Figure::memo), ElementsAre(7, 7, 0));
}

TEST_P(OwnerWrites, WorkThroughAnOwnerChainOnADumbProxy) {
    const auto turret = spawn(Kind::pawn, {}, {.owner_actor = pawn});
    world().set_remote_role(turret, Role::dumb_proxy);
    settle();
    on(alice, turret).aim = 5;
    settle();
    EXPECT_EQ(on(bob, turret).aim, 5);
}

TEST_P(OwnerWrites, ADormantActorsOwnerStillHearsOfARefusal) {
    world().set_dormant(pawn);
    settle();
    on(alice, pawn).aim = -1;
    settle();
    EXPECT_EQ(on(alice, pawn).aim, 10);
}

TEST_P(OwnerWrites, TheCheckMayDestroyTheActor) {
    when(world(), "check", [&](Handle actor) { world().destroy(actor); });
    on(alice, pawn).aim = 120;
    on(alice, pawn).memo = 1;
    settle();
    EXPECT_FALSE(holds(alice, pawn));
    EXPECT_TRUE(alice.connected());
}

}  // namespace owner_writes_test
