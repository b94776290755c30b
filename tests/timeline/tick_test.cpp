#include "support/testing.hpp"

namespace tick_test {

using namespace test_game;

struct Clockwork {
    Tick last_tick = 0;
    float age = 0;

    void step(Step now) {
        last_tick = now.tick;
        age += now.seconds;
    }

    static constexpr auto replication() {
        return describe<Clockwork>("Clockwork", field<&Clockwork::last_tick>("last_tick"),
                                   each_tick<&Clockwork::step>);
    }
};

/// A standalone game at 50 ticks a second, on a clock that starts anywhere.
struct Ticks : testing::Test {
    static constexpr Time start{-123h};

    Server server{Schema::of<Clockwork>(), {.tick_rate = 50}};
    Ref<Clockwork> clockwork = server.world().spawn<Clockwork>();

    Ticks() {
        server.on_warning([](std::string_view) {});
        server.update(start);
    }
};

TEST_F(Ticks, TheFirstUpdateRunsTheFirstAndTheNextComesAPeriodLater) {
    EXPECT_EQ(clockwork->last_tick, 1U);
    EXPECT_EQ(server.next_tick_at(), start + 20ms);
    server.update(start + 19ms);
    EXPECT_EQ(server.world().tick(), 1U);
    server.update(start + 20ms);
    EXPECT_EQ(server.world().tick(), 2U);
}

TEST_F(Ticks, TheRateDoesNotDependOnTheFrameRate) {
    for (Time now = start; now <= start + 10s; now += 7ms) server.update(now);
    EXPECT_EQ(clockwork->last_tick, 500U);
    EXPECT_NEAR(clockwork->age, 10, 0.001);
}

TEST_F(Ticks, ALateUpdateStepsSeveralAndSendsTheLast) {
    server.update(start + 60ms);
    EXPECT_EQ(clockwork->last_tick, 4U);
    EXPECT_EQ(server.stats().ticks_sent, 2U);
}

TEST_F(Ticks, ALongPauseIsLetGo) {
    server.update(start + 1h);
    EXPECT_THAT(server.world().tick(), testing::AnyOf(5U, 6U));
    EXPECT_GT(server.next_tick_at(), start + 1h);
    EXPECT_LE(server.next_tick_at(), start + 1h + 20ms);
}

TEST_F(Ticks, AClockThatStepsBackRunsNone) {
    server.update(start - 1s);
    EXPECT_EQ(server.world().tick(), 1U);
}

TEST_F(Ticks, OnTickRunsAfterTheStepsAndBeforeTheCapture) {
    Client host{Schema::of<Clockwork>(), server.local_transport()};
    server.on_tick([&](Step) { clockwork->last_tick += 1000; });
    for (Time now = start; now < start + 1s; now += 20ms) {
        server.update(now);
        host.update(now);
    }
    EXPECT_EQ(host.world().get<Clockwork>(clockwork)->last_tick, server.world().tick() + 1000);
}

TEST(TickStamps, SayWhichTickAClientsValuesAreFrom) {
    Rig rig{Schema::of<Clockwork>(), {.conditions = hostile}};
    Client& client = rig.add_client();
    const auto copy = client.world().get<Clockwork>(rig.server().world().spawn<Clockwork>());
    ASSERT_TRUE(rig.advance_until([&] { return static_cast<bool>(copy); }));
    for (int tick = 0; tick < 200; ++tick) {
        const Tick heard_of = client.world().tick();
        rig.advance();
        ASSERT_EQ(client.world().updated_at(copy), copy->last_tick);
        ASSERT_GE(client.world().tick(), std::max(heard_of, copy->last_tick));
    }
    EXPECT_EQ(copy->age, 0) << "a client runs no steps";
}

}  // namespace tick_test
