#include "transport/simulated_rig.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

namespace simulated_conditions_test {

using namespace simulated_rig;

/// What arrives of `count` datagrams of varying size, sent a millisecond apart.
Numbers carry(const NetworkConditions& conditions, std::uint32_t count, std::uint64_t seed = 1) {
    SimulatedNetwork network{seed};
    Transport& client = network.connect(conditions);
    Numbers arrived;
    for (std::uint32_t i = 0; i < count + 200; ++i) {
        if (i < count) send_number(network.server(), i, Time{i * 1ms}, 0, 8 + i * 37 % 200);
        if (i % 10 != 9) continue;
        for (const std::uint32_t number : poll_numbers(client, Time{i * 1ms})) arrived.push_back(number);
    }
    return arrived;
}

double mean_gap(const Numbers& arrived) {
    double gaps = 0;
    double missing = 0;
    for (std::size_t i = 1; i < arrived.size(); ++i) {
        missing += arrived[i] - arrived[i - 1] - 1;
        gaps += arrived[i] - arrived[i - 1] > 1 ? 1 : 0;
    }
    return missing / gaps;
}

TEST(SimulatedConditions, DelayIsExact) {
    SimulatedNetwork network;
    Transport& client = network.connect({.delay = 50ms});
    send_number(client, 7, Time{1s});
    EXPECT_EQ(poll_numbers(network.server(), Time{1050ms - 1ns}), Numbers{});
    EXPECT_EQ(poll_numbers(network.server(), Time{1050ms}), Numbers{7});
}

TEST(SimulatedConditions, JitterSpreadsArrivalsBothWays) {
    SimulatedNetwork network;
    for (int i = 0; i < 1000; ++i) send_number(network.connect({.delay = 50ms, .jitter = 20ms}), 1, Time{});
    EXPECT_EQ(poll_numbers(network.server(), Time{29ms}).size(), 0U);
    const std::size_t early = poll_numbers(network.server(), Time{50ms}).size();
    EXPECT_NEAR(static_cast<double>(early), 500, 60);
    EXPECT_EQ(early + poll_numbers(network.server(), Time{70ms}).size(), 1000U);
}

TEST(SimulatedConditions, OnlyReorderingChangesTheOrder) {
    const Numbers in_order = carry({.delay = 50ms, .jitter = 40ms}, 2000);
    ASSERT_EQ(in_order.size(), 2000U);
    EXPECT_TRUE(std::ranges::is_sorted(in_order));

    Numbers shuffled = carry({.delay = 50ms, .reordering = 0.1}, 2000);
    EXPECT_FALSE(std::ranges::is_sorted(shuffled));
    std::ranges::sort(shuffled);
    EXPECT_EQ(shuffled, in_order);
}

TEST(SimulatedConditions, LossHasItsShareAndItsBurstLength) {
    for (const auto& [burst_length, expected] : {std::pair{1.0, 1.25}, std::pair{5.0, 5.0}}) {
        const Numbers arrived = carry({.loss = 0.2, .burst_length = burst_length}, 20'000);
        EXPECT_NEAR(static_cast<double>(arrived.size()), 16'000, 500);
        EXPECT_NEAR(mean_gap(arrived), expected, expected / 10);
    }
    EXPECT_EQ(carry({.loss = 1, .burst_length = 3}, 100), Numbers{});
}

TEST(SimulatedConditions, DuplicatesHaveTheirShare) {
    EXPECT_NEAR(static_cast<double>(carry({.duplicates = 0.25}, 4000).size()), 5000, 100);
}

TEST(SimulatedConditions, TheCapCountsOverheadAndDropsTheTail) {
    SimulatedNetwork network{1, 92};
    Transport& client = network.connect({.bits_per_second = 80'000, .queue = 30ms});
    for (std::uint32_t i = 0; i < 10; ++i) send_number(client, i, Time{});
    EXPECT_EQ(poll_numbers(network.server(), Time{20ms}), (Numbers{0, 1}));
    EXPECT_EQ(poll_numbers(network.server(), Time{1s}), (Numbers{2, 3}));
}

TEST(SimulatedConditions, ASeedReplaysARun) {
    const NetworkConditions rough{
        .delay = 20ms, .jitter = 10ms, .loss = 0.2, .duplicates = 0.1, .reordering = 0.1};
    EXPECT_EQ(carry(rough, 300, 5), carry(rough, 300, 5));
    EXPECT_NE(carry(rough, 300, 5), carry(rough, 300, 6));
}

TEST(SimulatedConditions, AShorterRouteOvertakesTheLongerOne) {
    SimulatedNetwork network;
    Transport& client = network.connect({.delay = 5s});
    send_number(client, 1, Time{});
    send_number(network.server(), 1, Time{});
    network.set_conditions(client, {.delay = 1s}, {.loss = 1});
    send_number(client, 2, Time{});
    send_number(network.server(), 2, Time{});
    EXPECT_EQ(poll_numbers(network.server(), Time{5s}), (Numbers{2, 1}));
    EXPECT_EQ(poll_numbers(client, Time{5s}), Numbers{1});
}

TEST(SimulatedConditionsDeathTest, NonsenseIsNamed) {
    SimulatedNetwork network;
    EXPECT_DEATH(network.connect({.loss = 20}), "loss must be from 0 to 1");
    EXPECT_DEATH(network.connect({.delay = -1ms}), "delay");
    EXPECT_DEATH(network.connect({.burst_length = std::numeric_limits<double>::quiet_NaN()}), "burst_length");
    EXPECT_DEATH(network.traffic(network.server()), "not a client");
}

}  // namespace simulated_conditions_test
