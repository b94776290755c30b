#include "arena/mind/mind.hpp"

#include <throng/session/rig.hpp>

#include <gmock/gmock.h>

#include <deque>
#include <set>

#include "arena/bots/observer.hpp"
#include "arena/rules/blade.hpp"
#include "arena/rules/rocket.hpp"
#include "arena/server/game.hpp"

namespace throng::arena::mind_test {

using namespace std::chrono_literals;

/// What the bots of one kind were seen to do.
struct Deeds {
    std::set<Weapon> fired;
    int frags = 0;
    int pickups = 0;
    int ticks_upstairs = 0;
    int ticks_guiding = 0;
};

/// A game at a round trip of 150 ms, with loss.
struct Trial {
    explicit Trial(const GameOptions& options) : game(rig.server(), options) {}

    Client& add_player() {
        Client& client = rig.add_client();
        client.world().set_context(stages.emplace_back());
        return client;
    }

    Client& add_bot(std::uint32_t seed) {
        Client& client = add_player();
        client.on_input([&client, mind = Mind{atlas, seed}](Handle steered) mutable {
            return mind.think(client.world(), steered);
        });
        return client;
    }

    World& world() { return rig.server().world(); }
    Deeds& deeds_of(Handle actor) { return world().owner(actor) ? connected : inside; }

    void watch(const Fighter& fighter) {
        Deeds& deeds = deeds_of(fighter.handle());
        std::array<int, weapon_count> now{};
        for (std::size_t slot = 0; slot < weapon_count; ++slot)
            now[slot] = fighter.rounds_of(static_cast<Weapon>(slot));
        auto& before = ammo.try_emplace(fighter.handle(), now).first->second;
        for (std::size_t weapon = 0; weapon < weapon_count; ++weapon) {
            if (now[weapon] < before[weapon]) deeds.fired.insert(static_cast<Weapon>(weapon));
            if (now[weapon] > before[weapon]) ++deeds.pickups;
        }
        before = now;
        // Some start upstairs, which is no feat.
        if (fighter.movement.position.z < 1) has_been_down.insert(fighter.handle());
        const bool is_upstairs = fighter.movement.grounded && fighter.movement.position.z > 4;
        if (is_upstairs && has_been_down.contains(fighter.handle())) ++deeds.ticks_upstairs;
    }

    void play(int seconds) {
        for (int tick = 0; tick < seconds * ticks_per_second; ++tick) {
            rig.advance();
            world().each<Fighter>([this](const Fighter& fighter) { watch(fighter); });
            world().each<Blade>([this](const Blade& blade) {
                if (blade.dot && blade.thrower) ++deeds_of(blade.thrower).ticks_guiding;
            });
        }
        world().each<Contender>(
            [this](const Contender& each) { deeds_of(each.handle()).frags += each.frags; });
    }

    Atlas atlas;
    std::deque<Stage> stages;
    Rig rig{schema(), {.conditions = {.delay = 75ms, .loss = 0.05}}};
    Game game;
    Deeds inside;
    Deeds connected;
    std::map<Handle, std::array<int, weapon_count>> ammo;
    std::set<Handle> has_been_down;
};

std::shared_ptr<const Map> yard_with(const std::string& lines) {
    return parse_map("box at 0 0 -1 size 40 40 1\n" + lines, "yard").value();
}

int shots_in(World& world) {
    int shots = 0;
    world.each<Contender>([&](const Contender& contender) { shots += contender.shots; });
    return shots;
}

TEST(Mind, BotsOfBothKindsFragClimbCollectAndUseEveryWeapon) {
    Trial trial{{.npcs = 4, .deathmatch = {.frag_limit = 0}}};
    for (std::uint32_t seed = 1; seed <= 4; ++seed) trial.add_bot(seed);
    std::set<Weapon> deadly;
    trial.game.on_notice([&](const Notice& notice) {
        if (notice.kind == Notice::Kind::kill && !notice.who.empty()) deadly.insert(notice.weapon);
    });
    trial.play(180);
    for (const Deeds* const deeds : {&trial.inside, &trial.connected}) {
        SCOPED_TRACE(deeds == &trial.inside ? "in the server" : "connected");
        EXPECT_GT(deeds->frags, 8);
        EXPECT_GT(deeds->pickups, 8);
        EXPECT_GT(deeds->ticks_upstairs, 5 * ticks_per_second);
        EXPECT_GT(deeds->ticks_guiding, 0);
        EXPECT_EQ(deeds->fired.size(), weapon_count);
    }
    EXPECT_EQ(deadly.size(), weapon_count);
}

TEST(Mind, DoesNotSeeThroughAWall) {
    Trial trial{{.npcs = 2,
                 .map = yard_with("box at 0 0 0 size 1 60 9\nstart at -2 0 0\nstart at 2 0 0 facing 180")}};
    trial.rig.advance(300);
    EXPECT_EQ(trial.world().count<Fighter>(), 2);
    EXPECT_EQ(shots_in(trial.world()), 0);
}

TEST(Mind, TakesAMomentToReact) {
    Trial trial{{.npcs = 2, .map = yard_with("start at -4 0 0\nstart at 4 0 0 facing 180")}};
    trial.rig.advance(12);
    EXPECT_EQ(shots_in(trial.world()), 0);
    EXPECT_TRUE(trial.rig.advance_until([&] { return shots_in(trial.world()) > 0; }));
}

TEST(Mind, RoamsWithAWarningInALevelTooLargeForAMesh) {
    Trial trial{{.npcs = 1, .map = yard_with("box at 0 0 -1 size 500 500 1\nstart at 0 0 0")}};
    std::vector<std::string> warnings;
    trial.game.on_warning([&](std::string_view warning) { warnings.emplace_back(warning); });
    float farthest = 0;
    for (int tick = 0; tick < 300; ++tick) {
        trial.rig.advance();
        trial.world().each<Movement>(
            [&](const Movement& movement) { farthest = std::max(farthest, glm::length(movement.position)); });
    }
    EXPECT_GT(farthest, 3);
    EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("too large")));
}

TEST(Game, RefusesPlayersForWhomTheBotsLeaveNoRoom) {
    Trial trial{{.npcs = most_contenders - 1}};
    const Client& first = trial.add_player();
    ASSERT_TRUE(trial.rig.advance_until([&] { return first.connected(); }));
    const Client& second = trial.add_player();
    ASSERT_TRUE(trial.rig.advance_until([&] { return second.ending().has_value(); }));
    EXPECT_EQ(second.ending()->detail, "the match is full");
}

TEST(Observer, CountsContendersAndTheRateOfFightersInADeathmatch) {
    Trial trial{{.npcs = 7}};
    Client& client = trial.add_bot(1);
    trial.rig.set_conditions(client, {});
    Observer observer;
    for (int tick = 0; tick < 900; ++tick) {
        trial.rig.advance();
        observer.look(client.world(), 1, trial.rig.now());
    }
    EXPECT_GT(trial.game.kills(), 0);
    EXPECT_EQ(observer.actors_min(), 8);
    EXPECT_NEAR(observer.rates().hz(Tier::foreground), 29, 3);
    EXPECT_TRUE(std::isnan(observer.rates().hz(Tier::background))) << "also while the player is dead";
}

}  // namespace throng::arena::mind_test
