#include "arena/rules/battle/battle.hpp"

#include <gmock/gmock.h>
#include <throng/throng.hpp>

#include "arena/rules/aim.hpp"
#include "arena/rules/battle/grenade.hpp"
#include "arena/rules/game.hpp"

namespace battle_test {

using namespace throng;
using namespace throng::arena;
using namespace std::chrono_literals;
using enum ShotCue::Kind;

struct Private {
    Stage stage;
    Client* client = nullptr;
    Ref<Soldier> soldier;
    Orders orders;
    std::vector<ShotCue::Kind> cues;

    std::ptrdiff_t count(ShotCue::Kind kind) const { return std::ranges::count(cues, kind); }
};

/// At 150 ms with 3% loss. Those who join are put on open ground, far from every post.
struct Skirmish {
    explicit Skirmish(int npcs, TierOptions tiers = {})
        : rig(schema(), {.server = {.tiers = tiers}, .conditions = {.delay = 75ms, .loss = 0.03}}),
          battle(rig.server(), stage, {.npcs = npcs}) {
        rig.server().on_ready([this](PlayerId player) { battle.join(player); });
        rig.server().on_leave([this](PlayerId player, const Disconnect& /*why*/) { battle.leave(player); });
        rig.server().on_tick([this](Step step) { battle.step(step); });
    }

    Private& join(float x) {
        Private& player = players.emplace_back();
        player.client = &rig.add_client();
        player.client->world().set_context(player.stage);
        player.client->on_input([&player] { return player.orders; });
        player.stage.on_shot_cue = [&player](const ShotCue& cue) { player.cues.push_back(cue.kind); };
        EXPECT_TRUE(rig.advance_until([&] { return static_cast<bool>(player.client->world().possessed()); }));
        player.soldier = world.get<Soldier>(player.client->world().possessed());
        player.soldier->movement.teleport(battlefield().surface_at({x, 400}));
        rig.advance(60);
        return player;
    }

    static void aim(Private& shooter, const Private& target) {
        Move& move = shooter.orders.move;
        // The camera is beside the shoulder, so the line moves as it turns.
        for (int i = 0; i < 4; ++i) {
            const AimLine line{shooter.soldier->movement.position, move.yaw, move.pitch,
                               battlefield().ground};
            const glm::vec3 way = target.soldier->movement.position + glm::vec3{0, 0, 1.3F} - line.camera();
            move.yaw = std::atan2(way.y, way.x);
            move.pitch = std::atan2(way.z, std::hypot(way.x, way.y));
        }
    }

    Stage stage;
    std::deque<Private> players;
    Rig rig;
    World& world = rig.server().world();
    Battle battle;
};

TEST(Battle, ARifleKillsAnEnemyOnceWhoIsThenRevivedAtItsPost) {
    Skirmish game{0};
    Private& west = game.join(0);
    Private& east = game.join(20);
    ASSERT_NE(west.soldier->side, east.soldier->side);
    Skirmish::aim(west, east);
    west.orders.fire = true;
    ASSERT_TRUE(game.rig.advance_until([&] { return west.count(kill_confirmed) > 0; }, 90));
    EXPECT_TRUE(east.soldier->body.is_dead());
    game.rig.advance(4 * ticks_per_second);
    EXPECT_EQ(west.count(hit_confirmed), 4);
    EXPECT_EQ(west.count(kill_confirmed), 1);
    EXPECT_EQ(east.count(hit), 5);
    EXPECT_EQ(west.soldier->kills, 1);
    EXPECT_EQ(east.soldier->health, soldier_health);
    EXPECT_FALSE(east.client->world().get<Soldier>(east.soldier)->body.is_dead());
    EXPECT_LT(glm::distance(east.soldier->movement.position, battlefield().posts[0]), 70);
}

TEST(Battle, AFriendIsNotHurtAndAWoundHeals) {
    Skirmish game{0};
    Private& west = game.join(0);
    Private& east = game.join(-20);
    Private& comrade = game.join(20);
    Skirmish::aim(west, comrade);
    west.orders.fire = true;
    game.rig.advance(30);
    EXPECT_GT(comrade.count(fired), 2);
    EXPECT_EQ(west.count(hit_claimed), 0);

    Skirmish::aim(west, east);
    ASSERT_TRUE(game.rig.advance_until([&] { return west.count(hit_claimed) > 0; }));
    west.orders.fire = false;
    game.rig.advance(30);
    EXPECT_EQ(comrade.soldier->health, soldier_health);
    EXPECT_EQ(east.soldier->health, 80);
    game.rig.advance(3 * ticks_per_second);
    EXPECT_EQ(east.soldier->health, soldier_health);
}

TEST(Battle, AGrenadeFliesOnEachSideAndHurtsWhereTheServersLands) {
    Skirmish game{0};
    Private& west = game.join(0);
    Private& east = game.join(-20);
    west.orders.throws = true;
    game.rig.advance(3);
    west.orders.throws = false;
    EXPECT_EQ(west.client->world().count<Grenade>(), 1U);
    game.rig.advance(55);
    EXPECT_EQ(east.client->world().count<Grenade>(), 1U);
    game.world.each<Grenade>([&](const Grenade& grenade) {
        east.soldier->movement.teleport(battlefield().surface_at(glm::vec2{grenade.flight.position}));
    });
    game.rig.advance(30);
    EXPECT_LT(east.soldier->health, 40);
    EXPECT_EQ(west.count(hit_confirmed) + west.count(kill_confirmed), 1);
    for (const Private* const player : {&west, &east}) {
        EXPECT_EQ(player->count(thrown), 1);
        EXPECT_EQ(player->count(exploded), 1);
        EXPECT_EQ(player->client->world().count<Grenade>(), 0U);
    }
    EXPECT_EQ(west.soldier->combat.ammo(Guns::grenade), 2);
}

TEST(Battle, AScopePromotesItsTargetUntilItIsLowered) {
    Skirmish game{0, {.foreground_size = 1, .midground_size = 0}};
    Private& sniper = game.join(0);
    const Private& far = game.join(40);
    game.join(-5);
    const World& seen = sniper.client->world();
    Skirmish::aim(sniper, far);
    game.rig.advance(30);
    EXPECT_EQ(seen.tier(far.soldier), Tier::background);
    sniper.orders.scope = true;
    game.rig.advance(30);
    EXPECT_EQ(seen.tier(far.soldier), Tier::foreground);
    sniper.orders.scope = false;
    game.rig.advance(60);
    EXPECT_EQ(seen.tier(far.soldier), Tier::background);
}

TEST(Battle, APostIsTakenByWhoStandsThereAloneAndThenScores) {
    Skirmish game{0};
    Private& west = game.join(0);
    west.soldier->movement.teleport(battlefield().posts[3]);
    game.rig.advance(15 * ticks_per_second);
    ASSERT_EQ(west.client->world().count<Front>(), 1U);
    west.client->world().each<Front>([](const Front& front) {
        EXPECT_EQ(front.holder(3), Side::west);
        EXPECT_FALSE(front.holder(0));
        EXPECT_GT(front.scores[0], 3);
        EXPECT_EQ(front.scores[1], 0);
    });
}

TEST(Battle, TheFirstSideToTheWinningScoreWinsAndAllStartsAnew) {
    Front front{.holds = {Front::firm_hold}, .scores = {10, Front::winning_score - 1}};
    front.advance({});
    EXPECT_THAT(front.victories, testing::ElementsAre(0, 1));
    EXPECT_THAT(front.scores, testing::ElementsAre(0, 0));
    EXPECT_FALSE(front.holder(0));
}

TEST(Battle, NpcsFireOnceASecondHitAFifthOfTheTimeAndMostlyLive) {
    Skirmish game{200};
    Private& passer = game.join(0);
    game.rig.remove_client(*passer.client);
    game.rig.advance(20 * ticks_per_second);
    const Battle::Tally& tally = game.battle.tally();
    const auto share = [](std::uint64_t part, std::uint64_t whole) {
        return static_cast<double>(part) / static_cast<double>(whole);
    };
    EXPECT_NEAR(share(tally.shots * ticks_per_second, tally.living), 1, 0.05);
    EXPECT_NEAR(share(tally.hits, tally.shots), 0.2, 0.04);
    EXPECT_GT(share(tally.living, tally.soldiers), 0.9);
    EXPECT_GT(tally.kills, 10U);
    EXPECT_EQ(game.world.count<Soldier>(), 200U);
}

}  // namespace battle_test
