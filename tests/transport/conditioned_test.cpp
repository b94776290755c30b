#include <throng/transport/conditioned.hpp>

#include "transport/simulated_rig.hpp"

#include <gtest/gtest.h>

#include <optional>

namespace conditioned_test {

using namespace simulated_rig;

struct Conditioned : testing::Test {
    SimulatedNetwork network{1, 60};
    Transport& client = network.connect();
    std::optional<ConditionedTransport> server{std::in_place, network.server(),
                                               NetworkConditions{.delay = 50ms}};

    void SetUp() override { ASSERT_EQ(poll_kinds(*server, Time{}), std::vector{Kind::connected}); }
};

TEST_F(Conditioned, DelaysBothDirections) {
    send_number(client, 1, Time{});
    send_number(*server, 2, Time{});
    EXPECT_EQ(poll_numbers(*server, Time{}), Numbers{});
    EXPECT_EQ(poll_numbers(*server, Time{49ms}), Numbers{});
    EXPECT_EQ(poll_numbers(client, Time{49ms}), Numbers{});
    EXPECT_EQ(poll_numbers(*server, Time{50ms}), Numbers{1});
    EXPECT_EQ(poll_numbers(client, Time{50ms}), Numbers{2});
}

TEST_F(Conditioned, LosesItsShareEachWay) {
    server->set_conditions({.loss = 0.25});
    for (std::uint32_t i = 0; i < 2000; ++i) {
        send_number(client, i, Time{});
        send_number(*server, i, Time{});
    }
    EXPECT_NEAR(static_cast<double>(poll_numbers(client, Time{}).size()), 1500, 70);
    EXPECT_NEAR(static_cast<double>(poll_numbers(*server, Time{}).size()), 1500, 70);
}

TEST_F(Conditioned, ClosingSendsWhatWasHeldAndForgetsWhatCame) {
    send_number(client, 1, Time{});
    server->poll(Time{});
    send_number(*server, 2, Time{});
    server->close(0);
    EXPECT_EQ(poll_numbers(client, Time{}), Numbers{2});
    EXPECT_TRUE(server->poll(Time{1s}).empty());
}

TEST_F(Conditioned, DestructionSendsWhatWasHeld) {
    send_number(*server, 1, Time{});
    server.reset();
    EXPECT_EQ(poll_numbers(client, Time{}), Numbers{1});
}

TEST_F(Conditioned, ALateSendDoesNotReachTheNextOwnerOfTheId) {
    server->close(0);
    send_number(*server, 1, Time{});
    Transport& next = network.connect();
    server->poll(Time{1s});
    EXPECT_EQ(poll_numbers(next, Time{1s}), Numbers{});
}

TEST_F(Conditioned, PassesOnWhatTheInnerTransportKnows) {
    EXPECT_EQ(server->address_of(0), network.server().address_of(0));
    EXPECT_EQ(server->traits().overhead, 60U);
    EXPECT_FALSE(server->traits().concurrent_send);
}

}  // namespace conditioned_test
