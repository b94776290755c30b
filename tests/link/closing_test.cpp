#include "link/link_pair.hpp"

namespace closing_test {

using namespace link_rig;

bool closed(const End& end) {
    return end.link.state() == Link::State::closed;
}

void kick_through_loss(std::uint64_t seed) {
    Pair pair{{.delay = 30ms, .loss = 0.2}, seed};
    pair.run(1s);
    ASSERT_TRUE(pair.server.link.send_message(pattern(5000)));
    pair.server.link.close({DisconnectCause::kicked, "too rude"}, pair.now);
    EXPECT_EQ(pair.server.link.state(), Link::State::closing);
    EXPECT_FALSE(pair.server.link.send_message(pattern(1)));

    EXPECT_LT(pair.run_until([&] { return closed(pair.server) && closed(pair.client); }), 3s);
    EXPECT_EQ(pair.client.messages.size(), 1U);
    EXPECT_EQ(pair.client.link.ending().value_or(Disconnect{}).message(), "kicked: too rude");
}

TEST(Close, DeliversQueuedMessagesAndThenTheReason) {
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        SCOPED_TRACE(seed);
        kick_through_loss(seed);
    }
}

TEST(Close, BothEndsMayCloseAtOnce) {
    Pair pair{{.delay = 30ms}};
    ASSERT_TRUE(pair.server.link.send_message(pattern(10)));
    ASSERT_TRUE(pair.client.link.send_message(pattern(10)));
    pair.server.link.close({DisconnectCause::shut_down}, pair.now);
    pair.client.link.close({DisconnectCause::left}, pair.now);
    EXPECT_LT(pair.run_until([&] { return closed(pair.server) && closed(pair.client); }), 500ms);
    EXPECT_EQ(cause_of(pair.server.link), DisconnectCause::shut_down);
    EXPECT_EQ(cause_of(pair.client.link), DisconnectCause::left);
}

TEST(Close, GivesUpOnADeafPeerAndDrainsNothingAfterAnOverflow) {
    for (const auto& [cause, expected_ms] :
         {std::pair{DisconnectCause::kicked, 4000}, std::pair{DisconnectCause::queue_overflow, 1000}}) {
        Pair pair{{.loss = 1}};
        ASSERT_TRUE(pair.server.link.send_message(pattern(10)));
        pair.server.link.close({cause}, pair.now);
        EXPECT_NEAR(in_ms(pair.run_until([&] { return closed(pair.server); })), expected_ms, 100);
        EXPECT_FALSE(pair.server.link.needs_packet(pair.now + 1s));
    }
}

TEST(Close, AFarewellAtOnceLeavesEarlierMessagesReadable) {
    Link sender{{}, Time{}};
    Link receiver{{}, Time{}};
    Fates fates;
    ASSERT_TRUE(sender.send_message(pattern(10)));
    accept(receiver, make_packet(sender, Time{}), Time{}, fates);
    sender.close({DisconnectCause::shut_down, "one\ntwo" + std::string(2000, '!')}, Time{});
    Buffer farewell(max_datagram_size);
    farewell.resize(sender.write_farewell(farewell));

    EXPECT_FALSE(accept(receiver, farewell, Time{}, fates));
    EXPECT_EQ(cause_of(receiver), DisconnectCause::shut_down);
    EXPECT_EQ(receiver.ending().value_or(Disconnect{}).detail, "one two" + std::string(505, '!'));
    EXPECT_TRUE(receiver.next_message());
}

TEST(Timeout, TellsAPeerThatCanStillHear) {
    Pair pair;
    pair.run(1s);
    pair.set({.loss = 1}, {});
    EXPECT_NEAR(in_ms(pair.run_until([&] { return closed(pair.server); })), 10'000, 300);
    EXPECT_EQ(cause_of(pair.server.link), DisconnectCause::timed_out);
    EXPECT_EQ(cause_of(pair.client.link), DisconnectCause::timed_out);
}

TEST(Timeout, OurOwnStallIsNotHeldAgainstThePeer) {
    Pair pair{{.delay = 20ms}};
    pair.server.demand = 100;
    pair.run(2s);
    const Duration round_trip = pair.server.link.stats().round_trip;
    pair.server.running = false;
    pair.run(8s);
    pair.server.running = true;
    pair.step();
    EXPECT_EQ(pair.server.link.stats().round_trip, round_trip);

    pair.server.link.update(pair.now + 60s, pair.server.fates);
    EXPECT_EQ(pair.server.link.state(), Link::State::open);
}

TEST(Timeout, ComesEvenToAnOwnerThatIsAlwaysSlow) {
    Link link{{}, Time{}};
    Fates fates;
    for (Time now{5s}; now <= Time{20s}; now += 5s) link.update(now, fates);
    EXPECT_EQ(cause_of(link), DisconnectCause::timed_out);
}

}  // namespace closing_test
