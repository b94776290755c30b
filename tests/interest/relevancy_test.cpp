#include "support/staging.hpp"
#include "support/veils.hpp"

namespace relevancy_test {

using namespace test_game;

struct Hiding : StageTest {
    std::vector<Veiled> all = spawn_veiled(*this, bob.player());

    void set_hidden(bool hidden) {
        for (const Veiled& each : all) each.set_hidden(hidden);
    }
    void set_health(int health) {
        for (const Veiled& each : all) each.actor->health = health;
    }
};

INSTANTIATE_TEST_SUITE_P(, Hiding, every_setting(), testing::PrintToStringParamName());

TEST_P(Hiding, AnActorThatIsHiddenInItsFirstTickIsNeverHeardOf) {
    for (const Veiled& each : all) call<&Figure::announce>(each.actor, 1);
    set_hidden(true);
    settle();
    for (const Veiled& each : all) EXPECT_THAT(said(bob, each.actor), IsEmpty()) << each.veil;
}

TEST_P(Hiding, AnActorGoesAndComesBackAsANewObjectWithCurrentValues) {
    settle();
    for (const Veiled& each : all) on(bob, each.actor).wall = 0;
    set_hidden(true);
    set_health(1);
    settle();
    set_hidden(false);
    settle();
    for (const Veiled& each : all) {
        EXPECT_THAT(said(bob, each.actor), ElementsAre("spawn 100", "destroy", "spawn 1")) << each.veil;
        EXPECT_EQ(on(bob, each.actor).wall, Figure{}.wall) << each.veil;
        EXPECT_EQ(bob.world().tier(each.actor), usual_tier()) << each.veil;
    }
}

TEST_P(Hiding, TakesEffectAtOnce) {
    calm();
    set_hidden(true);
    advance(3);
    for (const Veiled& each : all) EXPECT_FALSE(holds(bob, each.actor)) << each.veil;
}

TEST_P(Hiding, ThatIsUndoneInTheSameTickIsNone) {
    settle();
    set_hidden(true);
    set_hidden(false);
    settle();
    for (const Veiled& each : all)
        EXPECT_THAT(said(bob, each.actor, {"spawn", "destroy"}), SizeIs(1)) << each.veil;
}

TEST_P(Hiding, FasterThanTheRoundTripLeavesOneCurrentCopyOrNone) {
    for (const bool ends_hidden : {false, true}) {
        for (int round = 0; round <= 100; ++round) {
            const bool hidden = (round % 2 == 0) == ends_hidden;
            set_hidden(hidden);
            set_health(hidden ? -1 : round);
            advance(1 + round % 3);
            bob.world().each<Figure>([](const Figure& copy) { ASSERT_GE(copy.health, 0); });
        }
        settle();
        for (const Veiled& each : all) {
            EXPECT_TRUE(comes_and_goes_in_turn(bob, each.actor)) << each.veil;
            ASSERT_EQ(holds(bob, each.actor), !ends_hidden) << each.veil;
            EXPECT_TRUE(ends_hidden || on(bob, each.actor).health == 100) << each.veil;
        }
    }
}

TEST_P(Hiding, IsNotRecursiveSoARefReadsNullUntilItsActorComes) {
    std::vector<Handle> pointers;
    for (const Veiled& each : all) pointers.push_back(spawn(Kind::plain, {.target = each.actor}));
    for (const bool hidden : {true, false, true, false}) {
        set_hidden(hidden);
        advance(2 * second);
        settle();
    }
    for (const Handle pointer : pointers)
        EXPECT_THAT(said(bob, pointer),
                    ElementsAre("spawn 100", "target came", "target is null", "target came"));
}

TEST_P(Hiding, AHiddenArgumentIsNullAndHoldsUpNoLaterCall) {
    const auto own = spawn(Kind::plain, {}, {.owner = bob.player()});
    settle();
    set_hidden(true);
    for (const Veiled& each : all) call<&Figure::introduce>(own, each.actor);
    settle();
    set_hidden(false);
    set_health(5);
    for (const Veiled& each : all) call<&Figure::introduce>(own, each.actor);
    settle();
    Lines due(all.size(), "met nobody");
    due.resize(2 * all.size(), "met 5");
    EXPECT_EQ(said(bob, own, {"met"}), due);
}

TEST_P(Hiding, ACallOfTheTickBeforeRunsBeforeTheActorGoes) {
    for (const Veiled& each : all) call<&Figure::announce>(each.actor, 1);
    advance();
    set_hidden(true);
    settle();
    for (const Veiled& each : all)
        EXPECT_THAT(said(bob, each.actor), ElementsAre("spawn 100", "announce 1", "destroy")) << each.veil;
}

TEST_P(Hiding, AnActorThatIsDestroyedWhileHiddenLeavesItsSlotClean) {
    settle();
    set_hidden(true);
    advance(2);
    for (const Veiled& each : all) world().destroy(each.actor);
    settle();
    for (const Veiled& each : all) {
        EXPECT_THAT(said(bob, each.actor), ElementsAre("spawn 100", "destroy")) << each.veil;
        spawn(each.veil == Veil::filter ? Kind::shy : Kind::pawn, {.health = 1});
    }
    settle();
    EXPECT_THAT(said(bob), Contains("spawn 1").Times(static_cast<int>(all.size())));
}

TEST_P(Hiding, NeverKeepsAnActorFromItsOwnerButByItsRole) {
    set_hidden(true);
    for (const Veiled& each : all) world().set_owner(each.actor, bob.player());
    settle();
    for (const Veiled& each : all) EXPECT_EQ(holds(bob, each.actor), each.veil != Veil::role) << each.veil;
}

struct Relevancies : StageTest {};

INSTANTIATE_TEST_SUITE_P(, Relevancies, every_setting(), testing::PrintToStringParamName());

TEST_P(Relevancies, AlwaysOverridesRoomsDistanceSightAndFilters) {
    const auto lurker = spawn(Kind::lurker, {.position = {400}, .wall = -1}, {.room = 1});
    const auto shy = spawn(Kind::shy, {.hidden_from = {bob.player()}});
    world().set_cull_distance(lurker, 10);
    for (const auto& actor : {lurker, shy}) world().set_relevancy(actor, Relevancy::always);
    settle();
    EXPECT_EQ(bob.world().count<Figure>(), 2U);
    for (const auto& actor : {lurker, shy}) world().set_relevancy(actor, Relevancy::usual);
    settle();
    EXPECT_EQ(bob.world().count<Figure>(), 0U);
}

TEST_P(Relevancies, OwnerOnlyFollowsTheOwnerThroughAChain) {
    const auto pawn = spawn(Kind::plain, {}, alices());
    const auto diary = spawn(Kind::plain, {}, {.owner_actor = pawn});
    world().set_relevancy(diary, Relevancy::owner_only);
    settle();
    EXPECT_FALSE(holds(bob, diary));
    world().set_owner(pawn, bob.player());
    diary->health = 1;
    settle();
    EXPECT_THAT(said(alice, diary, {"spawn", "health", "destroy"}), ElementsAre("spawn 100", "destroy"));
    EXPECT_EQ(on(bob, diary).health, 1);
}

TEST_P(Relevancies, WithOwnerAddsToTheActorsOwnFiltersAndWithoutAnOwnerActorIsAsUsual) {
    const auto pawn = spawn(Kind::plain, {.position = {100}});
    const auto weapon = spawn(Kind::shy, {.hidden_from = {alice.player()}}, {.owner_actor = pawn});
    world().set_relevancy(weapon, Relevancy::with_owner);
    settle();
    EXPECT_FALSE(holds(alice, weapon));
    EXPECT_TRUE(holds(bob, weapon));
    world().set_cull_distance(pawn, 50);
    settle();
    EXPECT_FALSE(holds(bob, weapon));
    world().destroy(pawn);
    settle();
    EXPECT_TRUE(holds(bob, weapon));
}

TEST_P(Relevancies, AnOwnerActorAloneHidesNothing) {
    const auto pawn = spawn(Kind::plain, {}, {.room = 1});
    const auto weapon = spawn(Kind::plain, {}, {.owner_actor = pawn});
    settle();
    EXPECT_TRUE(holds(bob, weapon));
}

TEST_P(Relevancies, AFilterForOnePlayerLeavesTheOthersCopyAlone) {
    const auto actor = spawn(Kind::plain);
    world().enter_room(alice.player(), 1);
    settle();
    for (int round = 0; round < 40; ++round) {
        world().set_room(actor, round % 2 == 0 ? 1 : 0);
        actor->health = 200 + round;
        const int before = on(alice, actor).health;
        advance(1 + round % 7);
        ASSERT_GE(on(alice, actor).health, before);
    }
    settle();
    EXPECT_THAT(said(alice, actor, {"spawn", "destroy"}), SizeIs(1));
    EXPECT_EQ(on(alice, actor).health, 239);
}

TEST_P(Relevancies, AFilterIsAskedWhileTheActorIsDormant) {
    const auto shy = spawn(Kind::shy);
    world().set_dormant(shy);
    settle();
    shy->hidden_from = {bob.player()};
    settle();
    EXPECT_FALSE(holds(bob, shy));
}

}  // namespace relevancy_test
