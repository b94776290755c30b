#include "engine.hpp"

namespace enet_test {

struct Enet : testing::Test {
    EnetTransport server = EnetTransport::listen("127.0.0.1:0").value();
};

std::string error_of(const Result<EnetTransport>& opened) {
    return opened ? "no error" : opened.error().message;
}

TEST_F(Enet, Conforms) {
    const TransportSubject subject{
        .listen = [] { return to_transport_end(EnetTransport::listen("127.0.0.1:0", {.max_peers = 8})); },
        .connect =
            [](Transport& end) {
                return to_transport_end(
                    EnetTransport::connect(static_cast<EnetTransport&>(end).local_address()));
            },
        .connect_in_vain = [&] { return to_transport_end(EnetTransport::connect(server.local_address())); },
        .pass_time = stepping_clock(200us)};
    EXPECT_THAT(expect_conformance(subject), ElementsAre(threads_check));
}

TEST_F(Enet, CarriesAWholeGame) {
    EnetTransport client = EnetTransport::connect(server.local_address()).value();
    Rally{server, client}.expect_a_whole_game();
}

TEST_F(Enet, CarriesNoTicket) {
    EnetTransport client = EnetTransport::connect(server.local_address()).value();
    Rally rally{server, client, {.ticket = "secret"}};
    ASSERT_TRUE(rally.play_until([&] { return rally.client.ending().has_value(); }));
    EXPECT_THAT(rally.client.ending()->message(), HasSubstr("needs a transport that encrypts"));
}

TEST_F(Enet, NamesBothEnds) {
    EnetTransport client = EnetTransport::connect("0.0.0.0:" + std::to_string(port_of(server))).value();
    ASSERT_THAT(heard_by(server, client), ElementsAre("connected"));
    EXPECT_EQ(client.address_of(0), server.local_address());
    EXPECT_EQ(server.address_of(0), client.local_address());
    EXPECT_THAT(client.local_address(), testing::StartsWith("127.0.0.1:"));
    EXPECT_EQ(server.address_of(1), "");
}

TEST_F(Enet, SaysWhyItCannotBeOpened) {
    EXPECT_THAT(error_of(EnetTransport::listen(server.local_address())), HasSubstr("already in use"));
    EXPECT_EQ(error_of(EnetTransport::listen("7777")),
              "cannot listen on '7777': expected HOST:PORT, as in 127.0.0.1:7777");
    EXPECT_THAT(error_of(EnetTransport::listen("127.0.0.1:0", {.max_peers = 4096})), HasSubstr("1 to 4095"));
    EXPECT_THAT(error_of(EnetTransport::connect("[::1]:7777")), HasSubstr("only an IPv4"));
    EXPECT_THAT(error_of(EnetTransport::connect("127.0.0.1:65536")), HasSubstr("0 to 65535"));
    EXPECT_THAT(error_of(EnetTransport::connect("127.0.0.1:0")), HasSubstr("port 0"));
}

TEST_F(Enet, GivesUpAtItsTimeOut) {
    EnetTransport client = EnetTransport::connect(server.local_address(), {.timeout = 2s}).value();
    EXPECT_TRUE(client.poll(Time{100s}).empty());
    EXPECT_TRUE(client.poll(Time{101s}).empty());
    const auto events = client.poll(Time{102s});
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0].reason->cause, DisconnectCause::unreachable);
}

TEST_F(Enet, AClientThatHasEndedAcceptsNobody) {
    EnetTransport client = EnetTransport::connect(server.local_address()).value();
    client.close(0);
    Engine stranger{0};
    stranger.connect(port_of(client));
    EXPECT_THAT(heard_by(client, stranger), IsEmpty());
}

TEST_F(Enet, WakesForADatagram) {
    EnetTransport client = EnetTransport::connect(server.local_address()).value();
    ASSERT_THAT(heard_by(server, client), ElementsAre("connected"));
    send_zeros(client, 5);
    server.wait(Duration::max());
    EXPECT_EQ(server.poll({}).size(), 1U);
}

/// The other end is plain ENet, whose counters show what is on the wire.
struct EnetOnTheWire : Enet {
    void SetUp() override { ASSERT_THAT(heard_by(server, engine), ElementsAre("connected")); }

    Engine engine{0};
    ENetPeer& peer = engine.connect(port_of(server));
};

TEST_F(EnetOnTheWire, TheLargestDatagramIsOnePacketWithinTheOverhead) {
    static std::size_t largest = 0;
    engine.host->intercept = [](ENetHost* host, ENetEvent*) {
        largest = std::max(largest, host->receivedDataLength);
        return 0;
    };
    send_zeros(server, max_datagram_size);
    ASSERT_THAT(heard_by(engine, server), ElementsAre("1168 bytes"));
    constexpr std::size_t ipv4_and_udp = 28;
    constexpr std::size_t time_stamp_of_a_reliable_command = 2;
    EXPECT_EQ(ipv4_and_udp + largest + time_stamp_of_a_reliable_command, max_datagram_size + enet_overhead);
}

TEST_F(EnetOnTheWire, TheThrottleNeverCloses) {
    EXPECT_EQ(peer.packetThrottleDeceleration, 0U);
}

TEST_F(EnetOnTheWire, ASilentPeerIsLeftToTheLibrary) {
    for (int second = 0; second < 120; ++second) {
        enet_time_set(enet_time_get() + 1000);
        ASSERT_TRUE(server.poll({}).empty()) << second;
    }
}

TEST_F(EnetOnTheWire, EmptyAndOversizedPacketsAreDropped) {
    engine.say(0, "");
    engine.say(0, "fits");
    engine.say(0, std::string(max_datagram_size + 1, 'x'));
    EXPECT_THAT(heard_by(server, engine), ElementsAre("4 bytes"));
}

TEST_F(EnetOnTheWire, ADatagramThatIsNotEnetsHoldsNothingUp) {
    std::string noise(5000, 'x');
    const ENetBuffer buffer{noise.data(), noise.size()};
    ASSERT_EQ(enet_socket_send(engine.host->socket, &peer.address, &buffer, 1), 5000);
    send_zeros(engine, 7);
    EXPECT_THAT(heard_by(server, engine), ElementsAre("7 bytes"));
}

TEST_F(EnetOnTheWire, APeerThatDisconnectsIsReported) {
    enet_peer_disconnect_now(&peer, 0);
    EXPECT_THAT(heard_by(server, engine), ElementsAre("the transport failed: ENet's connection ended"));
}

}  // namespace enet_test
