#include "udp_wire.hpp"

#include <gmock/gmock.h>

namespace udp_admission_test {

using namespace udp_wire;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

Flight hello_from_new_client(ServerNode& server, const Endpoint& at, Time now = {}) {
    ClientNode client = make_client(at);
    return proven_hello(client, server, now);
}

bool is_welcomed(ServerNode& server, const Endpoint& at, Time now = {}) {
    return !server.poll(now, {hello_from_new_client(server, at, now)}).empty();
}

TEST(UdpCookie, UnprovenAddressesGetFewerBytesThanTheySentAndNoState) {
    ServerNode server = make_server({.max_half_open = 1});
    const Flight hello = make_client().poll({}).at(0);
    for (std::uint16_t port = 1; port <= 1000; ++port) {
        const Flights answers = server.poll({}, {hello.sent_from(address(9, port))});
        ASSERT_THAT(answers, SizeIs(1));
        ASSERT_EQ(answers[0].kind(), Kind::retry);
        ASSERT_LT(answers[0].bytes.size(), hello.bytes.size());
    }
    EXPECT_THAT(server.poll(Time{1s}), IsEmpty());

    ClientNode client = make_client();
    converse(client, server, Time{1s});
    EXPECT_THAT(server.log.connected, ElementsAre(0));
}

TEST(UdpCookie, HoldsOnlyForItsAddressKeyServerAndTime) {
    ServerNode server = make_server();
    const Flight hello = hello_from_new_client(server, address(2));
    Flight other_key = hello;
    other_key.bytes[offsetof(Hello, ephemeral) + 31] ^= std::byte{1};

    EXPECT_EQ(server.answer(hello.sent_from(address(3))).kind(), Kind::retry);
    EXPECT_EQ(server.answer(hello.sent_from(address(2, 1001))).kind(), Kind::retry);
    EXPECT_EQ(server.answer(other_key).kind(), Kind::retry);
    EXPECT_EQ(make_server().answer(hello).kind(), Kind::retry);
    EXPECT_EQ(server.answer(hello, Time{Cookies::lifetime - 1ms}).kind(), Kind::welcome);
    EXPECT_EQ(server.answer(hello, Time{Cookies::lifetime}).kind(), Kind::retry);
    EXPECT_EQ(server.drops().bad_cookie, 4);
}

TEST(UdpCookie, AnExpiredOneIsReplaced) {
    ServerNode server = make_server();
    ClientNode client = make_client(address(2), {.timeout = 1min});
    proven_hello(client, server);
    converse(client, server, Time{Cookies::lifetime});
    converse(client, server, Time{Cookies::lifetime + resend_interval});
    EXPECT_THAT(client.log.connected, SizeIs(1));
}

TEST(UdpHalfOpen, ARepeatedHelloGetsTheStoredWelcome) {
    ServerNode server = make_server();
    const Flight hello = hello_from_new_client(server, address(2));
    const Flight welcome = server.answer(hello);
    EXPECT_EQ(server.answer(hello, Time{1s}).bytes, welcome.bytes);
    EXPECT_LE(welcome.bytes.size(), hello.bytes.size());
}

TEST(UdpHalfOpen, AReplayedHandshakeOpensNothingAndHarmsNothing) {
    ServerNode server = make_server();
    ClientNode client = make_client();
    const Flight hello = proven_hello(client, server);
    const Flight confirm = client.answer(server.answer(hello));
    client.poll({}, {server.answer(confirm)});

    client.poll({}, server.poll({}, {hello, confirm}));
    server.poll(Time{1min});
    server.poll(Time{1min}, {client.say("still here")});
    EXPECT_THAT(server.log.connected, SizeIs(1));
    EXPECT_THAT(server.log.received, ElementsAre("still here"));
}

TEST(UdpHalfOpen, AreCappedUntilTheyExpire) {
    ServerNode server = make_server({.max_half_open = 4});
    for (std::uint8_t host = 10; host < 14; ++host) EXPECT_TRUE(is_welcomed(server, address(host)));
    EXPECT_FALSE(is_welcomed(server, address(14), Time{half_open_lifetime - 1ms}));
    EXPECT_EQ(server.drops().busy, 1);

    ClientNode client = make_client();
    converse(client, server, Time{half_open_lifetime});
    EXPECT_THAT(server.log.connected, ElementsAre(0));
}

TEST(UdpHalfOpen, OneHostHoldsAQuarterAtMost) {
    ServerNode server = make_server({.max_half_open = 8});
    const auto in_one_subnet = [](std::uint8_t last) {
        return Endpoint{{{0x20, 0x01, 0x0d, 0xb8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, last}}, 1000};
    };
    for (std::uint8_t i = 0; i < 4; ++i) {
        EXPECT_EQ(is_welcomed(server, address(9, 1000 + i)), i < 2);
        EXPECT_EQ(is_welcomed(server, in_one_subnet(i)), i < 2);
    }
    EXPECT_TRUE(is_welcomed(server, address(10)));
}

TEST(UdpHalfOpen, AFewHostsThatFillTheTableLockNobodyElseOut) {
    ServerNode server = make_server({.max_half_open = 8});
    ClientNode slow = make_client(address(3));
    const Flight confirm = slow.answer(server.answer(proven_hello(slow, server)));
    for (std::uint8_t i = 0; i < 7; ++i) EXPECT_TRUE(is_welcomed(server, address(10 + i / 2, 1000 + i)));
    EXPECT_FALSE(is_welcomed(server, address(13)));

    // Three hosts have one to spare.
    for (std::uint8_t host = 20; host < 24; ++host) EXPECT_EQ(is_welcomed(server, address(host)), host < 23);
    EXPECT_EQ(server.answer(confirm).kind(), Kind::accept);
    server.poll(Time{half_open_lifetime});
    EXPECT_TRUE(is_welcomed(server, address(10), Time{half_open_lifetime}));
    EXPECT_TRUE(is_welcomed(server, address(10), Time{half_open_lifetime}));
}

TEST(UdpHalfOpen, DoNotCountAsPeersNorPeersAsThem) {
    ServerNode server = make_server({.max_peers = 3, .max_half_open = 2});
    EXPECT_TRUE(is_welcomed(server, address(9)));
    server.protocol.close(0);
    for (std::uint8_t host = 10; host < 13; ++host) {
        ClientNode client = make_client(address(host));
        converse(client, server);
    }
    EXPECT_THAT(server.log.connected, ElementsAre(1, 2, 3));
}

TEST(UdpHalfOpen, OnePollDoesABoundedNumberOfKeyAgreements) {
    ServerNode server = make_server();
    Flights hellos;
    for (std::uint8_t host = 10; host < 110; ++host)
        hellos.push_back(hello_from_new_client(server, address(host)));
    EXPECT_THAT(server.poll({}, hellos), SizeIs(ServerProtocol::handshakes_per_poll));
    EXPECT_THAT(server.poll({}, hellos), SizeIs(hellos.size()));
}

TEST(UdpHalfOpen, AKeyOfLowOrderGetsNoWelcome) {
    ServerNode server = make_server();
    const auto flight_of = [](const Hello& hello) {
        return Flight{address(2), server_address, {bytes_of(hello).begin(), bytes_of(hello).end()}};
    };
    const Cookie cookie = read_as<Retry>(server.answer(flight_of({})).bytes).cookie;
    EXPECT_THAT(server.poll({}, {flight_of({.cookie = cookie})}), IsEmpty());
    EXPECT_EQ(server.drops().malformed, 1);
}

}  // namespace udp_admission_test
