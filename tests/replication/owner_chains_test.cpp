#include "support/staging.hpp"

namespace owner_chains_test {

using namespace test_game;

struct OwnerChains : StageTest {
    Ref<Figure> pawn = spawn(Kind::pawn, {}, alices());
    Ref<Figure> weapon = spawn(Kind::pawn, {.ammo = 30}, {.owner_actor = pawn});
    Ref<Figure> scope = spawn(Kind::plain, {}, {.owner_actor = weapon});

    OwnerChains() { settle(); }
};

INSTANTIATE_TEST_SUITE_P(, OwnerChains, every_setting(), testing::PrintToStringParamName());

TEST_P(OwnerChains, ThePlayerAtTheEndOwnsEveryLink) {
    EXPECT_EQ(world().owner(scope), alice.player());
    EXPECT_THAT(world().owned_by(alice.player()),
                UnorderedElementsAre(pawn.handle(), weapon.handle(), scope.handle()));
    EXPECT_TRUE(alice.world().owns(scope));
    EXPECT_EQ(alice.world().owner(scope), alice.player());
    EXPECT_EQ(alice.world().tier(scope), Tier::foreground);
    EXPECT_EQ(on(alice, weapon).ammo, 30);
    EXPECT_FALSE(bob.world().owns(scope));
    EXPECT_EQ(on(bob, weapon).ammo, 0);
}

TEST_P(OwnerChains, CallsFollowTheChainBothWays) {
    EXPECT_EQ(call<&Figure::tell>(scope, 1), CallStatus::accepted);
    EXPECT_EQ(call<&Figure::request>(on(alice, scope), 2), CallStatus::accepted);
    EXPECT_EQ(call<&Figure::request>(on(bob, scope), 3), CallStatus::not_owner);
    settle();
    EXPECT_THAT(said(alice, scope, {"tell"}), ElementsAre("tell 1"));
    EXPECT_THAT(said(bob, scope, {"tell"}), IsEmpty());
    EXPECT_THAT(said(world(), scope, {"request"}), ElementsAre("request 2"));
}

TEST_P(OwnerChains, HandingOverTheFirstLinkHandsOverAll) {
    world().set_owner(pawn, bob.player());
    weapon->ammo = 29;
    settle();
    EXPECT_EQ(on(bob, weapon).ammo, 29);
    EXPECT_EQ(on(alice, weapon).ammo, 30);
    EXPECT_THAT(said(bob, scope, {"owned", "disowned"}), ElementsAre("owned"));
    EXPECT_THAT(said(alice, scope, {"disowned"}), SizeIs(1));
    EXPECT_THAT(said(world(), scope), ElementsAre("spawn 100", "owned"));
    EXPECT_THAT(world().owned_by(alice.player()), IsEmpty());
}

TEST_P(OwnerChains, AWeaponThatIsPickedUpChangesHandsWithWhatItOwns) {
    const auto finder = spawn(Kind::pawn, {}, {.owner = bob.player()});
    world().set_owner_actor(weapon, finder);
    settle();
    EXPECT_TRUE(bob.world().owns(scope));
    EXPECT_FALSE(alice.world().owns(scope));
    EXPECT_EQ(alice.world().owner_actor(weapon), finder.handle());
    EXPECT_EQ(on(bob, weapon).ammo, 30);
}

TEST_P(OwnerChains, AWeaponThatMovesBetweenOnePlayersActorsStaysOwned) {
    const auto holster = spawn(Kind::plain, {}, alices());
    forget(alice);
    world().set_owner_actor(weapon, holster);
    settle();
    EXPECT_THAT(said(alice, weapon), IsEmpty());
    EXPECT_EQ(alice.world().owner_actor(weapon), holster.handle());
}

TEST_P(OwnerChains, APlayerTakesThePlaceOfAnOwnerActor) {
    world().set_owner(weapon, bob.player());
    world().set_owner(pawn, {});
    settle();
    EXPECT_FALSE(world().owner_actor(weapon));
    EXPECT_FALSE(bob.world().owner_actor(weapon));
    EXPECT_TRUE(bob.world().owns(scope));
}

TEST_P(OwnerChains, DestroyingALinkLeavesTheRestWithoutAnOwner) {
    world().destroy(pawn);
    settle();
    spawn(Kind::pawn, {}, alices());
    settle();
    EXPECT_FALSE(world().owner(scope));
    EXPECT_FALSE(alice.world().owns(weapon));
    EXPECT_TRUE(holds(alice, scope));
    EXPECT_EQ(call<&Figure::tell>(scope, 1), CallStatus::no_owner);
}

TEST_P(OwnerChains, ALeaversChainStaysWhole) {
    alice.disconnect();
    settle();
    EXPECT_FALSE(world().owner(scope));
    world().set_owner(pawn, bob.player());
    settle();
    EXPECT_TRUE(bob.world().owns(scope));
}

TEST_P(OwnerChains, AClientOwnsThroughALinkThatItDoesNotHold) {
    world().set_remote_role(weapon, Role::none);
    settle();
    EXPECT_FALSE(holds(alice, weapon));
    EXPECT_TRUE(alice.world().owns(scope));
}

TEST_P(OwnerChains, ClientsLearnTheLinksOfTypesThatSendThem) {
    const auto rocket = spawn(Kind::pawn, {}, {.instigator = pawn});
    world().set_instigator(scope, pawn);
    settle();
    EXPECT_EQ(bob.world().instigator(rocket), pawn.handle());
    EXPECT_EQ(bob.world().owner_actor(weapon), pawn.handle());
    EXPECT_FALSE(world().owner(rocket));
    EXPECT_EQ(world().instigator(scope), pawn.handle());

    world().set_instigator(rocket, weapon);
    settle();
    EXPECT_EQ(bob.world().instigator(rocket), weapon.handle());
}

TEST_P(OwnerChains, ACallbackOfAHandOverMayDestroyTheOtherLinks) {
    when(world(), "owned", [&](Handle) {
        world().destroy(weapon);
        world().destroy(scope);
    });
    world().set_owner(pawn, bob.player());
    settle();
    EXPECT_THAT(world().owned_by(bob.player()), ElementsAre(pawn.handle()));
    EXPECT_EQ(bob.world().count<Figure>(), 1U);
}

}  // namespace owner_chains_test
