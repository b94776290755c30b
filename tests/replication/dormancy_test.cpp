#include "support/staging.hpp"

namespace dormancy_test {

using namespace test_game;

/// One actor that all get alike, one with an owner's fields, and one that goes per viewer.
struct Dormancy : StageTest {
    std::array<Ref<Figure>, 3> sleepers{spawn(Kind::plain), spawn(Kind::pawn, {}, alices()),
                                        spawn(Kind::bag)};

    Dormancy() { settle(); }

    void for_each(void (World::*operation)(Handle)) {
        for (const auto& sleeper : sleepers) (world().*operation)(sleeper);
    }
    void set_health(int health) {
        for (const auto& sleeper : sleepers) sleeper->health = health;
    }
    void fall_asleep() {
        for_each(&World::set_dormant);
        settle();
    }
    std::vector<int> healths() {
        std::vector<int> found;
        for (const auto& sleeper : sleepers)
            found.insert(found.end(), {on(alice, sleeper).health, on(bob, sleeper).health});
        return found;
    }
};

INSTANTIATE_TEST_SUITE_P(, Dormancy, every_setting(), testing::PrintToStringParamName());

TEST_P(Dormancy, TheStateAtTheEndOfThatTickStillArrivesAlsoForALateJoiner) {
    for_each(&World::set_dormant);
    set_health(1);
    EXPECT_TRUE(world().is_dormant(sleepers[0]));
    settle();
    EXPECT_THAT(healths(), Each(1));
    Client& late = join();
    settle();
    EXPECT_THAT(said(late), ElementsAre("spawn 1", "spawn 1", "spawn 1"));
}

TEST_P(Dormancy, ASleeperCostsNothingWhateverIsWrittenToIt) {
    Client& carol = join();
    fall_asleep();
    calm();
    const std::uint64_t idle = bytes_down_during(2 * second, carol);
    server().on_tick([&](Step step) { set_health(static_cast<int>(step.tick)); });
    EXPECT_LE(bytes_down_during(2 * second, carol), idle + 10);
}

TEST_P(Dormancy, WakingSendsWhatWasWrittenMeanwhileAndAllThatFollows) {
    fall_asleep();
    set_health(1);
    sleepers[2]->items = {4};
    advance(3 * second);
    for_each(&World::wake);
    EXPECT_FALSE(world().is_dormant(sleepers[0]));
    settle();
    EXPECT_THAT(healths(), Each(1));
    EXPECT_THAT(on(bob, sleepers[2]).items, ElementsAre(4));
    set_health(2);
    settle();
    EXPECT_THAT(healths(), Each(2));
}

TEST_P(Dormancy, WakingAndSleepingInOneTickSendsTheStateOnce) {
    fall_asleep();
    for_each(&World::wake);
    set_health(1);
    fall_asleep();
    EXPECT_THAT(healths(), Each(1));
}

TEST_P(Dormancy, AForcedUpdateArrivesAndLeavesTheActorAsleep) {
    fall_asleep();
    for_each(&World::force_update);
    set_health(1);
    settle();
    EXPECT_THAT(healths(), Each(1));
    EXPECT_TRUE(world().is_dormant(sleepers[0]));
}

TEST_P(Dormancy, StepsAndCallsGoOnAndAReliableCallBringsTheState) {
    fall_asleep();
    const int steps = sleepers[0]->steps;
    set_health(1);
    for (const auto& sleeper : sleepers) call<&Figure::announce>(sleeper, 2);
    call<&Figure::request>(on(alice, sleepers[1]), 3);
    settle();
    for (const auto& sleeper : sleepers)
        EXPECT_THAT(said(bob, sleeper), ElementsAre("spawn 100", "health was 100", "announce 2"));
    EXPECT_THAT(healths(), Each(1));
    EXPECT_THAT(said(world(), {}, {"request"}), SizeIs(1));
    EXPECT_EQ(sleepers[0]->steps, steps + 3 * second);
}

TEST_P(Dormancy, AChangeOfOwnerOrRoleArrivesWithTheState) {
    fall_asleep();
    set_health(1);
    sleepers[1]->ammo = 5;
    world().set_remote_role(sleepers[0], Role::dumb_proxy);
    world().set_owner(sleepers[1], bob.player());
    settle();
    EXPECT_EQ(bob.world().role(sleepers[0]), Role::dumb_proxy);
    EXPECT_EQ(on(bob, sleepers[0]).health, 1);
    EXPECT_EQ(on(bob, sleepers[1]).ammo, 5);
    EXPECT_FALSE(alice.world().owns(sleepers[1]));
}

TEST_P(Dormancy, ASleeperIsStillHiddenShownBroughtNearAndDestroyed) {
    for (const auto& sleeper : sleepers) sleeper->stance = 3;
    fall_asleep();
    for (const auto& sleeper : sleepers) world().set_room(sleeper, 1);
    settle();
    EXPECT_EQ(bob.world().count<Figure>(), 0U);
    for (const auto& sleeper : sleepers) world().set_room(sleeper, 0);
    settle();
    for (const auto& sleeper : sleepers) server().set_bias(sleeper, pinned);
    settle();
    for (const auto& sleeper : sleepers) EXPECT_EQ(on(bob, sleeper).stance, 3);
    for_each(&World::destroy);
    settle();
    EXPECT_EQ(bob.world().count<Figure>(), 0U);
}

TEST_P(Dormancy, TheNextActorInASleepersSlotIsAwake) {
    fall_asleep();
    world().destroy(sleepers[0]);
    settle();
    const auto successor = spawn(Kind::plain);
    ASSERT_EQ(successor.handle().index, sleepers[0].handle().index);
    world().set_dormant(sleepers[0]);
    settle();
    successor->health = 1;
    settle();
    EXPECT_EQ(on(bob, successor).health, 1);
}

}  // namespace dormancy_test
