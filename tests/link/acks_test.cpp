#include "link/link_pair.hpp"

#include <algorithm>

namespace acks_test {

using namespace link_rig;

struct Acknowledgement : testing::Test {
    Link sender{{}, Time{}};
    Link receiver{{}, Time{}};
    Fates sent;
    Fates unused;

    void answer(Time now) { accept(sender, make_packet(receiver, now), now, sent); }
};

TEST_F(Acknowledgement, ADuplicateIsDroppedEvenIfTheFirstWasNotUsed) {
    const Buffer packet = make_packet(sender, Time{}, 10);
    EXPECT_TRUE(receiver.receive(packet, Time{}, unused));
    EXPECT_FALSE(receiver.receive(packet, Time{}, unused));
    EXPECT_EQ(receiver.stats().packets_dropped, 1U);

    answer(Time{});
    sender.update(Time{1s}, sent);
    EXPECT_EQ(sent.acknowledged, std::vector{false});
}

TEST_F(Acknowledgement, APacketOlderThanTheWindowIsDropped) {
    const Buffer too_old = make_packet(sender, Time{}, 1);
    const Buffer just_in_time = make_packet(sender, Time{}, 1);
    for (int i = 2; i <= packet_window; ++i) accept(receiver, make_packet(sender, Time{}, 1), Time{}, unused);
    EXPECT_FALSE(accept(receiver, too_old, Time{}, unused));
    EXPECT_TRUE(accept(receiver, just_in_time, Time{}, unused));
}

TEST_F(Acknowledgement, OneHeaderCoversABurstOfThreeHundredWithGaps) {
    std::vector<bool> arrived;
    for (unsigned i = 0; i < 300; ++i) {
        const Buffer packet = make_packet(sender, Time{}, 1);
        arrived.push_back(i % 7 != 3);
        if (arrived.back()) accept(receiver, packet, Time{}, unused);
    }
    answer(Time{});
    sender.update(Time{100ms}, sent);
    EXPECT_EQ(sent.acknowledged, arrived);
}

TEST_F(Acknowledgement, TheWorstPatternStillFitsTheHeader) {
    for (const unsigned period : {2U, 3U, 9U, 20U}) {
        for (unsigned i = 0; i < 1000; ++i) {
            const Buffer packet = make_packet(sender, Time{}, 1);
            if (i % period != 0) accept(receiver, packet, Time{}, unused);
        }
        const Buffer header = make_packet(receiver, Time{});
        EXPECT_LE(header.size(), Link::max_header_size);
        EXPECT_TRUE(accept(sender, header, Time{}, sent));
    }
}

TEST_F(Acknowledgement, IsRepeatedUntilItGetsThrough) {
    accept(receiver, make_packet(sender, Time{}, 1), Time{}, unused);
    for (int lost = 0; lost < 20; ++lost) {
        make_packet(receiver, Time{});
        accept(receiver, make_packet(sender, Time{}, 1), Time{}, unused);
    }
    answer(Time{});
    EXPECT_EQ(sent.acknowledged, std::vector(21, true));
}

TEST_F(Acknowledgement, ReachesAPacketThatCameAfterItsSuccessorWasConfirmed) {
    const Buffer late = make_packet(sender, Time{}, 1);
    accept(receiver, make_packet(sender, Time{}, 1), Time{}, unused);
    answer(Time{});
    accept(receiver, make_packet(sender, Time{}, 1), Time{}, unused);
    accept(receiver, late, Time{}, unused);
    answer(Time{});
    EXPECT_EQ(sent.acknowledged, std::vector(3, true));
}

TEST_F(Acknowledgement, OnlyAPacketWithContentsAsksForOne) {
    accept(receiver, make_packet(sender, Time{}), Time{}, unused);
    EXPECT_FALSE(receiver.needs_packet(Time{}));
    accept(receiver, make_packet(sender, Time{}, 1), Time{}, unused);
    EXPECT_TRUE(receiver.needs_packet(Time{}));
    answer(Time{});
    EXPECT_FALSE(receiver.needs_packet(Time{}));
}

TEST_F(Acknowledgement, TheRoundTripLeavesOutThePeersDelay) {
    accept(receiver, make_packet(sender, Time{}, 1), Time{20ms}, unused);
    accept(sender, make_packet(receiver, Time{120ms}), Time{140ms}, sent);
    EXPECT_EQ(sender.stats().round_trip, 40ms);
}

TEST_F(Acknowledgement, SequencesRunOnPastSixteenBits) {
    constexpr Sequence count = 70'000;
    Sequence wrong = 0;
    std::array<std::byte, 64> buffer{};
    for (Sequence i = 0; i < count; ++i) {
        const Time now{i * 100us};
        const std::size_t size = sender.begin_packet(buffer, 0, now).size;
        sender.end_packet(size);
        const auto packet = receiver.receive({buffer.data(), size}, now, unused);
        wrong += packet && packet->sequence == i ? 0 : 1;
        if (i % 100 != 99) continue;
        answer(now);
        sender.update(now, sent);
    }
    EXPECT_EQ(wrong, 0U);
    EXPECT_EQ(sent.acknowledged.size(), count);
    EXPECT_EQ(sent.lost, 0U);
}

TEST_F(Acknowledgement, IsWrittenAsInTheProtocolsExample) {
    for (unsigned i = 0; i <= 5; ++i) {
        const Buffer packet = make_packet(sender, Time{}, 1);
        if (i != 2) accept(receiver, packet, Time{}, unused);
    }
    ASSERT_TRUE(receiver.send_message(std::as_bytes(std::span{"hi", 2})));
    const std::array<std::uint8_t, 15> expected{0x06, 0x00, 0x28, 0x00, 0x38, 0x7d, 0x00, 0x00,
                                                0x00, 0x00, 0x03, 0x00, 0x02, 'h',  'i'};
    EXPECT_TRUE(std::ranges::equal(make_packet(receiver, Time{3ms}), std::as_bytes(std::span{expected})));
}

TEST(Sequences, ExpandAcrossTheWrapOfEitherWidth) {
    EXPECT_EQ(expand(2, 16, 0xfffe), 0x10002);
    EXPECT_EQ(expand(0xfffe, 16, 0x10002), 0xfffe);
    EXPECT_EQ(expand(0xffff, 16, 0), -1);
    EXPECT_EQ(expand(1, 32, 0xffff'ffff), 0x1'0000'0001);
}

TEST(Headers, AverageAboutSixBytes) {
    Pair pair{{.delay = 50ms, .loss = 0.01}, 1, {}};
    pair.server.demand = 2000;
    pair.client.demand = 10;
    pair.run(10s);
    const LinkStats stats = pair.client.link.stats();
    const auto header_bytes = static_cast<double>(stats.bytes_received - pair.client.payload_received);
    EXPECT_LE(header_bytes / static_cast<double>(stats.packets_received), 6.1);
}

TEST(Delivery, NeverClaimsAPacketThatDidNotArrive) {
    Pair pair{{.delay = 40ms,
               .jitter = 30ms,
               .loss = 0.2,
               .burst_length = 3,
               .duplicates = 0.1,
               .reordering = 0.2}};
    pair.server.demand = 3000;
    pair.run(20s);
    std::vector<Sequence>& received = pair.client.received;
    std::ranges::sort(received);
    EXPECT_EQ(std::ranges::adjacent_find(received), received.end());
    const std::vector<bool>& acknowledged = pair.server.fates.acknowledged;
    ASSERT_GT(acknowledged.size(), 1500U);
    for (Sequence i = 0; i < acknowledged.size(); ++i) {
        ASSERT_TRUE(!acknowledged[i] || std::ranges::binary_search(received, i)) << i;
    }
}

}  // namespace acks_test
