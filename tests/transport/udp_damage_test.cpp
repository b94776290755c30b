#include "udp_wire.hpp"

#include <gmock/gmock.h>

namespace udp_damage_test {

using namespace udp_wire;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

/// The datagram cut at every length, with a byte too many, and with each bit flipped.
Flights damaged_copies(const Flight& whole) {
    Flights copies;
    for (std::size_t size = 0; size <= whole.bytes.size() + 1; ++size) {
        if (size != whole.bytes.size()) copies.emplace_back(whole).bytes.resize(size);
    }
    for (std::size_t bit = 0; bit < 8 * whole.bytes.size(); ++bit) {
        copies.emplace_back(whole).bytes[bit / 8] ^= std::byte{1} << (bit % 8);
    }
    return copies;
}

template <class Side>
void expect_all_dropped(Node<Side>& node, const Flights& flights) {
    const std::uint64_t dropped_before = node.dropped();
    const Log before = node.log;
    EXPECT_THAT(node.poll({}, flights), IsEmpty());
    EXPECT_EQ(node.dropped() - dropped_before, flights.size());
    EXPECT_EQ(node.log.connected, before.connected);
    EXPECT_EQ(node.log.received, before.received);
    EXPECT_THAT(node.log.ended, IsEmpty());
}

/// Delivers every damaged copy, none of which may have an effect, and then the datagram itself.
template <class Side>
Flights deliver_after_damage(Node<Side>& node, const Flight& whole) {
    expect_all_dropped(node, damaged_copies(whole));
    return node.poll({}, {whole});
}

TEST(UdpDamage, NoDamagedCopyOfAnAuthenticatedDatagramHasAnEffect) {
    ServerNode server = make_server();
    ClientNode client = make_client();
    const Flight welcome = server.answer(proven_hello(client, server));
    const Flight confirm = deliver_after_damage(client, welcome).at(0);
    const Flight accept = deliver_after_damage(server, confirm).at(0);
    deliver_after_damage(client, accept);
    deliver_after_damage(client, server.say("down"));

    client.at = address(3);
    const Flight challenge = deliver_after_damage(server, client.say("up from elsewhere")).at(0);
    const Flight response = deliver_after_damage(client, challenge).at(0);
    deliver_after_damage(server, response);

    EXPECT_THAT(client.log.received, ElementsAre("down"));
    EXPECT_THAT(server.log.received, ElementsAre("up from elsewhere"));
    EXPECT_EQ(server.say("follows").to, address(3));
}

TEST(UdpDamage, ADamagedHelloIsCountedAndGetsAtMostACookie) {
    ServerNode server = make_server();
    ClientNode client = make_client();
    const Flights copies = damaged_copies(proven_hello(client, server));
    for (const Flight& copy : copies) {
        for (const Flight& answer : server.poll({}, {copy})) {
            ASSERT_EQ(answer.kind(), Kind::retry);
            ASSERT_LE(answer.bytes.size(), copy.bytes.size());
        }
    }
    EXPECT_EQ(server.dropped(), copies.size());
}

TEST(UdpDamage, ADamagedCookieOnlyDelaysTheHandshake) {
    ServerNode server = make_server();
    ClientNode client = make_client();
    const Flight retry = server.answer(client.poll({}).at(0));
    EXPECT_THAT(client.poll({}, damaged_copies(retry)), SizeIs(1));
    converse(client, server, Time{resend_interval});
    converse(client, server, Time{2 * resend_interval});
    EXPECT_THAT(client.log.connected, SizeIs(1));
}

TEST(UdpDamage, AnswersToAnotherHelloCannotAbortAHandshake) {
    ServerNode full_stranger = make_server({.max_peers = 0});
    ClientNode other = make_client(address(9));
    const Flight retry = full_stranger.answer(other.poll({}).at(0));
    const Flight welcome = full_stranger.answer(other.answer(retry));
    const Flight full = full_stranger.answer(other.answer(welcome));

    ServerNode server = make_server();
    ClientNode client = make_client(address(2), {.pinned_key = server.protocol.server_key()});
    Flight latest = client.poll({}).at(0);
    for (int round_trip = 0; round_trip < 2; ++round_trip) {
        expect_all_dropped(client, {retry, welcome, full});
        latest = client.answer(server.answer(latest));
    }
    expect_all_dropped(client, {retry, welcome, full});
    client.poll({}, {server.answer(latest)});
    EXPECT_THAT(client.log.connected, SizeIs(1));
}

TEST(UdpDamage, AnAnswerFromAnAddressThatWasNotAskedIsIgnored) {
    ServerNode server = make_server();
    ClientNode client = make_client();
    expect_all_dropped(client, {server.answer(client.poll({}).at(0)).sent_from(address(9))});
}

TEST(UdpDamage, EveryKindAtEverySizeIsDropped) {
    ConnectedPair pair;
    for (unsigned kind = 0; kind <= 10; ++kind) {
        Flights flights;
        for (std::size_t size = 1; size <= max_packet_size + 1; ++size) {
            flights.push_back({address(9), server_address, Buffer(size, std::byte{0x11})});
            std::fill_n(flights.back().bytes.begin(), std::min<std::size_t>(size, 4), std::byte{0});
            flights.back().bytes[0] = static_cast<std::byte>(kind);
        }
        expect_all_dropped(pair.server, flights);
        expect_all_dropped(pair.client, flights);
    }
}

TEST(UdpDamage, ADatagramReflectedToItsSenderIsDropped) {
    ConnectedPair pair;
    expect_all_dropped(pair.client, {pair.client.say("up").sent_from(server_address)});
    expect_all_dropped(pair.server, {pair.server.say("down").sent_from(pair.client.at)});
}

TEST(UdpDamage, AClosedConnectionsDatagramsNeverReachTheNextHolderOfItsId) {
    ConnectedPair pair;
    pair.server.protocol.close(0);
    expect_all_dropped(pair.server, {pair.client.say("late")});

    ClientNode next = make_client(pair.client.at);
    converse(next, pair.server);
    EXPECT_THAT(pair.server.log.connected, ElementsAre(0, 0));
    expect_all_dropped(pair.server, {pair.client.say("later")});
}

}  // namespace udp_damage_test
