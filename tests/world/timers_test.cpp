#include "support/staging.hpp"

namespace timers_test {

using namespace test_game;

struct Timers : testing::Test, Stage {
    Ref<Figure> actor = spawn(Kind::plain);
    int runs = 0;
    std::function<void()> count = [this] { ++runs; };

    Timers() { advance(); }
};

TEST_F(Timers, OneRunsOnceInTheFirstTickAfterItsDelay) {
    world().set_timer(actor, 110ms, count);
    advance(3);
    EXPECT_EQ(runs, 0);
    advance();
    EXPECT_EQ(runs, 1);
    advance(second);
    EXPECT_EQ(runs, 1);
}

TEST_F(Timers, OneWithoutADelayWaitsForTheNextTickEvenIfATimerSetsIt) {
    std::function<void()> again = [&] {
        ++runs;
        world().set_timer(actor, {}, again);
    };
    world().set_timer(actor, {}, again);
    EXPECT_EQ(runs, 0);
    advance(5);
    EXPECT_EQ(runs, 5);
}

TEST_F(Timers, ARepeatingOneKeepsItsPaceUntilItIsCleared) {
    const TimerId timer = world().set_timer(actor, 250ms, count, {.repeat = true});
    advance(10 * second + 2);
    EXPECT_EQ(runs, 40);
    world().clear_timer(timer);
    advance(second);
    EXPECT_EQ(runs, 40);
}

TEST_F(Timers, TheyRunInTheOrderOfTheirTimes) {
    std::vector<int> order;
    for (const int delay : {95, 75, 85, 10})
        world().set_timer(actor, delay * 1ms, [&order, delay] { order.push_back(delay); });
    advance(second);
    EXPECT_THAT(order, ElementsAre(10, 75, 85, 95));
}

TEST_F(Timers, AnIdIsNeverUsedForAnother) {
    const TimerId spent = world().set_timer(actor, {}, count);
    advance(2);
    EXPECT_NE(world().set_timer(actor, {}, count), spent);
    world().clear_timer(spent);
    world().clear_timer(TimerId::none);
    advance(2);
    EXPECT_EQ(runs, 2);
}

TEST_F(Timers, OneMayClearItselfAndAnotherThatIsDue) {
    TimerId own = TimerId::none;
    TimerId other = TimerId::none;
    const auto clear_both = [&] {
        world().clear_timer(own);
        world().clear_timer(other);
        ++runs;
    };
    own = world().set_timer(actor, 10ms, clear_both, {.repeat = true});
    other = world().set_timer(actor, 20ms, count);
    advance(second);
    EXPECT_EQ(runs, 1);
}

TEST_F(Timers, TheyEndWithTheirActorAndDoNotPassToItsSuccessor) {
    world().set_timer(actor, 10ms, [&] { world().destroy(actor); }, {.repeat = true});
    world().set_timer(actor, 20ms, count);
    world().set_timer(actor, 2s, count);
    advance(second);
    world().set_timer(actor, {}, count);
    ASSERT_EQ(spawn(Kind::plain).handle().index, actor.handle().index);
    advance(2 * second);
    EXPECT_EQ(runs, 0);
}

TEST_F(Timers, TheyGoOnWhileTheActorIsDormant) {
    world().set_dormant(actor);
    world().set_timer(actor, 500ms, count);
    advance(second);
    EXPECT_EQ(runs, 1);
}

/// Each side sets a marked and an unmarked timer when the actor appears.
struct TimersOfProxies : StageTest {
    Ref<Figure> actor;

    TimersOfProxies() {
        for (const Side side : {Side{world()}, Side{alice}, Side{bob}}) {
            when(side, "spawn", [&here = side.world](Handle self) {
                here.set_timer(self, 100ms, [&here, self] { say(here, self, "timer marked"); },
                               {.simulated = true});
                here.set_timer(self, 200ms, [&here, self] { say(here, self, "timer unmarked"); });
            });
        }
        actor = spawn(Kind::pawn, {}, alices());
    }

    Lines timers_on(Side side) const { return said(side, actor, {"timer"}); }
};

INSTANTIATE_TEST_SUITE_P(, TimersOfProxies, every_setting(), testing::PrintToStringParamName());

TEST_P(TimersOfProxies, RunAsTheRoleAllows) {
    world().possess(actor, alice.player());
    settle();
    EXPECT_THAT(timers_on(world()), ElementsAre("timer marked", "timer unmarked"));
    EXPECT_THAT(timers_on(alice), ElementsAre("timer marked", "timer unmarked"));
    EXPECT_THAT(timers_on(bob), ElementsAre("timer marked"));
}

TEST_P(TimersOfProxies, WaitUntilTheRoleAllowsThem) {
    world().set_remote_role(actor, Role::dumb_proxy);
    settle();
    EXPECT_THAT(timers_on(alice), IsEmpty());
    EXPECT_THAT(timers_on(bob), IsEmpty());
    world().set_remote_role(actor, Role::simulated_proxy);
    settle();
    EXPECT_THAT(timers_on(bob), ElementsAre("timer marked"));
    world().tear_off(actor);
    settle();
    EXPECT_THAT(timers_on(bob), ElementsAre("timer marked", "timer unmarked"));
}

TEST_P(TimersOfProxies, EndWhenTheActorIsHiddenThoughItComesBack) {
    settle();
    bool ran = false;
    bob.world().set_timer(actor, 7s, [&] { ran = true; }, {.simulated = true});
    world().set_room(actor, 1);
    settle();
    world().set_room(actor, 0);
    settle();
    settle();
    EXPECT_FALSE(ran);
    EXPECT_THAT(timers_on(bob), ElementsAre("timer marked", "timer marked"));
}

}  // namespace timers_test
