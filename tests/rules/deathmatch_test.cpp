#include "rules/match.hpp"

namespace deathmatch_test {

using namespace throng;
using namespace throng::arena;
using namespace throng::arena::test;

struct Deathmatches : Match {
    Deathmatches() : Match({.frag_limit = 2, .time_limit = 60s, .intermission = 4s}) {}

    void frag_bob() {
        ASSERT_TRUE(rig.advance_until([&] { return static_cast<bool>(bob.fighter()); }));
        referee.hurt(*bob.fighter(), 100, {ann.contender, ann.fighter(), Weapon::blades});
    }

    Player& ann = join("Ann", {0, 0, 0});
    Player& bob = join("Bob", {0, 12, 0});
};

TEST_F(Deathmatches, GiveEachPlayerTheLevelAndACleanNameOfItsOwn) {
    EXPECT_EQ(bob.stage.map->name, "Hall");
    const auto name_for = [&](const std::string& wish) {
        return ann.copy_of(join(wish, {5, 5, 0}).contender)->name;
    };
    EXPECT_EQ(name_for("Ann"), "Ann 2");
    EXPECT_EQ(name_for(""), "Player");
    EXPECT_THAT(name_for("a\x1b[2J\n\xff"), testing::Not(testing::ContainsRegex("[\x1b\n]")));
    EXPECT_EQ(name_for(std::string(23, 'x') + "é"), std::string(23, 'x'));
    EXPECT_EQ(ann.notices_of(Notice::Kind::joined).size(), 6);
}

TEST_F(Deathmatches, TearOffARagdollAndRespawn) {
    const Ref<Fighter> first = bob.fighter();
    frag_bob();
    settle();
    for (const Player& player : players) {
        const Ref<Fighter> body = player.copy_of(first);
        ASSERT_TRUE(body);
        EXPECT_TRUE(body->dead);
        EXPECT_TRUE(body->has_authority());
        EXPECT_EQ(player.count(Cue::Kind::died), 1);
    }
    EXPECT_FALSE(bob.fighter());
    rig.advance(200);
    EXPECT_FALSE(ann.copy_of(first));
    EXPECT_EQ(bob.copy_of(bob.fighter())->role(), Role::autonomous_proxy);
    EXPECT_EQ(bob.fighter()->health.value(), 100);
}

TEST_F(Deathmatches, FeedKillsAndKeepTheScore) {
    frag_bob();
    settle();
    ASSERT_EQ(bob.notices_of(Notice::Kind::kill).size(), 1);
    const Notice kill = bob.notices.back();
    EXPECT_EQ(std::tie(kill.who, kill.what, kill.weapon), std::make_tuple("Ann", "Bob", Weapon::blades));
    EXPECT_EQ(bob.copy_of(ann.contender)->frags, 1);
    EXPECT_EQ(ann.copy_of(bob.contender)->deaths, 1);
    EXPECT_NEAR(ann.copy_of(bob.contender)->ping, 150, 40);
}

TEST_F(Deathmatches, TakeAFragForAFall) {
    put(ann, {100, 0, -15});
    EXPECT_EQ(bob.copy_of(ann.contender)->frags, -1);
    EXPECT_EQ(bob.notices_of(Notice::Kind::kill).at(0).who, "");
}

TEST_F(Deathmatches, EndAtTheFragLimitAndBeginAgain) {
    frag_bob();
    frag_bob();
    settle();
    const Ref<Bout> bout = find_bout(bob.world());
    EXPECT_FALSE(bout->playing);
    EXPECT_EQ(bout->winner, "Ann");
    referee.hurt(*ann.fighter(), 50, {bob.contender});
    EXPECT_EQ(ann.fighter()->health.value(), 100);
    rig.advance(130);
    EXPECT_TRUE(bout->playing);
    EXPECT_EQ(bob.copy_of(ann.contender)->frags, 0);
    for (const Player& player : players) EXPECT_TRUE(player.copy_of(player.fighter()));
}

TEST_F(Deathmatches, EndInADrawAtTheTimeLimit) {
    ASSERT_TRUE(rig.advance_until([&] { return !referee.bout().playing; }, 2000));
    EXPECT_EQ(world.tick(), 60 * ticks_per_second);
    EXPECT_EQ(referee.bout().winner, "");
}

TEST_F(Deathmatches, CarryChatAsCleanTextAndLimitItsRate) {
    call<&Contender::say>(ann.copy_of(ann.contender), "hi\r\nBob: \x1b[1m");
    settle();
    EXPECT_EQ(bob.notices.back().who, "Ann");
    EXPECT_THAT(bob.notices.back().what, testing::MatchesRegex("hi +Bob: +.1m"));
    for (int i = 0; i < 30; ++i) call<&Contender::say>(ann.copy_of(ann.contender), "spam");
    rig.advance(30);
    EXPECT_THAT(bob.notices_of(Notice::Kind::chat).size(), testing::AllOf(testing::Ge(2), testing::Le(6)));
}

TEST_F(Deathmatches, RemoveAllOfAPlayerWhoLeavesButLetItsRocketFlyOn) {
    put(bob, {25, -0.7, 0});
    ann.command.move.pitch = -0.03F;
    fire(ann);
    rig.remove_client(*ann.client);
    rig.advance(60);
    EXPECT_EQ(bob.notices_of(Notice::Kind::left).size(), 1);
    EXPECT_EQ(all<Contender>(bob.world()).size(), 1);
    EXPECT_EQ(all<Fighter>(bob.world()).size(), 1);
    EXPECT_LT(bob.fighter()->health.value(), 100);
}

TEST_F(Deathmatches, RunABotThroughTheSameCommands) {
    const Ref<Contender> bot = referee.add_bot("Cog", [](const Fighter& /*self*/, Step /*step*/) {
        return Command{.move = {.forward = 1}, .fire = true};
    });
    rig.advance(40);
    EXPECT_GT(ann.copy_of(bot->fighter)->movement.position.x, -20);
    EXPECT_EQ(ann.count(Cue::Kind::rocket_fired), 2);
}

TEST_F(Deathmatches, CarryAFighterOnTheLiftWithoutCorrections) {
    rig.advance_until([&] { return world.tick() % 180 == 165; });
    put(ann, {-20, 20, 0.25});
    ASSERT_TRUE(rig.advance_until([&] { return ann.fighter()->movement.position.z > 4.1; }, 120));
    EXPECT_EQ(ann.corrections, 0);
}

TEST_F(Deathmatches, GiveAPickupOnlyToWhoNeedsItAndBringItBack) {
    put(ann, {0, 25, 0});
    EXPECT_EQ(bob.count(Cue::Kind::picked_up), 0);
    referee.hurt(*ann.fighter(), 80, {bob.contender});
    settle();
    EXPECT_EQ(bob.count(Cue::Kind::picked_up), 1);
    EXPECT_EQ(ann.copy_of(ann.fighter())->health.value(), 20 + Pickup::health);
    rig.advance(15 * ticks_per_second);
    EXPECT_EQ(ann.fighter()->health.value(), 20 + 2 * Pickup::health);
    put(ann, {10, 25, 0});
    EXPECT_EQ(ann.copy_of(ann.fighter())->ammo_of(Weapon::blades), 50);
}

TEST_F(Deathmatches, DropAPickupThatFallsAsASimulatedProxyAndRestsAsADumbOne) {
    frag_bob();
    const Ref<Pickup> drop = all<Pickup>(world).back();
    const Ref<Pickup> copy = ann.copy_of(drop);
    ASSERT_TRUE(rig.advance_until([&] { return static_cast<bool>(copy); }));
    EXPECT_EQ(copy->role(), Role::simulated_proxy);
    rig.advance(90);
    EXPECT_EQ(copy->role(), Role::dumb_proxy);
    EXPECT_LT(glm::distance(copy->position, {0, 12, 0}), 0.3);
    put(ann, {0, 12, 0});
    EXPECT_FALSE(copy);
    EXPECT_EQ(ann.fighter()->ammo_of(Weapon::rockets), 13);
}

}  // namespace deathmatch_test
