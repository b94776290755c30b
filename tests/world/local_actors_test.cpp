#include "support/staging.hpp"

namespace local_actors_test {

using namespace test_game;

struct LocalActors : StageTest {
    Ref<Figure> spawn_on(Client& client, const Figure& initial = {}, const SpawnOptions& options = {}) const {
        return spawn_figure(client.world(), Kind::pawn, tiered(), initial, options);
    }
};

INSTANTIATE_TEST_SUITE_P(, LocalActors, every_setting(), testing::PrintToStringParamName());

TEST_P(LocalActors, HaveAuthorityWhereTheyWereSpawnedAndGoNowhere) {
    const auto spark = spawn_on(alice, {.health = 3});
    EXPECT_EQ(spark->role(), Role::authority);
    EXPECT_EQ(spark->remote_role(), Role::none);
    settle();
    EXPECT_GT(spark->steps, second);
    EXPECT_EQ(world().count<Figure>() + bob.world().count<Figure>(), 0U);
    alice.world().destroy(spark);
    EXPECT_FALSE(spark);
    EXPECT_THAT(said(alice, spark), ElementsAre("spawn 3", "destroy"));
}

TEST_P(LocalActors, AreNeverMistakenForTheServers) {
    std::vector<Ref<Figure>> own;
    std::vector<Ref<Figure>> servers;
    for (int number = 0; number < 20; ++number) {
        own.push_back(spawn_on(alice, {.health = -number}));
        servers.push_back(spawn(Kind::pawn, {.health = number}));
        advance();
    }
    settle();
    EXPECT_EQ(alice.world().count<Figure>(), 40U);
    for (int number = 0; number < 20; ++number) {
        EXPECT_EQ(own[number]->health, -number);
        EXPECT_EQ(on(alice, servers[number]).health, number);
        EXPECT_FALSE(holds(world(), own[number]));
        world().destroy(servers[number]);
    }
    settle();
    int visited = 0;
    alice.world().each<Figure>([&](const Figure& figure) { visited += figure.has_authority() ? 1 : 100; });
    EXPECT_EQ(visited, 20);
}

TEST_P(LocalActors, RunTheirCallsAtOnce) {
    const auto spark = spawn_on(alice);
    EXPECT_EQ(call<&Figure::request>(spark, 1), CallStatus::accepted);
    EXPECT_EQ(call<&Figure::tell>(spark, 2), CallStatus::accepted);
    EXPECT_EQ(call<&Figure::flash>(spark, 3), CallStatus::accepted);
    EXPECT_THAT(said(alice, spark), ElementsAre("spawn 100", "request 1", "tell 2", "flash 3"));
    settle();
    EXPECT_EQ(server().stats().refused_calls.total(), 0U);
}

TEST_P(LocalActors, EndByTheirLifeSpanOrWithTheConnection) {
    const auto brief = spawn_on(alice, {}, {.life_span = 1s});
    const auto lasting = spawn_on(alice);
    settle();
    EXPECT_FALSE(brief);
    EXPECT_TRUE(lasting);
    alice.disconnect();
    settle();
    EXPECT_THAT(said(alice, lasting), ElementsAre("spawn 100", "destroy"));
}

TEST_P(LocalActors, MayBeSpawnedByAProxyAsItsChildAndEndWithIt) {
    Ref<Figure> glow;
    when(bob, "spawn 100", [&](Handle proxy) { glow = spawn_on(bob, {.health = 1}, {.parent = proxy}); });
    const auto torch = spawn(Kind::pawn);
    settle();
    EXPECT_EQ(bob.world().owner_actor(glow), torch.handle());
    world().destroy(torch);
    settle();
    EXPECT_THAT(said(bob, glow), ElementsAre("spawn 1", "destroy"));
}

TEST_P(LocalActors, MayBeAttachedToAProxyAndStayWhereItWentAway) {
    const auto cart = spawn(Kind::pawn, {.position = {10}});
    settle();
    const auto dust = spawn_on(bob, {.position = {0, 2}});
    bob.world().attach(dust, cart);
    cart->position.x = 20;
    settle();
    EXPECT_EQ(bob.world().location(dust), (Point{20, 2}));
    world().destroy(cart);
    settle();
    EXPECT_FALSE(bob.world().attached_to(dust));
    EXPECT_EQ(bob.world().location(dust), (Point{20, 2}));
}

}  // namespace local_actors_test
