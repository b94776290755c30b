#include "lobby/desk.hpp"

namespace throng::lobby::test {

TEST(Registry, ListsAServerOnlyOnceItHasAnswered) {
    Desk desk;
    const Game game{"a"};
    EXPECT_EQ(desk.heartbeat(game).json["listed"], false);
    desk.now += 2s;
    EXPECT_FALSE(desk.heartbeat(game).json.contains("problem"));
    EXPECT_EQ(desk.names(), Names{});
    EXPECT_EQ(desk.send("GET", game.path()).status, 404);
    EXPECT_EQ(desk.send("POST", game.path() + "/tickets", R"({"player":"p"})").status, 404);
    ASSERT_EQ(desk.queries.size(), 1);
    EXPECT_EQ(desk.queries[0].address, "192.0.2.1:27015");
    desk.answer_oldest(game.probe());
    EXPECT_EQ(desk.names(), Names{"a"});
}

TEST(Registry, AnAnswerMustHaveTheSameIdKeyAndPort) {
    const std::map<std::string, Game> impostors{{"id", Game{"b"}},
                                                {"key", Game{"a", {{"public_key", std::string(64, 'b')}}}},
                                                {"port", Game{"a", {{"port", 1}}}}};
    for (const auto& [what, impostor] : impostors) {
        Desk desk;
        desk.heartbeat(Game{"a"});
        desk.answer_oldest(impostor.probe());
        EXPECT_EQ(desk.heartbeat(Game{"a"}).json["problem"], "192.0.2.1:27015 answers with another " + what);
        EXPECT_EQ(desk.names(), Names{});
    }
}

TEST(Registry, AFailedQueryIsRepeatedOnlyOnALaterHeartbeat) {
    Desk desk;
    const Game game{"a"};
    desk.heartbeat(game);
    desk.answer_oldest(Error{"silence"});
    desk.heartbeat(game);
    desk.now += 5s;
    desk.names();
    EXPECT_TRUE(desk.queries.empty());
    EXPECT_EQ(desk.heartbeat(game).json["problem"], "silence");
    desk.answer_oldest(game.probe());
    EXPECT_FALSE(desk.heartbeat(game).json.contains("problem"));
}

TEST(Registry, NewsNeedsNoQueryButAMoveDoes) {
    Desk desk;
    Game game = desk.list(Game{"a"});
    game.facts["name"] = "b";
    desk.heartbeat(game);
    EXPECT_EQ(desk.names("name=b"), Names{"b"});
    EXPECT_TRUE(desk.queries.empty());
    const auto expect_query = [&] {
        EXPECT_EQ(desk.heartbeat(game).json["listed"], false);
        EXPECT_EQ(desk.names(), Names{});
        desk.answer_oldest(game.probe());
        EXPECT_EQ(desk.names(), Names{"b"});
    };
    for (const Json& change :
         {Json{{"port", 1}}, Json{{"query_port", 2}}, Json{{"public_key", std::string(64, 'c')}}}) {
        game.facts.update(change);
        expect_query();
    }
    game.ip = "[2001:db8::1]";
    expect_query();
    EXPECT_EQ(desk.send("GET", game.path()).json["address"], "[2001:db8::1]:1");
}

TEST(Registry, AnAnswerFromTheOldAddressDoesNotVouchForTheNew) {
    Desk desk;
    Game game{"a"};
    desk.heartbeat(game);
    game.ip = "192.0.2.2";
    desk.heartbeat(game);
    desk.answer_oldest(game.probe());
    EXPECT_EQ(desk.names(), Names{});
}

TEST(Registry, AnAnswerDoesNotBringBackAServerThatHasLeft) {
    Desk desk;
    const Game game{"a"};
    desk.heartbeat(game);
    EXPECT_EQ(desk.withdraw(game).status, 204);
    desk.answer_oldest(game.probe());
    EXPECT_EQ(desk.names(), Names{});
}

TEST(Registry, AnEntryExpiresWithoutHeartbeats) {
    Desk desk;
    const Game faithful = desk.list(Game{"a"});
    desk.list(Game{"b"});
    desk.now += 14'999ms;
    desk.heartbeat(faithful);
    EXPECT_EQ(desk.names(), (Names{"a", "b"}));
    desk.now += 1ms;
    EXPECT_EQ(desk.names(), Names{"a"});
}

TEST(Registry, AHostHasOnlySoManyPlacesAndGetsThemBack) {
    Desk desk{{.servers_per_host = 1}};
    Game first{"a"};
    Game second{"b"};
    first.ip = "[2001:db8::1]";
    second.ip = "[2001:db8::2]";
    desk.heartbeat(first);
    EXPECT_EQ(desk.heartbeat(second).status, 429);
    EXPECT_EQ(desk.heartbeat(first).status, 200);
    first.ip = "192.0.2.1";
    desk.heartbeat(first);
    EXPECT_EQ(desk.heartbeat(second).status, 200);
    first.ip = second.ip;
    EXPECT_EQ(desk.heartbeat(first).status, 429);
    desk.now += 15s;
    EXPECT_EQ(desk.heartbeat(first).status, 200);
}

TEST(Registry, OneHostsQueriesWaitForEachOtherButNotOthersForThem) {
    Desk desk;
    for (int i = 0; i < 40; ++i) desk.heartbeat(Game{std::to_string(i)});
    EXPECT_EQ(desk.queries.size(), QueryQueue::most_running_per_host);
    Game other{"other"};
    other.ip = "192.0.2.2";
    desk.heartbeat(other);
    EXPECT_EQ(desk.queries.back().address, "192.0.2.2:27015");
    for (int i = 0; i < 41; ++i) desk.answer_oldest(Error{"silence"});
    EXPECT_TRUE(desk.queries.empty());
}

TEST(Registry, ChangingPortsDrawsOnlySoManyQueries) {
    Desk desk{{.servers_per_host = 5, .query_rate = 2}};
    const auto scan = [&](int first) {
        for (int port = first; port < first + 20; ++port) desk.heartbeat(Game{"a", {{"query_port", port}}});
    };
    scan(100);
    EXPECT_EQ(desk.queries.size(), 5);
    desk.now += 1s;
    scan(200);
    EXPECT_EQ(desk.queries.size(), 7);
}

TEST(QueryQueue, HoldsOnlySoManyOfAHostAndOfAll) {
    QueryQueue queue{{.servers = 15, .servers_per_host = 10}, [](std::string_view, const OnAnswer&) {}};
    const auto taken_of = [&](const std::string& host) {
        int taken = 0;
        for (int i = 0; i < 100; ++i) taken += queue.add(host, "address", {}, Time{i * 1s}) ? 1 : 0;
        return taken;
    };
    EXPECT_EQ(taken_of("a"), QueryQueue::most_running_per_host + 10);
    EXPECT_EQ(taken_of("b"), 5);
}

}  // namespace throng::lobby::test
