#include "udp_support.hpp"

#include <gmock/gmock.h>

#include <thread>

namespace udp_loopback_test {

using namespace udp_support;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;

/// Its time stands still unless a test moves it, so a slow machine causes no resend and no time-out.
struct End {
    UdpTransport transport;
    Log log;

    void poll(Time now = {}) { log.add(transport.poll(now)); }

    void say(std::string_view text, PeerId peer = 0) {
        transport.send(std::array{Datagram{peer, bytes_in(text)}}, {});
    }

    bool receives(std::size_t total) {
        return eventually([&] {
            transport.wait(10ms);
            poll();
            return log.received.size() >= total;
        });
    }
};

End listening(std::string_view address, const UdpListenOptions& options = {}) {
    return {must(UdpTransport::listen(address, options))};
}

/// A client whose attempt has ended, one way or the other.
End joining(End& server, std::string_view address, const UdpConnectOptions& options = {}) {
    End client{must(UdpTransport::connect(address, options))};
    EXPECT_TRUE(eventually([&] {
        client.poll();
        server.poll();
        return client.log.settled();
    }));
    return client;
}

std::vector<End> crowd_on(End& server, std::size_t count) {
    std::vector<End> clients;
    while (clients.size() < count) clients.push_back(joining(server, server.transport.local_address()));
    return clients;
}

std::string port_of(const End& end) {
    const std::string address = end.transport.local_address();
    return address.substr(address.rfind(':'));
}

bool has_ipv6() {
    return UdpTransport::listen("[::1]:0").has_value();
}

void expect_conversation(const std::string& listen_on, const std::string& connect_to) {
    SCOPED_TRACE(listen_on + " from " + connect_to);
    End server = listening(listen_on + ":0");
    End client = joining(server, connect_to + port_of(server), {.pinned_key = server.transport.public_key()});
    client.say("up");
    server.say("down");
    EXPECT_TRUE(server.receives(1) && client.receives(1));
    EXPECT_THAT(server.log.received, ElementsAre("up"));
    EXPECT_THAT(client.log.received, ElementsAre("down"));
    EXPECT_THAT(server.transport.address_of(0), testing::EndsWith(port_of(client)));
}

TEST(UdpLoopback, WorksOverIpv4AndByName) {
    expect_conversation("127.0.0.1", "127.0.0.1");
    expect_conversation("127.0.0.1", "localhost");
    expect_conversation("localhost", "127.0.0.1");
    expect_conversation("0.0.0.0", "0.0.0.0");
}

TEST(UdpLoopback, WorksOverIpv6AndDualStack) {
    if (!has_ipv6()) GTEST_SKIP() << "this machine has no IPv6 loopback";
    expect_conversation("[::1]", "[::1]");
    expect_conversation("[::]", "[::]");
    expect_conversation("[::]", "127.0.0.1");
}

TEST(UdpLoopback, AServerOnManyAddressesAnswersFromTheOneThatWasCalled) {
    expect_conversation("0.0.0.0", "127.0.0.2");
    if (has_ipv6()) expect_conversation("[::]", "127.0.0.2");
}

TEST(UdpLoopback, ReportsAWrongKeyAFullServerAndSilence) {
    const ServerKey key = ServerKey::generate();
    End server = listening("127.0.0.1:0", {.key = key, .max_peers = 0});
    const std::string address = server.transport.local_address();
    const End mistaken = joining(server, address, {.pinned_key = ServerKey::generate().public_key()});
    const End late = joining(server, address, {.pinned_key = key.public_key()});
    End unheard{must(UdpTransport::connect(address))};
    unheard.poll(Time{});
    unheard.poll(Time{5s});

    EXPECT_EQ(mistaken.log.ended.at(0).cause, DisconnectCause::wrong_server_key);
    EXPECT_EQ(late.log.ended.at(0).cause, DisconnectCause::server_full);
    EXPECT_EQ(unheard.log.ended.at(0).message(), "no server answered: " + address);
}

TEST(UdpLoopback, RunsOfEqualSizesArriveAsTheDatagramsThatTheyWere) {
    End server = listening("127.0.0.1:0");
    std::vector<End> clients = crowd_on(server, 2);
    std::vector<std::string> texts;
    for (const int size : {1168, 1168, 1168, 500, 500, 900, 0, 0, 1168, 7})
        texts.emplace_back(size, 'a' + size % 26);
    for (int i = 0; i < 20; ++i) texts.emplace_back(1000, 'A' + i);
    std::vector<Datagram> batch;
    for (const PeerId peer : {0, 77, 1}) {
        for (const std::string& text : texts) batch.push_back({peer, bytes_in(text)});
    }
    server.transport.send(batch, {});

    for (End& client : clients) {
        EXPECT_TRUE(client.receives(texts.size()));
        EXPECT_THAT(client.log.received, testing::UnorderedElementsAreArray(texts));
    }
    EXPECT_EQ(server.transport.stats().unsent, 0);
}

TEST(UdpLoopback, ALongSendKeepsTheReceiveBufferFromOverflowingAndEventsValid) {
    End server = listening("127.0.0.1:0");
    End client = joining(server, server.transport.local_address());
    client.say("held");
    server.transport.wait(30s);
    const auto held = server.transport.poll({});

    const std::vector<Datagram> downstream(100, {0, bytes_in("state")});
    for (int slice = 0; slice < 20; ++slice) {
        for (int i = 0; i < 100; ++i) client.say("input");
        server.transport.send(downstream, {});
    }
    ASSERT_THAT(held, SizeIs(1));
    EXPECT_EQ(text_in(held[0].bytes), "held");
    EXPECT_TRUE(server.receives(2000));
}

TEST(UdpLoopback, ThreadsSendToDifferentPeersAtOnce) {
    End server = listening("127.0.0.1:0");
    ASSERT_TRUE(server.transport.traits().concurrent_send);
    std::vector<End> clients = crowd_on(server, 4);
    for (End& client : clients) client.say("meanwhile");
    std::vector<std::thread> threads;
    for (const PeerId peer : server.log.connected) {
        threads.emplace_back([&server, peer] {
            for (int i = 0; i < 100; ++i) server.say(std::to_string(peer), peer);
        });
    }
    for (std::thread& thread : threads) thread.join();

    EXPECT_TRUE(server.receives(clients.size()));
    for (const PeerId peer : server.log.connected) {
        EXPECT_TRUE(clients[peer].receives(100));
        EXPECT_THAT(clients[peer].log.received, testing::Each(std::to_string(peer)));
    }
}

TEST(UdpLoopback, AClosedPeerIsHeardNoMore) {
    End server = listening("127.0.0.1:0");
    std::vector<End> clients = crowd_on(server, 2);
    clients[0].say("closed");
    server.transport.close(0);
    clients[1].say("open");
    EXPECT_TRUE(server.receives(1));
    EXPECT_THAT(server.log.received, ElementsAre("open"));
    EXPECT_EQ(server.transport.stats().stray, 1);
    EXPECT_EQ(server.transport.address_of(0), "");
}

TEST(UdpLoopback, WaitSleepsOnlyWhileThereIsNothingToDo) {
    End server = listening("127.0.0.1:0");
    const Time start = steady_now();
    server.transport.wait(20ms);
    EXPECT_GE(steady_now() - start, 20ms);

    // Any of these would hang the test if it slept for as long as it may.
    server.transport.wait(-1s);
    End client{must(UdpTransport::connect(server.transport.local_address()))};
    client.transport.wait(Duration::max());
    client.poll();
    client.transport.wait(Duration::max());
    server.transport.wait(Duration::max());
}

TEST(UdpAddress, ATakenPortIsOneClearLine) {
    const End first = listening("127.0.0.1:0");
    const std::string address = first.transport.local_address();
    EXPECT_EQ(error_of(UdpTransport::listen(address)),
              "cannot listen on '" + address + "': the port is already in use");
}

TEST(UdpAddress, AnUnknownHostIsOneClearLine) {
    // A label this long does not fit in a DNS query, so none is sent.
    const std::string address = std::string(70, 'x') + ".invalid:7777";
    EXPECT_THAT(error_of(UdpTransport::connect(address)),
                testing::StartsWith("cannot connect to '" + address + "': unknown host"));
}

TEST(UdpAddress, AMalformedOneNamesWhatIsWrong) {
    const std::vector<std::pair<std::string, std::string>> cases{{"", "HOST:PORT"},
                                                                 {"localhost", "HOST:PORT"},
                                                                 {"[::1]", "HOST:PORT"},
                                                                 {"udp://localhost:1", "HOST:PORT"},
                                                                 {":7777", "host is missing"},
                                                                 {"[]:7777", "host is missing"},
                                                                 {"::1:7777", "in brackets"},
                                                                 {"[::1:7777", "in brackets"},
                                                                 {"[localhost]:1", "not an IPv6 address"},
                                                                 {"local\nhost:1", "stray character"},
                                                                 {"127.0.0.1:", "0 to 65535"},
                                                                 {"127.0.0.1:65536", "0 to 65535"},
                                                                 {"127.0.0.1:-1", "0 to 65535"},
                                                                 {"127.0.0.1:77x", "0 to 65535"}};
    for (const auto& [address, cause] : cases) {
        const auto one_line = testing::AllOf(HasSubstr(cause), testing::Not(HasSubstr("\n")));
        EXPECT_THAT(error_of(UdpTransport::listen(address)), one_line);
        EXPECT_THAT(error_of(UdpTransport::connect(address)), one_line);
    }
    EXPECT_THAT(error_of(UdpTransport::connect("127.0.0.1:0")), HasSubstr("port 0"));
}

TEST(UdpAddress, ImpossibleLimitsAreRefusedByName) {
    EXPECT_THAT(error_of(UdpTransport::listen("127.0.0.1:0", {.max_peers = 1 << 24})),
                HasSubstr("max_peers"));
    EXPECT_THAT(error_of(UdpTransport::listen("127.0.0.1:0", {.max_half_open = 0})),
                HasSubstr("max_half_open"));
}

}  // namespace udp_loopback_test
