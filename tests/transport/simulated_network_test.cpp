#include "transport/simulated_rig.hpp"

#include <gtest/gtest.h>

#include <thread>

namespace simulated_network_test {

using namespace simulated_rig;

struct Simulated : testing::Test {
    SimulatedNetwork network{1, 60};
    Transport& server = network.server();
};

TEST_F(Simulated, BothEndsHearOfAConnectionOnceAndBeforeItsData) {
    Transport& client = network.connect();
    send_number(client, 1, Time{});
    EXPECT_EQ(poll_kinds(server, Time{}), (std::vector{Kind::connected, Kind::datagram}));
    EXPECT_EQ(poll_kinds(client, Time{}), std::vector{Kind::connected});
    EXPECT_TRUE(server.poll(Time{}).empty());
    EXPECT_TRUE(client.poll(Time{}).empty());
}

TEST_F(Simulated, APerfectPathIgnoresTheClocks) {
    Transport& client = network.connect();
    send_number(client, 1, Time{100h});
    send_number(server, 2, Time{100h});
    EXPECT_EQ(poll_numbers(server, Time{-5s}), Numbers{1});
    EXPECT_EQ(poll_numbers(client, Time{-5s}), Numbers{2});
}

TEST_F(Simulated, EventsOutliveWhatIsCalledBeforeTheNextPoll) {
    Transport& client = network.connect();
    send_number(client, 7, Time{});
    const auto events = server.poll(Time{});
    for (int i = 0; i < 100; ++i) send_number(client, 8, Time{}, 0, 1000);
    network.remove(client);
    server.close(0);
    EXPECT_EQ(number_in(events.back().bytes), 7U);
}

TEST_F(Simulated, ARemovedClientsLastWordsArriveAndNothingElse) {
    Transport& client = network.connect({.delay = 10ms});
    server.poll(Time{});
    send_number(client, 1, Time{});
    network.remove(client);
    send_number(server, 2, Time{});
    EXPECT_EQ(poll_kinds(server, Time{1s}), std::vector{Kind::datagram});
}

TEST_F(Simulated, AReusedIdCarriesNothingOfTheOldConnection) {
    Transport& first = network.connect({.delay = 10ms});
    const std::string address = server.address_of(0);
    send_number(first, 1, Time{});
    send_number(server, 2, Time{});
    server.close(0);
    server.close(0);

    Transport& second = network.connect();
    send_number(first, 3, Time{});
    send_number(server, 4, Time{});
    EXPECT_NE(server.address_of(0), address);
    EXPECT_EQ(poll_kinds(server, Time{1s}), std::vector{Kind::connected});
    EXPECT_EQ(poll_numbers(first, Time{1s}), Numbers{2});
    EXPECT_EQ(poll_numbers(second, Time{1s}), Numbers{4});
}

TEST_F(Simulated, AClosedClientNeitherSendsNorHears) {
    Transport& client = network.connect();
    client.close(0);
    send_number(client, 1, Time{});
    send_number(server, 2, Time{});
    EXPECT_EQ(poll_numbers(server, Time{}), Numbers{});
    EXPECT_TRUE(client.poll(Time{}).empty());
}

TEST_F(Simulated, TrafficCountsWhatWasHandedIn) {
    Transport& client = network.connect({.loss = 1});
    send_number(client, 1, Time{}, 0, 10);
    send_number(server, 1, Time{}, 0, 100);
    send_number(server, 1, Time{}, 0, 200);
    const auto [up, down] = network.traffic(client);
    EXPECT_EQ((std::vector{up.datagrams, up.bytes, down.datagrams, down.bytes}),
              (std::vector<std::uint64_t>{1, 10, 2, 300}));
}

TEST_F(Simulated, ATapSeesBothWaysAndEndsConcurrentSending) {
    Transport& client = network.connect({.loss = 1});
    Numbers seen;
    network.observe([&](const Transport& end, SimulatedNetwork::Direction direction, Bytes bytes) {
        if (&end == &client)
            seen.push_back(number_in(bytes) + (direction == SimulatedNetwork::Direction::up ? 10 : 0));
    });
    send_number(client, 1, Time{});
    send_number(server, 2, Time{});
    EXPECT_EQ(seen, (Numbers{11, 2}));
    EXPECT_FALSE(server.traits().concurrent_send);
    network.observe({});
    EXPECT_TRUE(server.traits().concurrent_send);
}

TEST_F(Simulated, SendingOnTwoThreadsGivesWhatOneWould) {
    const NetworkConditions rough{.delay = 20ms, .jitter = 10ms, .loss = 0.3, .reordering = 0.2};
    const auto send_all = [](Transport& from, PeerId to) {
        for (std::uint32_t i = 0; i < 500; ++i) send_number(from, i, Time{i * 1ms}, to);
    };
    SimulatedNetwork serial{1, 60};
    const std::vector clients{&network.connect(rough), &network.connect(rough), &serial.connect(rough),
                              &serial.connect(rough)};
    std::thread other{send_all, std::ref(server), 0};
    send_all(server, 1);
    other.join();
    send_all(serial.server(), 1);
    send_all(serial.server(), 0);

    const Numbers first = poll_numbers(*clients[0], Time{1s});
    const Numbers second = poll_numbers(*clients[1], Time{1s});
    EXPECT_EQ(first, poll_numbers(*clients[2], Time{1s}));
    EXPECT_EQ(second, poll_numbers(*clients[3], Time{1s}));
    EXPECT_NE(first, second);
}

}  // namespace simulated_network_test
