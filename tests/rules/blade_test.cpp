#include "rules/match.hpp"

namespace blade_test {

using namespace throng;
using namespace throng::arena;
using namespace throng::arena::test;

struct Blades : Match {
    Blades() { draw(ann, Weapon::blades); }

    void toggle_laser() {
        ann.command.alternate = true;
        settle();
    }

    /// The server's.
    Ref<Blade> throw_one() {
        fire(ann);
        return all<Blade>(world).back();
    }

    /// Of what Bob's download spends on blades in some ticks.
    std::uint64_t blade_bits_in(int ticks) {
        bob.client->set_profiling(false);
        bob.client->set_profiling(true);
        rig.advance(ticks);
        const Profile profile = bob.client->profile();
        const auto type = std::ranges::find(profile.types, "Blade", &Profile::Type::name);
        return type == profile.types.end() ? 0 : type->bits;
    }

    Player& ann = join("Ann", {0, 0, 0});
    Player& bob = join("Bob", {-25, 5, 0});
};

TEST_F(Blades, TheLaserClicksForEverybodyAndPutsADumbDotOnTheFirstHit) {
    toggle_laser();
    const Ref<Dot> dot = bob.copy_of(ann.fighter()->dot);
    ASSERT_TRUE(dot);
    EXPECT_EQ(bob.world().role(dot), Role::dumb_proxy);
    EXPECT_LT(glm::distance(dot->position, {30, -0.7, 1.75}), 0.1);
    toggle_laser();
    EXPECT_FALSE(dot);
    for (const Player& player : players) EXPECT_EQ(player.count(Cue::Kind::laser_click), 2);
}

TEST_F(Blades, TheDotsOwnerMovesItWithoutLag) {
    toggle_laser();
    ann.command.move.yaw = 0.5F;
    rig.advance(Dot::period);
    EXPECT_GT(ann.copy_of(ann.fighter())->spot.y, 10);
    EXPECT_LT(ann.fighter()->dot->position.y, 0);
    settle();
    EXPECT_EQ(bob.copy_of(ann.fighter()->dot)->position, ann.copy_of(ann.fighter())->spot);
}

TEST_F(Blades, TheDotGoesWithTheWeaponAndReturnsWithIt) {
    toggle_laser();
    draw(ann, Weapon::rockets);
    EXPECT_TRUE(all<Dot>(bob.world()).empty());
    draw(ann, Weapon::blades);
    EXPECT_EQ(all<Dot>(bob.world()).size(), 1);
    ann.fighter()->lose_thrower();
    settle();
    EXPECT_TRUE(all<Dot>(bob.world()).empty());
}

TEST_F(Blades, TheDotGoesWhenItsHolderDies) {
    toggle_laser();
    referee.hurt(*ann.fighter(), 100, {bob.contender});
    settle();
    for (const Player& player : players) EXPECT_TRUE(all<Dot>(player.world()).empty());
}

TEST_F(Blades, APlainOneIsSentOnceBouncesAlikeAndEndsByItself) {
    ann.command.move.yaw = 0.4F;
    throw_one();
    rig.advance(15);
    EXPECT_EQ(blade_bits_in(100), 0);
    const auto bounce_of = [](const Screen& screen) {
        const auto cue = std::ranges::find(screen.cues, Cue::Kind::blade_bounced, &Cue::kind);
        return cue == screen.cues.end() ? glm::vec3{} : cue->place;
    };
    EXPECT_NEAR(bounce_of(hall).x, 30, 0.3);
    for (const Player& player : players) {
        EXPECT_EQ(bounce_of(player), bounce_of(hall));
        EXPECT_EQ(player.count(Cue::Kind::blade_thrown), 1);
        EXPECT_TRUE(all<Blade>(player.world()).empty());
    }
}

TEST_F(Blades, EachSideRemovesAPlainOneThatHitsAFighter) {
    put(bob, {20, -0.7, 0});
    ann.command.move.pitch = -0.03F;
    throw_one();
    rig.advance(45);
    EXPECT_EQ(bob.fighter()->health.value(), 100 - Blade::damage);
    for (const Player& player : players) {
        EXPECT_EQ(player.count(Cue::Kind::blade_hit), 1);
        EXPECT_TRUE(all<Blade>(player.world()).empty());
    }
}

TEST_F(Blades, AGuidedOneThatHitsAFighterIsToldToEverybody) {
    put(bob, {20, -0.7, 0});
    ann.command.move.pitch = -0.03F;
    toggle_laser();
    throw_one();
    rig.advance(45);
    EXPECT_EQ(bob.fighter()->health.value(), 100 - Blade::damage);
    for (const Player& player : players) {
        EXPECT_EQ(player.count(Cue::Kind::blade_hit), 1);
        EXPECT_TRUE(all<Blade>(player.world()).empty());
    }
}

TEST_F(Blades, AGuidedOneKeepsItsSpeedAndTurnsByThreeTimesTheAngleASecond) {
    toggle_laser();
    const Ref<Blade> blade = throw_one();
    ann.command.move.yaw = 0.6F;
    rig.advance(12);
    const Projectile before = blade->flight.projectile();
    rig.advance();
    const glm::vec3 velocity = blade->flight.projectile().velocity;
    const auto angle = [](glm::vec3 a, glm::vec3 b) {
        return std::acos(glm::dot(glm::normalize(a), glm::normalize(b)));
    };
    const float off = angle(before.velocity, blade->dot->position - before.position);
    EXPECT_GT(off, 0.3);
    EXPECT_NEAR(angle(before.velocity, velocity) * ticks_per_second / off, 3, 0.2);
    EXPECT_NEAR(glm::length(velocity), Blade::speed, 0.1);
    ASSERT_TRUE(rig.advance_until([&] { return hall.count(Cue::Kind::blade_bounced) > 0; }, 50));
}

TEST_F(Blades, WhenTheDotGoesOneFliesStraightCostsNothingAndFollowsNoLaterDot) {
    put(ann, {-28, -10, 0});
    toggle_laser();
    const Ref<Blade> blade = throw_one();
    const Ref<Blade> copy = bob.copy_of(blade);
    toggle_laser();
    const glm::vec3 velocity = blade->flight.projectile().velocity;
    ann.command = {.move = {.yaw = 1}, .alternate = true};
    EXPECT_EQ(blade_bits_in(30), 0);
    EXPECT_TRUE(ann.fighter()->dot);
    EXPECT_EQ(blade->flight.projectile().velocity, velocity);
    EXPECT_EQ(copy->flight.projectile().velocity, velocity);
    rig.advance(60);
    EXPECT_FALSE(copy);
}

TEST_F(Blades, TheDotReachesWhoeverHoldsABladeFromBehindAWall) {
    put(bob, {2, -20, 0});
    put(ann, {-20, -20, 0});
    toggle_laser();
    const Ref<Blade> copy = bob.copy_of(throw_one());
    settle();
    ASSERT_TRUE(copy->dot);
    EXPECT_NEAR(copy->dot->position.x, -0.2, 0.1);
}

struct Ways : Blades, testing::WithParamInterface<Guidance> {};

TEST_P(Ways, CanBeChosenInTheGameAndShowABladeWhereTheServerHadIt) {
    call<&Contender::choose_guidance>(bob.copy_of(bob.contender), GetParam());
    toggle_laser();
    ASSERT_EQ(find_bout(ann.world())->guidance, GetParam());
    const Ref<Blade> blade = throw_one();
    const Ref<Blade> copy = bob.copy_of(blade);
    ann.command.move.yaw = 0.5F;
    std::map<Tick, glm::vec3> path;
    for (int i = 0; i < 30; ++i) {
        rig.advance();
        path[world.tick()] = blade->flight.projectile().position;
    }
    const ViewTime time = copy->flight.view_time();
    EXPECT_GT(path.at(time.tick).y, 2);
    const glm::vec3 truth = glm::mix(path.at(time.tick), path.at(time.tick + 1), time.fraction);
    EXPECT_LT(glm::distance(copy->flight.shown_position(), truth),
              GetParam() == Guidance::stream ? 0.1 : 0.6);

    const std::uint64_t bits = blade_bits_in(45);
    EXPECT_EQ(bits == 0, GetParam() == Guidance::simulate);
    EXPECT_EQ(bits > 2000, GetParam() == Guidance::stream);
}

INSTANTIATE_TEST_SUITE_P(Each, Ways, testing::Values(Guidance::stream, Guidance::simulate, Guidance::hybrid));

}  // namespace blade_test
