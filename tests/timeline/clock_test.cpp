#include <gmock/gmock.h>

#include "support/course.hpp"

namespace clock_test {

using namespace test_course;

/// A server and one client, each of which the test updates by itself. The client has a clock of its own.
struct Pair {
    explicit Pair(const ServerOptions& options = {}, Duration client_epoch = 1000h)
        : server(course_schema(), network.server(), options), epoch(client_epoch) {
        server.world().set_context(server_notes);
        server.on_warning([](std::string_view) {});
        server.on_join([this](PlayerId player) { server.world().possess(runner, player); });
        client.world().set_context(client_notes);
        client.on_input([this] { return Keys{.forward = sampled++ / 20 % 2 == 0 ? 1.0F : -1.0F}; });
        play(5s);
    }

    void set_round_trip(Duration round_trip) { line.set_conditions({.delay = round_trip / 2}); }

    /// The view time may never run backwards.
    void play(Duration span, bool with_server = true, bool with_client = true) {
        for (const Time end = now + span; now < end;) {
            now += frame_length;
            client_now += std::chrono::duration_cast<Duration>(frame_length * speed);
            if (with_server) server.update(now);
            if (with_client) client.update(epoch + client_now);
            view.add(client.world().view_time().ticks());
            ASSERT_GE(view.least, 0);
            server_notes.inputs.clear();
            client_notes.inputs.clear();
        }
    }

    /// Whether for a while no input is missing, nothing is corrected, and both clocks are near the server's.
    testing::AssertionResult is_steady(Duration round_trip) {
        const auto faults = [this] {
            return server.stats().inputs.stand_ins + client.stats().timeline.corrections;
        };
        const std::uint64_t before = faults();
        play(2s);
        const double behind = server.world().tick() - client.world().view_time().ticks();
        const Duration lead = client.stats().timeline.lead;
        if (faults() == before && lead <= round_trip + 4 * tick_length && behind > 0 &&
            behind * tick_length < round_trip / 2 + 4 * tick_length)
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << faults() - before << " faults, " << lead / tick_length
                                           << " ticks ahead, " << behind << " behind";
    }

    Notes server_notes;
    Notes client_notes;
    SimulatedNetwork network;
    Server server;
    Ref<Runner> runner = server.world().spawn<Runner>();
    ConditionedTransport line{network.connect(), {.delay = 20ms}};
    Client client{course_schema(), line};
    Duration epoch;
    Time now{};
    Time client_now{};
    Duration frame_length = 16ms;
    double speed = 1;
    int sampled = 0;
    Strides view;
};

TEST(Clock, RunsJustFarEnoughAhead) {
    Pair pair;
    for (const Duration round_trip : {0ms, 100ms, 400ms}) {
        pair.set_round_trip(round_trip);
        pair.play(8s);
        EXPECT_TRUE(pair.is_steady(round_trip)) << round_trip.count();
        EXPECT_GE(pair.client.stats().timeline.lead, round_trip);
    }
}

TEST(Clock, ShortensItsLeadGently) {
    Pair pair;
    pair.set_round_trip(200ms);
    pair.play(8s);
    pair.set_round_trip(40ms);
    for (int i = 0; i < 10; ++i) {
        const int before = pair.sampled;
        pair.play(1s);
        EXPECT_NEAR(pair.sampled - before, second, 2);
    }
    EXPECT_TRUE(pair.is_steady(40ms));
}

TEST(Clock, StaysBoundedForAnHourAtHalfAPercentFastWhileTheRoundTripSteps) {
    Pair pair;
    pair.speed = 1.005;
    pair.frame_length = 25ms;
    for (int minute = 0; minute < 60; ++minute) {
        const Duration round_trip = minute % 10 == 5 ? 250ms : 40ms;
        pair.set_round_trip(round_trip);
        pair.play(58s);
        ASSERT_TRUE(pair.is_steady(round_trip + 25ms)) << "in minute " << minute;
    }
    EXPECT_LT(pair.server.stats().inputs.stand_ins, 6U * second);
}

TEST(Clock, KeepsUpWhenItIsSlow) {
    Pair pair;
    pair.speed = 0.995;
    pair.play(120s);
    EXPECT_EQ(pair.server.stats().inputs.stand_ins, 0U);
}

TEST(Clock, RecoversFromAStallOfEitherSideOrBoth) {
    for (const auto& [with_server, with_client] : {std::pair{false, true}, {true, false}, {false, false}}) {
        for (const Duration stall : {300ms, 1000ms, 5000ms}) {
            Pair pair;
            pair.play(stall, with_server, with_client);
            pair.play(1500ms);
            const std::uint64_t stand_ins = pair.server.stats().inputs.stand_ins;
            pair.play(15s);
            EXPECT_EQ(pair.server.stats().inputs.stand_ins, stand_ins)
                << with_server << with_client << stall.count();
            EXPECT_TRUE(pair.is_steady(40ms)) << with_server << with_client << stall.count();
        }
    }
}

TEST(Clock, AClientThatRunsTwiceAsFastGetsNoMoreSteps) {
    Pair pair;
    pair.speed = 2;
    pair.client.on_input([] { return Keys{.forward = 1}; });
    const float start = pair.runner->position.x;
    const Tick first = pair.server.world().tick();
    pair.play(20s);
    EXPECT_LE(pair.runner->position.x - start, 0.2 * (pair.server.world().tick() - first) + 0.001);
    EXPECT_GT(pair.runner->position.x - start, 100);
}

TEST(Clock, IsAsExactAfterYearsAsOnTheFirstDay) {
    Pair young;
    Pair old{{.first_tick = 3'900'000'001}, 4 * 365 * 24h};
    for (Pair* const pair : {&young, &old}) pair->play(10s);
    EXPECT_EQ(old.server.world().tick() - young.server.world().tick(), 3'900'000'000U);
    EXPECT_EQ(old.client.world().view_time().tick - young.client.world().view_time().tick, 3'900'000'000U);
    EXPECT_NEAR(old.client.world().view_time().fraction, young.client.world().view_time().fraction, 1e-5);
    const auto drawn = [](Pair& pair) {
        return shown<&Runner::position>(pair.client.world().get<Runner>(pair.runner)).x;
    };
    EXPECT_NEAR(drawn(old), drawn(young), 1e-5);
    EXPECT_EQ(old.client.stats().timeline.corrections, 0U);
}

TEST(Clock, WorksAtOtherTickAndFrameRates) {
    for (const auto& [rate, length] :
         {std::pair{10, 4ms}, {128, 4ms}, {128, 50ms}, {60, 100ms}, {30, 100ms}}) {
        Course course{{.server = {.tick_rate = static_cast<double>(rate)}}};
        Racer& racer = course.enter(far);
        course.play(6s, {}, length);
        const std::uint64_t stand_ins = course.server().stats().inputs.stand_ins;
        course.play(
            10s, [&] { racer.keys.forward = racer.keys.number / 9 % 2 == 0 ? 1 : -1; }, length);
        EXPECT_EQ(course.server().stats().inputs.stand_ins, stand_ins)
            << rate << " Hz, " << length.count() << " ms";
        EXPECT_THAT(racer.corrections, testing::IsEmpty());
    }
}

}  // namespace clock_test
