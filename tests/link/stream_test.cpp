#include "link/link_pair.hpp"

#include <cstring>

namespace stream_test {

using namespace link_rig;

constexpr std::size_t megabyte = 1 << 20;

bool same(const Buffer& a, const Buffer& b) {
    return a.size() == b.size() && (a.empty() || std::memcmp(a.data(), b.data(), a.size()) == 0);
}

void exchange_under_faults(std::uint64_t seed) {
    Pair pair{{.delay = 40ms,
               .jitter = 30ms,
               .loss = 0.25,
               .burst_length = 2,
               .duplicates = 0.1,
               .reordering = 0.3},
              seed};
    std::vector<Buffer> sent;
    for (std::uint32_t i = 0; i < 300; ++i) {
        sent.push_back(pattern(i % 20 == 0 ? i * 37 : i % 150, i));
        ASSERT_TRUE(pair.server.link.send_message(sent.back()));
        if (i % 3 == 0) pair.step();
        ASSERT_LE(pair.server.link.messages_acked(), pair.client.messages.size());
    }
    pair.run_until([&] { return pair.server.link.messages_acked() == sent.size(); });
    EXPECT_EQ(pair.server.link.messages_queued(), sent.size());
    EXPECT_EQ(pair.server.link.queued_bytes(), 0U);
    EXPECT_TRUE(std::ranges::equal(pair.client.messages, sent, same));
}

TEST(Stream, DeliversOnceAndInOrderUnderEveryFault) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        SCOPED_TRACE(seed);
        exchange_under_faults(seed);
    }
}

TEST(Stream, PacksSmallMessagesDensely) {
    Pair pair{{.delay = 30ms}};
    const Buffer message = pattern(7);
    for (int i = 0; i < 5000; ++i) ASSERT_TRUE(pair.server.link.send_message(message));
    pair.run_until([&] { return pair.client.messages.size() == 5000; });
    EXPECT_EQ(pair.client.messages.size(), 5000U);
    EXPECT_LE(pair.server.link.stats().packets_sent, 36U);
}

TEST(Stream, CarriesAMegabyteThroughLossNearTheBudgetThenFreesItsMemory) {
    Pair pair{{.delay = 50ms, .loss = 0.2}};
    const Buffer message = pattern(megabyte);
    ASSERT_TRUE(pair.server.link.send_message(message));
    // 8.4 s for the bytes, 8.9 s with headers, and 11.2 s with a fifth of them lost.
    EXPECT_LT(in_ms(pair.run_until([&] { return !pair.client.messages.empty(); })), 12'800);
    EXPECT_TRUE(same(pair.client.messages.at(0), message));

    pair.run(8s);
    EXPECT_LT(pair.server.link.buffer_bytes(), 4096U);
    EXPECT_LT(pair.client.link.buffer_bytes(), 4096U);
}

TEST(Stream, OffsetsRunOnPastTheirWidthOnTheWire) {
    Pair pair{{.delay = 5ms, .loss = 0.02}, 1, {.bits_per_second = 0}};
    const Buffer message = pattern(megabyte);
    for (int i = 0; i < 18; ++i) {
        ASSERT_TRUE(pair.server.link.send_message(message));
        pair.run_until([&] { return !pair.client.messages.empty(); });
        ASSERT_TRUE(same(pair.client.messages.at(0), message));
        pair.client.messages.clear();
    }
}

TEST(Stream, RefusesWhatIsTooLargeOrTooMuch) {
    Link link{{.max_message_size = 100, .max_queued_bytes = 250}, Time{}};
    EXPECT_FALSE(link.send_message(pattern(101)));
    EXPECT_TRUE(link.send_message(pattern(100)));
    EXPECT_TRUE(link.send_message(pattern(100)));
    EXPECT_FALSE(link.send_message(pattern(100)));
    EXPECT_EQ(link.messages_queued(), 2U);
}

TEST(Stream, TakesNoMoreOfAPacketThanItIsGiven) {
    Link link{{}, Time{}};
    ASSERT_TRUE(link.send_message(pattern(5000)));
    const std::size_t bare = make_packet(link, Time{}, 0, 0).size();
    EXPECT_EQ(make_packet(link, Time{}, 0, 100).size(), bare + 100);
    EXPECT_EQ(make_packet(link, Time{}, 0, 9999).size(), max_datagram_size);
}

TEST(Stream, JudgesAMessageByTheLimitWhenItsTurnComes) {
    Link sender{{}, Time{}};
    Link receiver{{}, Time{}};
    Fates fates;
    receiver.set_max_incoming_message(10);
    for (const std::size_t size : {10, 200, 201}) ASSERT_TRUE(sender.send_message(pattern(size)));
    accept(receiver, make_packet(sender, Time{}), Time{}, fates);

    EXPECT_TRUE(receiver.next_message());
    receiver.set_max_incoming_message(200);
    EXPECT_TRUE(receiver.next_message());
    EXPECT_FALSE(receiver.next_message());
    EXPECT_EQ(cause_of(receiver), DisconnectCause::protocol_error);
}

TEST(Stream, JoinsOverlappingChunksInAnyOrder) {
    const Buffer message = pattern(120);
    Buffer stream = message;
    stream.insert(stream.begin(), std::byte{120});
    for (std::size_t stride = 2; stride < 11; ++stride) {
        StreamReceiver receiver{1000};
        for (std::size_t i = 1; i <= stream.size(); ++i) {
            const std::size_t offset = i * stride % stream.size();
            const Chunk chunk{offset, &stream[offset], std::min(1 + i % 13, stream.size() - offset)};
            ASSERT_EQ(receiver.store(chunk), StreamReceiver::Outcome::stored);
        }
        EXPECT_TRUE(std::ranges::equal(receiver.next_message().value_or(Bytes{}), message));
    }
}

}  // namespace stream_test
