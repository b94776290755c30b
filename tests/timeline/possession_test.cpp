#include <gmock/gmock.h>

#include "support/course.hpp"

namespace possession_test {

using namespace test_course;

/// The steps that ran on an actor, on the server.
std::vector<Notes::Ran> steps_of(Course& course, Handle actor) {
    std::vector<Notes::Ran> steps = notes(course.world()).inputs;
    std::erase_if(steps, [&](const Notes::Ran& ran) { return ran.actor != actor; });
    return steps;
}

/// Each input that a client has made, bar the newest, ran once: in its tick and on its actor.
void expect_all_ran(Course& course, const Racer& racer, Tick since) {
    const std::vector<Notes::Ran>& ran = notes(course.world()).inputs;
    for (const Notes::Ran& made : notes(racer.world()).inputs) {
        if (made.step.tick < since || made.step.tick > course.world().tick() ||
            made.step.pass != Step::Pass::first)
            continue;
        const auto is_it = [&](const Notes::Ran& each) {
            return each.actor == made.actor && each.step.tick == made.step.tick &&
                   each.keys.number == made.keys.number;
        };
        ASSERT_EQ(std::ranges::count_if(ran, is_it), 1)
            << "input " << made.keys.number << ", " << made.step.tick - since << " ticks on";
    }
}

TEST(Possession, TwoPlayersSwapSeatsAtOneTickWithNoInputLostOrDoubled) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        Course course{{.seed = seed}};
        Racer& driver = course.enter(far_and_lossy);
        Racer& gunner = course.enter(far_and_lossy, {0, 1, 0});
        gunner.keys.number = 100'000;
        course.play(3s);
        const Tick asked = course.world().tick();
        course.world().possess(gunner.truth, driver.client->player());
        course.world().possess(driver.truth, gunner.client->player());
        course.play(2s);

        std::vector<Tick> changes;
        for (const Handle seat : {driver.truth.handle(), gunner.truth.handle()}) {
            const std::vector<Notes::Ran> steps = steps_of(course, seat);
            for (std::size_t i = 1; i < steps.size(); ++i) {
                ASSERT_EQ(steps[i].step.tick, steps[i - 1].step.tick + 1) << "seed " << seed;
                if (steps[i].step.tick > asked &&
                    std::abs(steps[i].keys.number - steps[i - 1].keys.number) > 50'000)
                    changes.push_back(steps[i].step.tick);
            }
        }
        ASSERT_THAT(changes, testing::ElementsAre(testing::Lt(asked + 20), changes.front()))
            << "seed " << seed;
        expect_all_ran(course, driver, asked);
        expect_all_ran(course, gunner, asked);
        EXPECT_EQ(driver.world().possessed(), gunner.truth.handle());
        EXPECT_FALSE(driver.world().is_predicted(driver.truth));
        EXPECT_TRUE(driver.world().is_predicted(gunner.truth));
    }
}

TEST(Possession, InputsOnTheirWayStillSteerTheActorThatAPlayerLeaves) {
    Course course;
    Racer& racer = course.enter(far);
    racer.keys.forward = 1;
    const auto next = course.world().spawn<Runner>();
    course.play(1s);
    course.world().possess(next, racer.client->player());
    course.play(2s);
    EXPECT_EQ(steps_of(course, racer.truth).back().step.tick + 1, steps_of(course, next).front().step.tick);
    expect_all_ran(course, racer, 0);
    EXPECT_THAT(racer.corrections, testing::IsEmpty());
    EXPECT_EQ(course.server().stats().inputs.dropped, 0U);
}

TEST(Possession, UnpossessAndAnotherOwnerEndItAtOnce) {
    for (const bool by_owner : {false, true}) {
        Course course;
        Racer& racer = course.enter(far);
        by_owner ? course.world().set_owner(racer.truth, {}) : course.world().unpossess(racer.truth);
        const std::size_t before = notes(course.world()).inputs.size();
        course.play(1s);
        EXPECT_EQ(notes(course.world()).inputs.size(), before);
        EXPECT_GT(course.server().stats().inputs.dropped, 3U);
        EXPECT_EQ(racer.world().owns(racer.copy), !by_owner);
        EXPECT_EQ(racer.world().role(racer.copy), Role::simulated_proxy);
    }
}

TEST(Possession, UnpossessAlsoEndsAHandoverAtOnce) {
    for (const int wait : {0, 3}) {
        Course course;
        Racer& racer = course.enter(far);
        course.world().possess(course.world().spawn<Runner>(), racer.client->player());
        course.advance(wait);
        course.world().unpossess(racer.truth);
        const Tick last = course.world().tick();
        course.play(1s);
        EXPECT_EQ(steps_of(course, racer.truth).back().step.tick, last);
    }
}

TEST(Possession, AnActorThatIsPassedOnInEveryTickNeverHasTwoSteps) {
    Course course;
    const std::array racers{&course.enter(far), &course.enter({.delay = 10ms}), &course.enter(far_and_lossy)};
    const Handle prize = racers[0]->truth;
    for (std::size_t turn = 0; turn < 200; ++turn) {
        course.world().possess(prize, racers[turn % 3]->client->player());
        course.advance(static_cast<int>(turn % 7 * (turn % 4)));
    }
    course.play(2s);
    const std::vector<Notes::Ran> steps = steps_of(course, prize);
    for (std::size_t i = 1; i < steps.size(); ++i) ASSERT_GT(steps[i].step.tick, steps[i - 1].step.tick);
    EXPECT_EQ(steps.back().step.tick, course.world().tick());
    EXPECT_EQ(steps.back().step.pass, Step::Pass::first);
}

struct Lever {
    bool up = false;

    static constexpr auto replication() { return describe<Lever>("Lever", field<&Lever::up>("up")); }
};

struct Crane {
    int height = 0;

    void lift(const Lever& lever, Step /*step*/) { height += lever.up ? 1 : 0; }

    static constexpr auto replication() {
        return describe<Crane>("Crane", field<&Crane::height>("height", predicted), each_tick<&Crane::lift>);
    }
};

struct Barrow {
    int distance = 0;

    void push(const int& pace, Step /*step*/) { distance += pace; }

    static constexpr auto replication() {
        return describe<Barrow>("Barrow", field<&Barrow::distance>("distance", predicted),
                                each_tick<&Barrow::push>);
    }
};

TEST(Possession, APlayerSteersSeveralActorsEachWithItsOwnInput) {
    Rig rig{Schema::of<Crane, Barrow>(), {.conditions = far}};
    World& world = rig.server().world();
    const auto rising = world.spawn<Crane>();
    const auto resting = world.spawn<Crane>();
    const auto barrow = world.spawn<Barrow>();
    const std::vector<Handle> all{rising, resting, barrow};
    rig.server().on_join([&](PlayerId player) {
        for (const Handle actor : all) world.possess_also(actor, player);
    });
    Client& client = rig.add_client();
    client.on_input([&](Handle crane) { return Lever{crane == rising}; });
    client.on_input([] { return 2; });
    rig.advance(3 * second);

    EXPECT_EQ(world.all_possessed_by(client.player()), all);
    EXPECT_EQ(client.world().all_possessed(), all);
    EXPECT_GT(rising->height, 2 * second);
    EXPECT_EQ(resting->height, 0);
    EXPECT_EQ(barrow->distance, 2 * rising->height);
    EXPECT_EQ(client.stats().timeline.corrections, 0U);

    world.unpossess(rising);
    rig.advance(second);
    EXPECT_EQ(client.world().possessed(), resting.handle());
    EXPECT_EQ(barrow->distance, 2 * (rising->height + second));
}

}  // namespace possession_test
