#include "arena/server/game.hpp"

#include <throng/session/rig.hpp>

#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "arena/bots/observer.hpp"

namespace throng::arena::walk_test {

/// A walk on the simulated network.
struct Crowd {
    explicit Crowd(int npcs, const RigOptions& options = {})
        : rig(schema(), options), served(rig.server(), {.mode = Mode::walk, .name = "Test", .npcs = npcs}) {}

    Client& add_player(ClientOptions options = {}) {
        Client& client = rig.add_client(std::move(options));
        client.on_input([] { return Steering{.speed = 6}; });
        return client;
    }

    void observe(Observer& observer, Client& client, int expected_players, int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            rig.advance();
            observer.look(client.world(), expected_players, rig.now());
        }
    }

    Rig rig;
    Game served;
};

TEST(Walk, APlayerSteersItsWalkerAndAnotherSeesIt) {
    Crowd game{0};
    Client& player = game.add_player({.decode = Decode::foreground});
    Client& other = game.add_player();
    game.rig.advance(30);
    const Ref<Walker> seen = other.world().get<Walker>(player.world().possessed());
    ASSERT_TRUE(seen);
    const glm::vec2 before{seen->position};
    game.rig.advance(60);
    EXPECT_NEAR(glm::distance(before, glm::vec2{seen->position}), 12, 0.5);
}

TEST(Walk, AWalkerGoesWithItsPlayer) {
    Crowd game{3};
    Client& leaver = game.add_player();
    Client& stayer = game.add_player();
    ASSERT_TRUE(game.rig.advance_until([&] { return stayer.world().count<Walker>() == 5; }));
    leaver.disconnect();
    EXPECT_TRUE(game.rig.advance_until([&] { return stayer.world().count<Walker>() == 4; }));
    EXPECT_EQ(game.served.players_peak(), 2);
}

TEST(Observer, MeasuresTheRatesThatTheServerWasGiven) {
    for (const TierOptions tiers :
         {TierOptions{}, {.foreground_rate = 15, .midground_rate = 5, .background_rate = 1}}) {
        Crowd game{700, {.server = {.tiers = tiers}}};
        Observer observer;
        game.observe(observer, game.add_player(), 1, 300);
        EXPECT_EQ(observer.actors_min(), 701);
        EXPECT_NEAR(observer.rates().hz(Tier::foreground) / tiers.foreground_rate, 1, 0.05);
        EXPECT_NEAR(observer.rates().hz(Tier::midground) / tiers.midground_rate, 1, 0.05);
        EXPECT_NEAR(observer.rates().hz(Tier::background) / tiers.background_rate, 1, 0.1);
    }
}

TEST(Observer, SeesTheRateFallUnderLoss) {
    Crowd game{20, {.conditions = {.loss = 0.3}}};
    Observer observer;
    game.observe(observer, game.add_player(), 1, 600);
    EXPECT_GT(observer.rates().hz(Tier::foreground), 0);
    EXPECT_LT(observer.rates().hz(Tier::foreground), 25);
}

TEST(Observer, WaitsForTheExpectedPlayersAndThenKeepsTheFewestWalkers) {
    Crowd game{3};
    Observer observer;
    Client& watcher = game.add_player();
    game.observe(observer, watcher, 2, 30);
    EXPECT_FALSE(observer.has_joined());

    Client& visitor = game.add_player();
    game.observe(observer, watcher, 2, 30);
    EXPECT_TRUE(observer.has_joined());
    EXPECT_EQ(observer.actors_min(), 5);

    visitor.disconnect();
    game.observe(observer, watcher, 2, 30);
    game.add_player();
    game.observe(observer, watcher, 2, 30);
    EXPECT_EQ(observer.actors_min(), 4);
}

}  // namespace throng::arena::walk_test
