#include "udp_wire.hpp"

#include <gmock/gmock.h>

#include <random>

namespace udp_handshake_test {

using namespace udp_wire;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

TEST(UdpHandshake, TakesThreeRoundTripsAndOpensOnlyOnProofOfTheKeys) {
    ServerNode server = make_server();
    ClientNode client = make_client(address(2), {.pinned_key = server.protocol.server_key()});

    const Flight confirm = client.answer(server.answer(proven_hello(client, server)));
    EXPECT_EQ(confirm.kind(), Kind::confirm);
    EXPECT_THAT(server.log.connected, IsEmpty());

    EXPECT_THAT(client.poll({}, {server.answer(confirm)}), IsEmpty());
    EXPECT_THAT(server.log.connected, ElementsAre(0));
    EXPECT_THAT(client.log.connected, ElementsAre(0));
    EXPECT_EQ(client.protocol.server_key(), server.protocol.server_key());
    EXPECT_EQ(client.dropped() + server.dropped(), 0);
}

TEST(UdpHandshake, DataStandsInForALostAccept) {
    ServerNode server = make_server();
    ClientNode client = make_client();
    server.answer(client.answer(server.answer(proven_hello(client, server))));
    client.poll({}, {server.say("first")});
    EXPECT_THAT(client.log.connected, SizeIs(1));
    EXPECT_THAT(client.log.received, ElementsAre("first"));
}

/// Each datagram is lost one time in five, doubled one time in ten, and takes 25 ms.
Duration time_to_connect_under_loss(unsigned seed) {
    std::mt19937 random{seed};
    const auto lossy = [&](const Flights& sent) {
        Flights arriving;
        for (const Flight& flight : sent) {
            if (random() % 5 != 0) arriving.insert(arriving.end(), random() % 10 == 0 ? 2 : 1, flight);
        }
        return arriving;
    };
    ServerNode server = make_server();
    ClientNode client = make_client();
    Time now{};
    for (Flights sent = client.poll(now); !client.log.settled(); now += 50ms) {
        sent = client.poll(now + 50ms, lossy(server.poll(now + 25ms, lossy(sent))));
    }
    EXPECT_THAT(server.log.connected, SizeIs(1)) << "seed " << seed;
    EXPECT_THAT(client.log.connected, SizeIs(1)) << "seed " << seed;
    return now - Time{};
}

TEST(UdpHandshake, CompletesPromptlyAtTwentyPercentLoss) {
    std::vector<Duration> times;
    for (unsigned seed = 0; seed < 200; ++seed) times.push_back(time_to_connect_under_loss(seed));
    std::ranges::sort(times);
    EXPECT_LE(times[times.size() / 2], 350ms);
    EXPECT_LE(times.back(), 1500ms);
}

TEST(UdpHandshake, SilenceEndsAsUnreachableOnce) {
    ClientNode client = make_client(address(2), {.timeout = 2s});
    const Time start{-100h};
    EXPECT_THAT(client.poll(start), SizeIs(1));
    EXPECT_THAT(client.poll(start + 99ms), IsEmpty());
    EXPECT_THAT(client.poll(start + 1999ms), SizeIs(1));
    EXPECT_THAT(client.log.ended, IsEmpty());

    EXPECT_THAT(client.poll(start + 2s), IsEmpty());
    EXPECT_THAT(client.poll(start + 3s), IsEmpty());
    ASSERT_THAT(client.log.ended, SizeIs(1));
    EXPECT_EQ(client.log.ended[0].message(), "no server answered: arena:7777");
}

TEST(UdpHandshake, AWrongKeyEndsItAtOnceAndTheServerSeesNoConnection) {
    ServerNode server = make_server();
    ClientNode client = make_client(address(2), {.pinned_key = ServerKey::generate().public_key()});
    converse(client, server);
    ASSERT_THAT(client.log.ended, SizeIs(1));
    EXPECT_EQ(client.log.ended[0].cause, DisconnectCause::wrong_server_key);
    EXPECT_THAT(client.log.ended[0].detail, testing::HasSubstr(server.protocol.server_key().to_hex()));
    EXPECT_THAT(server.log.connected, IsEmpty());
}

TEST(UdpHandshake, AFullServerSaysSoUntilSomebodyLeaves) {
    ServerNode server = make_server({.max_peers = 1});
    ClientNode first = make_client(address(2));
    ClientNode second = make_client(address(3));
    ClientNode third = make_client(address(4));
    converse(first, server);

    const Flight lost = server.answer(second.answer(server.answer(proven_hello(second, server))));
    EXPECT_EQ(lost.kind(), Kind::full);
    converse(second, server, Time{resend_interval});
    ASSERT_THAT(second.log.ended, SizeIs(1));
    EXPECT_EQ(second.log.ended[0].cause, DisconnectCause::server_full);
    EXPECT_THAT(second.log.connected, IsEmpty());

    server.protocol.close(0);
    converse(third, server, Time{resend_interval});
    EXPECT_THAT(server.log.connected, ElementsAre(0, 0));
}

TEST(UdpHandshake, StartsOverIfTheServerHasForgottenIt) {
    ServerNode server = make_server();
    ClientNode client = make_client(address(2), {.timeout = Duration::max()});
    client.answer(server.answer(proven_hello(client, server)));
    server.poll(Time{half_open_lifetime});
    converse(client, server, Time{half_open_lifetime});
    EXPECT_THAT(client.log.connected, SizeIs(1));
}

TEST(UdpHandshake, AClosedClientSendsAndReportsNothing) {
    ClientNode client = make_client();
    client.poll({});
    client.protocol.close(0);
    EXPECT_THAT(client.poll(Time{1h}), IsEmpty());
    EXPECT_FALSE(client.log.settled());
}

constexpr Endpoint other_family{IpAddress::loopback_v6(), 7777};

TEST(UdpRace, ASilentFirstAddressCostsNoTime) {
    ServerNode server = make_server();
    ClientNode client = make_client(address(2), {}, {other_family, server_address});
    converse(client, server);
    EXPECT_THAT(client.log.connected, SizeIs(1));
    EXPECT_EQ(client.say("hi").to, server_address);
}

TEST(UdpRace, AServerOnBothAddressesGetsOneConnection) {
    ServerNode server = make_server();
    ClientNode client = make_client(address(2), {}, {other_family, server_address});
    for (Flights sent = client.poll({}); !sent.empty();) {
        Flights answers;
        for (const Flight& flight : sent) {
            const Endpoint source = address(flight.to == other_family ? 2 : 3);
            answers.push_back(server.answer(flight.sent_from(source)).sent_from(flight.to));
        }
        sent = client.poll({}, answers);
    }
    EXPECT_THAT(server.log.connected, SizeIs(1));
    EXPECT_THAT(client.log.connected, SizeIs(1));
}

TEST(UdpRace, AWrongKeyOnOneAddressLeavesTheOthersAMoment) {
    ServerNode server = make_server();
    ServerNode stranger = make_server({}, other_family);
    const UdpConnectOptions pinned{.pinned_key = server.protocol.server_key()};
    ClientNode lucky = make_client(address(2), pinned, {other_family, server_address});
    ClientNode unlucky = make_client(address(3), pinned, {other_family, server_address});
    converse(lucky, stranger);
    converse(unlucky, stranger);

    converse(lucky, server, Time{resend_interval});
    EXPECT_THAT(lucky.log.connected, SizeIs(1));
    unlucky.poll(Time{ClientProtocol::wrong_key_grace});
    ASSERT_THAT(unlucky.log.ended, SizeIs(1));
    EXPECT_EQ(unlucky.log.ended[0].cause, DisconnectCause::wrong_server_key);
}

}  // namespace udp_handshake_test
