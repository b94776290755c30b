#include "bench/soak/soak.hpp"

#include <gtest/gtest.h>

#include "bench/soak/wiretap.hpp"

namespace throng::bench::soak::soak_test {

struct Soak : testing::TestWithParam<std::uint64_t> {};

TEST_P(Soak, KeepsEveryPromise) {
    const Outcome outcome = run_seed(GetParam());
    ASSERT_FALSE(outcome.violation) << describe(GetParam(), *outcome.violation);
    EXPECT_GE(outcome.tally.at("ticks"), 600);
    EXPECT_GT(outcome.tally.at("checks.canaries_in_packets"), 0);
    EXPECT_GT(outcome.tally.at("race.inputs"), 0);
}

INSTANTIATE_TEST_SUITE_P(Seed, Soak, testing::Range<std::uint64_t>(101, 107));

TEST(SoakReplay, TheSameSeedPlaysTheSameGame) {
    const Outcome first = run_seed(1);
    const Outcome second = run_seed(1);
    EXPECT_EQ(first.fingerprint, second.fingerprint);
    EXPECT_EQ(first.tally, second.tally);
    EXPECT_NE(first.fingerprint, run_seed(2).fingerprint);
}

/// Sends a canary that only the first visit is granted, after so many other bits.
std::optional<Violation> send_canary(Visits to, std::size_t offset) {
    const Plan plan;
    Model model{plan};
    SimulatedNetwork network;
    Wiretap wiretap{model, network};
    wiretap.follow(network.connect(), to, false);
    const TypePlan type{.name = "Spy"};
    const Record spy{.type = &type};
    const Word word = model.new_canary({.record = &spy, .granted = 1});
    std::vector<std::byte> packet((offset + 64 + 7) / 8);
    for (std::size_t bit = 0; bit < 64; ++bit)
        packet[(offset + bit) / 8] |= static_cast<std::byte>((word >> bit & 1) << (offset + bit) % 8);
    const Datagram datagram{network.server().poll({}).front().peer, packet};
    network.server().send({&datagram, 1}, {});
    return model.outcome.violation;
}

TEST(Wiretap, FindsAHiddenCanaryAtEveryBitOffset) {
    for (std::size_t offset = 0; offset <= 16; ++offset) {
        EXPECT_FALSE(send_canary(1, offset)) << offset;
        EXPECT_EQ(send_canary(2, offset).value_or(Violation{}).promise, Promise::secrecy) << offset;
    }
}

}  // namespace throng::bench::soak::soak_test
