#include "link/link_pair.hpp"

#include <random>

namespace bad_input_test {

using namespace link_rig;

struct BadInput : testing::Test {
    Link link{{}, Time{}};
    Fates fates;
    PacketHeader header{};

    bool deliver(std::uint64_t offset = 0, Bytes stream_data = {}) {
        Chunks chunks;
        if (!stream_data.empty()) chunks.push_back({offset, stream_data.data(), stream_data.size()});
        Buffer packet(max_datagram_size);
        packet.resize(append_chunks(packet, write_header(packet, header), chunks));
        ++header.sequence;
        return accept(link, packet, Time{}, fates);
    }
};

TEST_F(BadInput, AnAckOfAFuturePacketCloses) {
    make_packet(link, Time{});
    header.acks.newest = 1;
    header.acks.runs.push_back({0, 1});
    EXPECT_FALSE(deliver());
    EXPECT_EQ(cause_of(link), DisconnectCause::protocol_error);
}

TEST_F(BadInput, AnAckFromBeforeTheFirstPacketCloses) {
    make_packet(link, Time{});
    header.acks.runs.push_back({0, 2});
    EXPECT_FALSE(deliver());
    EXPECT_EQ(cause_of(link), DisconnectCause::protocol_error);
    EXPECT_TRUE(fates.acknowledged.empty());
}

TEST_F(BadInput, AClaimedLengthOrOffsetCostsNoMemory) {
    LengthPrefix::Buffer prefix;
    EXPECT_TRUE(deliver(0, LengthPrefix::write(1 << 20, prefix)));
    EXPECT_TRUE(deliver(stream_window - 10, pattern(10)));
    EXPECT_LT(link.buffer_bytes(), 100U);

    EXPECT_FALSE(deliver(stream_window, pattern(10)));
    EXPECT_EQ(cause_of(link), DisconnectCause::protocol_error);
}

TEST_F(BadInput, ALengthThatNeverEndsCloses) {
    EXPECT_FALSE(deliver(0, Buffer(20, std::byte{0x80})));
    EXPECT_EQ(cause_of(link), DisconnectCause::protocol_error);
}

TEST_F(BadInput, OverlappingChunksAreStoredOnce) {
    const Buffer data = pattern(1000);
    for (std::uint64_t offset = 1; offset <= 500; ++offset) ASSERT_TRUE(deliver(offset, data));
    EXPECT_LT(link.buffer_bytes(), 4000U);
}

TEST_F(BadInput, TinyPiecesAreBoundedButTheGapCanStillClose) {
    const Buffer zero(1);
    std::uint64_t offset = 2;
    while (offset < 20'000 && deliver(offset, zero)) offset += 2;
    EXPECT_LT(offset, 20'000U);
    EXPECT_TRUE(deliver(0, Buffer(10)));
    EXPECT_TRUE(deliver(offset, zero));
}

TEST_F(BadInput, UnreadMessagesAreBounded) {
    link = Link{{.max_message_size = 100, .max_queued_bytes = 1000}, Time{}};
    const Buffer empty_messages(1000);
    std::uint64_t offset = 0;
    while (offset < 2'000'000 && deliver(offset, empty_messages)) offset += empty_messages.size();
    EXPECT_EQ(cause_of(link), DisconnectCause::queue_overflow);
}

TEST_F(BadInput, EveryCutOfAPacketIsDroppedAndCounted) {
    Link peer{{}, Time{}};
    Fates unused;
    accept(peer, make_packet(link, Time{}, 1), Time{}, unused);
    ASSERT_TRUE(peer.send_message(pattern(30)));
    const Buffer packet = make_packet(peer, Time{});
    for (std::size_t size = 0; size < packet.size(); ++size)
        accept(link, Bytes{packet}.first(size), Time{}, fates);
    EXPECT_EQ(link.stats().packets_dropped, packet.size());
    EXPECT_TRUE(accept(link, packet, Time{}, fates));
}

TEST_F(BadInput, AFarewellIsMadePrintableAndAnUnknownCauseIsAnError) {
    const std::array<std::uint8_t, 8> farewell{1, 200, 4, 0, 'a', 0x1b, 'b', 0xff};
    accept(link, std::as_bytes(std::span{farewell}), Time{}, fates);
    EXPECT_EQ(link.ending().value_or(Disconnect{}).message(), "protocol error: a b\uFFFD");
}

TEST(MangledPackets, LeaveALinkOpenOrClosedWithAReason) {
    std::mt19937 random{1};
    int closed = 0;
    for (std::uint64_t seed = 1; seed <= 150; ++seed) {
        Pair pair{{.delay = 20ms, .loss = 0.2}, seed};
        pair.network.observe([&](const Transport&, SimulatedNetwork::Direction direction, Bytes bytes) {
            if (direction != SimulatedNetwork::Direction::down || random() % 8 != 0) return;
            Buffer mangled{bytes.begin(), bytes.end()};
            mangled[random() % std::min<std::size_t>(mangled.size(), 14)] ^= static_cast<std::byte>(random());
            accept(pair.client.link, mangled, pair.now, pair.client.fates);
        });
        ASSERT_TRUE(pair.server.link.send_message(Buffer(20'000)));
        pair.client.demand = 10;
        pair.run(1s);
        ASSERT_EQ(pair.client.link.ending().has_value(), pair.client.link.state() != Link::State::open);
        closed += pair.client.link.ending() ? 1 : 0;
    }
    EXPECT_GT(closed, 0);
}

}  // namespace bad_input_test
