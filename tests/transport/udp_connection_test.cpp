#include "udp_wire.hpp"

#include <gmock/gmock.h>

#include <random>
#include <set>

namespace udp_connection_test {

using namespace udp_wire;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

TEST(UdpConnection, CarriesEmptyAndFullDatagramsAtTheStatedOverhead) {
    ConnectedPair pair;
    const std::string full(max_datagram_size, 'x');
    const Flight sealed = pair.server.say(full);
    pair.client.poll({}, {pair.server.say(""), sealed});
    EXPECT_THAT(pair.client.log.received, ElementsAre("", full));
    EXPECT_EQ(sealed.bytes.size() + 28, full.size() + udp_overhead);
    EXPECT_THAT(text_in(sealed.bytes), testing::Not(testing::HasSubstr("xxxxxxxx")));
}

TEST(UdpConnection, AReversedBurstArrivesOnceHoweverOftenItIsReplayed) {
    ConnectedPair pair;
    Flights burst;
    for (int i = 0; i < 1000; ++i) burst.push_back(pair.client.say(std::to_string(i)));
    std::ranges::reverse(burst);
    pair.server.poll({}, burst);
    pair.server.poll({}, burst);
    EXPECT_THAT(pair.server.log.received, SizeIs(burst.size()));
    EXPECT_EQ(pair.server.drops().replayed, burst.size());
}

TEST(UdpConnection, TheCounterOutlivesItsThreeBytesOnTheWire) {
    constexpr std::uint64_t period = 1 << 24;
    ReplayWindow window;
    EXPECT_EQ(window.expand(period - 1, 24), period - 1);
    window.record(5 * period - 2);
    EXPECT_EQ(window.expand(3, 24), 5 * period + 3);
    window.record(5 * period + 3);
    EXPECT_EQ(window.expand(period - 1, 24), 5 * period - 1);
    EXPECT_EQ(window.expand(period / 2, 24), 5 * period + period / 2);
}

TEST(UdpConnection, TheReplayWindowAgreesWithASetOfAllCounters) {
    std::mt19937 random{1};
    ReplayWindow window;
    std::set<std::uint64_t> seen{2000};
    window.record(2000);
    for (int i = 0; i < 50000; ++i) {
        const std::uint64_t highest = *seen.rbegin();
        const std::uint64_t counter = highest - 1100 + random() % (i % 500 == 0 ? 4000 : 1120);
        const bool is_new = !seen.contains(counter) && counter + ReplayWindow::width > highest;
        ASSERT_EQ(window.is_new(counter), is_new) << counter << " after " << highest;
        if (!is_new) continue;
        window.record(counter);
        seen.insert(counter);
    }
}

constexpr std::string_view input = "an input of some length";

TEST(UdpMigration, ANewAddressIsUsedOnceItAnswersAChallenge) {
    ConnectedPair pair;
    pair.client.at = address(3);
    const Flight challenge = pair.server.answer(pair.client.say(input));
    EXPECT_EQ(challenge.to, address(3));
    EXPECT_THAT(pair.server.log.received, ElementsAre(input));
    EXPECT_EQ(pair.server.say("before").to, address(2));

    pair.server.poll({}, {pair.client.answer(challenge)});
    EXPECT_EQ(pair.server.say("after").to, address(3));
    EXPECT_EQ(pair.server.protocol.endpoint_of(0), address(3));
}

TEST(UdpMigration, ALostChallengeIsRepeatedAfterAPause) {
    ConnectedPair pair;
    pair.client.at = address(3);
    pair.server.answer(pair.client.say(input));
    EXPECT_THAT(pair.server.poll(Time{resend_interval - 1ms}, {pair.client.say(input)}), IsEmpty());
    const Flight again = pair.server.answer(pair.client.say(input), Time{resend_interval});
    pair.server.poll(Time{resend_interval}, {pair.client.answer(again)});
    EXPECT_EQ(pair.server.say("after").to, address(3));
}

TEST(UdpMigration, AFalseSourceGetsNoMoreBytesThanCameFromIt) {
    ConnectedPair pair;
    std::size_t received = 0;
    std::size_t sent = 0;
    for (Time now{}; now < Time{100s}; now += 1s) {
        const Flight tiny = pair.client.say("").sent_from(address(9));
        received += tiny.bytes.size();
        for (const Flight& answer : pair.server.poll(now, {tiny})) sent += answer.bytes.size();
        ASSERT_LE(sent, received);
    }
    EXPECT_GT(sent, 0);
    EXPECT_EQ(pair.server.say("stays").to, address(2));
}

TEST(UdpMigration, AResponseCountsOnlyFromTheChallengedAddressAndWithItsToken) {
    ConnectedPair pair;
    const Flight first = pair.server.answer(pair.client.say(input).sent_from(address(8)));
    const Flight second = pair.server.answer(pair.client.say(input).sent_from(address(9)));
    pair.server.poll({}, {pair.client.answer(first).sent_from(address(9))});
    pair.server.poll({}, {pair.client.answer(second).sent_from(address(8))});
    EXPECT_EQ(pair.server.say("stays").to, address(2));
}

TEST(UdpMigration, NeitherAReplayNorAStragglerStartsIt) {
    ConnectedPair pair;
    const Flight straggler = pair.client.say(input);
    const Flight newest = pair.client.say(input);
    const Flights arrivals{newest, newest.sent_from(address(9)), straggler.sent_from(address(9))};
    EXPECT_THAT(pair.server.poll({}, arrivals), IsEmpty());
    EXPECT_THAT(pair.server.log.received, SizeIs(2));
}

}  // namespace udp_connection_test
