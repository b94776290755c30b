#include "link/link_pair.hpp"

namespace send_rate_test {

using namespace link_rig;

constexpr std::uint64_t full_rate = LinkOptions{}.bits_per_second;

/// What the server's packets met over a span.
struct Outcome {
    double delivered_bits_per_second = 0;
    double loss = 0;
    double mean_round_trip_ms = 0;
    double share_at_full_rate = 0;
};

Outcome measure(Pair& pair, std::chrono::seconds span) {
    const LinkStats before = pair.server.link.stats();
    const std::uint64_t received = pair.client.link.stats().bytes_received;
    const auto rounds = static_cast<double>(span / tick);
    Outcome outcome;
    for (auto round = span / tick; round > 0; --round) {
        pair.step();
        outcome.mean_round_trip_ms += in_ms(pair.server.link.stats().round_trip) / rounds;
        outcome.share_at_full_rate += pair.server_rate() == full_rate ? 1 / rounds : 0;
    }
    const LinkStats after = pair.server.link.stats();
    outcome.delivered_bits_per_second =
        static_cast<double>(pair.client.link.stats().bytes_received - received) * 8 /
        static_cast<double>(span.count());
    outcome.loss = static_cast<double>(after.packets_lost - before.packets_lost) /
                   static_cast<double>(after.packets_sent - before.packets_sent);
    return outcome;
}

Pair busy_pair(const NetworkConditions& each_way, std::uint64_t seed = 1, std::uint64_t cap = full_rate) {
    Pair pair{each_way, seed, {.bits_per_second = cap, .overhead = overhead}};
    pair.server.demand = greedy;
    pair.client.demand = 10;
    return pair;
}

TEST(Budgets, AreUsableAtOnceAndKeptTo) {
    Pair pair = busy_pair({.delay = 30ms});
    EXPECT_GE(pair.server.link.budget(), 4166);
    pair.run(10s);
    EXPECT_NEAR(static_cast<double>(pair.server.link.stats().bytes_sent), 1'250'000, 10'000);
}

TEST(Budgets, AreZeroWhileTooManyPacketsAreInFlight) {
    Link link{{.bits_per_second = 0}, Time{}};
    PacketNumber sent = 0;
    for (; link.budget() > 0; ++sent) make_packet(link, Time{}, 1000);
    EXPECT_EQ(sent, packet_window);
}

TEST(Rate, HoldsUnderRandomLossAndJitter) {
    for (const NetworkConditions& path : {NetworkConditions{.delay = 50ms, .loss = 0.25},
                                          NetworkConditions{.delay = 50ms, .loss = 0.2, .burst_length = 5},
                                          NetworkConditions{.delay = 80ms, .jitter = 50ms, .reordering = 0.1},
                                          NetworkConditions{.delay = 100ms, .jitter = 30ms, .loss = 0.2}}) {
        for (std::uint64_t seed = 1; seed <= 2; ++seed) {
            Pair pair = busy_pair(path, seed);
            EXPECT_GT(measure(pair, 30s).share_at_full_rate, 0.999)
                << in_ms(path.delay) << " ms, seed " << seed;
        }
    }
}

TEST(Rate, FollowsABottleneckWithoutFillingItsQueue) {
    for (const std::uint64_t cap : {full_rate, std::uint64_t{0}}) {
        Pair pair = busy_pair({.delay = 30ms, .bits_per_second = 400'000, .queue = 1s}, 1, cap);
        pair.run(10s);
        const Outcome outcome = measure(pair, 30s);
        EXPECT_GT(outcome.delivered_bits_per_second, 320'000);
        EXPECT_LT(outcome.mean_round_trip_ms, 220);
        EXPECT_LT(outcome.loss, 0.01);
    }
}

TEST(Rate, DoesNotTakeADeepQueueForALongerRoute) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        Pair pair = busy_pair({.delay = 50ms, .jitter = 10ms, .bits_per_second = 400'000, .queue = 5s}, seed);
        pair.run(10s);
        EXPECT_LT(measure(pair, 30s).mean_round_trip_ms, 400) << "seed " << seed;
    }
}

TEST(Rate, BacksOffFromAPolicer) {
    Pair pair = busy_pair({.delay = 30ms, .bits_per_second = 250'000, .queue = 40ms});
    pair.run(3s);
    const Outcome outcome = measure(pair, 30s);
    EXPECT_GT(outcome.delivered_bits_per_second, 190'000);
    EXPECT_LT(outcome.loss, 0.2);
}

TEST(Rate, RecoversWhenCongestionEnds) {
    Pair pair = busy_pair({.delay = 30ms, .bits_per_second = 128'000});
    pair.run(10s);
    EXPECT_LT(pair.server_rate(), 250'000U);
    pair.set({.delay = 30ms});
    EXPECT_LT(in_ms(pair.run_until([&] { return pair.server_rate() == full_rate; })), 8000);
}

TEST(Rate, AcceptsALongerRoute) {
    Pair pair = busy_pair({.delay = 20ms});
    pair.run(5s);
    pair.set({.delay = 125ms});
    pair.run(3s);
    EXPECT_GT(measure(pair, 10s).share_at_full_rate, 0.999);
}

TEST(Rate, AcceptsLossThatBackingOffDoesNotCure) {
    Pair pair = busy_pair({.delay = 30ms});
    pair.set({.delay = 30ms}, {.delay = 30ms, .loss = 0.5});
    pair.run(8s);
    EXPECT_GT(measure(pair, 30s).share_at_full_rate, 0.9);
}

TEST(Rate, FallsToItsFloorInAnOutageAndReturnsAtOnce) {
    Pair pair = busy_pair({.delay = 30ms});
    pair.run(2s);
    pair.set({.loss = 1});
    pair.run(6s);
    EXPECT_EQ(pair.server_rate(), 32'000U);
    pair.set({.delay = 30ms});
    pair.run(500ms);
    EXPECT_GT(measure(pair, 5s).share_at_full_rate, 0.999);
}

TEST(Rate, AThinLinkStaysOpenAndUseful) {
    Pair pair = busy_pair({.delay = 50ms, .loss = 0.02, .bits_per_second = 64'000});
    pair.run(5s);
    const Outcome outcome = measure(pair, 120s);
    EXPECT_GT(outcome.delivered_bits_per_second, 45'000);
    EXPECT_LT(outcome.loss, 0.3);
    EXPECT_EQ(pair.server.link.state(), Link::State::open);
    EXPECT_EQ(pair.client.link.state(), Link::State::open);
}

}  // namespace send_rate_test
