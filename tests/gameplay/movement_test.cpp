#include "character.hpp"

#include <limits>
#include <random>

namespace throng::movement_test {

using namespace levels;

constexpr Move ahead{.forward = 1};
constexpr Move back{.forward = -1};
constexpr Move jump{.jump = true};
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

class Moving : public ::testing::TestWithParam<BackEnd> {};
INSTANTIATE_TEST_SUITE_P(On, Moving, both_back_ends());

TEST_P(Moving, WalksSprintsStrafesAndStops) {
    Character hero{GetParam(), flat()};
    const auto pace = [&](const Move& move) { return hero.run(10, move), hero.travel(move); };
    EXPECT_TRUE(is_near(pace(ahead), {5, 0, 0}));
    EXPECT_TRUE(is_near(pace({.forward = 1, .yaw = quarter_turn, .sprint = true}), {0, 8, 0}));
    EXPECT_TRUE(is_near(pace({.right = 1}), {0, -5, 0}));
    hero.run(4);
    EXPECT_TRUE(hero.stays());
    EXPECT_EQ(hero.position.z, 0);
}

TEST_P(Moving, HeadsWhereverItFaces) {
    Character hero{GetParam(), flat()};
    for (const float yaw : {-3.14F, -2.0F, 0.7F, 3.14F, 5.0F, -20.0F, 1000.0F}) {
        hero.run(10, {.forward = 1, .yaw = yaw});
        EXPECT_TRUE(is_near(hero.travel({.forward = 1, .yaw = yaw}),
                            {5 * std::cos(yaw), 5 * std::sin(yaw), 0}, 0.02F));
    }
}

TEST_P(Moving, RoundingNeitherStallsASlowWalkNorBendsIt) {
    Character hero{GetParam(), flat()};
    EXPECT_TRUE(is_near(hero.travel({.forward = 0.02F}), {0.1F, 0, 0}));
    hero.run(10, {.forward = 1, .yaw = 0.02F});
    EXPECT_NEAR(hero.travel({.forward = 1, .yaw = 0.02F}).y, 0.1, 0.011);
}

TEST_P(Moving, BadInputGainsNoSpeedAndPoisonsNothing) {
    Character hero{GetParam(), flat()};
    for (const float axis : {1.0F, 1e30F, std::numeric_limits<float>::infinity()}) {
        hero.run(10, {axis, axis, axis});
        EXPECT_NEAR(glm::length(hero.travel({axis, axis, axis})), 5, 0.02);
    }
    hero.run(10, {.yaw = 1});
    hero.push(glm::vec3{not_a_number});
    hero.teleport(glm::vec3{not_a_number});
    EXPECT_TRUE(hero.stays({not_a_number, not_a_number, not_a_number, not_a_number}));
    EXPECT_EQ(hero.yaw, 1);
}

TEST_P(Moving, JumpsAsHighAtAnyTickRateAndOnlyFromTheGround) {
    for (const int rate : {20, 30, 120}) {
        Character hero{GetParam(), flat()};
        hero.now.seconds = 1.0F / static_cast<float>(rate);
        hero.run(rate / 2, jump);
        EXPECT_NEAR(hero.highest, 1.225, 0.03) << rate;
        hero.run(rate / 2);
        EXPECT_TRUE(hero.stays());
    }
}

TEST_P(Moving, BumpsItsHead) {
    Character hero{GetParam(), flat({between({-2, -2, 2.2F}, {2, 2, 3})})};
    hero.run(1, jump);
    hero.run(12);
    EXPECT_NEAR(hero.highest, 0.4, 0.011);
    EXPECT_TRUE(hero.grounded);
}

TEST_P(Moving, FallsOffALedge) {
    Character hero{GetParam(), flat({between({-2, -2, 0}, {2, 2, 3})}), {0, 0, 3}};
    hero.run(45, ahead);
    EXPECT_NEAR(hero.ticks_in_air, 16, 2);
    EXPECT_EQ(hero.position.z, 0);
}

TEST_P(Moving, PassesThroughNothingAtSpeed) {
    Character hero{GetParam(),
                   flat({between({-9, -9, 5}, {9, 9, 5.1F}), between({4, -9, 5}, {4.1F, 9, 9})}),
                   {0, 0, 300}};
    hero.run(200);
    hero.push({1000, 0, 0});
    hero.run(10);
    EXPECT_TRUE(is_near(hero.position, {3.6F, 0, 5.1F}));
}

TEST_P(Moving, HopsNoFenceAtSpeed) {
    Character hero{GetParam(), flat({between({2, -9, 0}, {2.1F, 9, 0.6F})})};
    hero.push({100, 0, 0});
    hero.run(10);
    EXPECT_TRUE(is_near(hero.position, {1.6F, 0, 0}));
}

TEST_P(Moving, SlidesAlongAWallAndLeavesItFreely) {
    Character hero{GetParam(), flat({wall({1, 0}, 2 * quarter_turn)}), {0, -8, 0}};
    const Move slanted{.forward = 1, .yaw = quarter_turn / 2};
    hero.run(30, slanted);
    EXPECT_TRUE(is_near(hero.travel(slanted), {0, 3.54F, 0}, 0.05F));
    hero.run(30, ahead);
    EXPECT_TRUE(hero.stays(ahead));
    EXPECT_NEAR(hero.position.x, 0.6, 0.011);
    EXPECT_LT(hero.travel(back).x, -4.7);
}

TEST_P(Moving, ComesToRestInAnyCornerAndCanJumpThere) {
    for (const float bend : {0.3F, quarter_turn / 2, 1.2F}) {
        Character hero{GetParam(),
                       flat({wall({4, 0}, 2 * quarter_turn + bend), wall({4, 0}, 2 * quarter_turn - bend)}),
                       {0, 0.3F, 0}};
        hero.run(90, ahead);
        EXPECT_TRUE(hero.stays(ahead)) << bend;
        EXPECT_TRUE(is_near(hero.position, {4 - 0.4F / std::cos(bend), 0, 0}, 0.03F)) << bend;
        hero.run(15, {.forward = 1, .jump = true});
        EXPECT_GT(hero.highest, 1.15) << bend;
    }
}

TEST_P(Moving, TakesALowStepAtAnyPaceButNoHighOne) {
    for (const float pace : {0.1F, 1.0F}) {
        for (const float height : {0.1F, 0.38F, 0.46F}) {
            Character hero{GetParam(), flat({between({1, -5, 0}, {30, 5, height})})};
            hero.run(120, {.forward = pace});
            EXPECT_NEAR(hero.position.z, height < 0.4F ? height : 0, 0.011) << pace << ' ' << height;
            EXPECT_EQ(hero.ticks_in_air, 0) << pace << ' ' << height;
        }
    }
}

TEST_P(Moving, TakesStairsUpAndDownWhileBrushingAWall) {
    std::vector<Box> boxes{between({-5, 0.5F, 0}, {20, 1, 6})};
    for (int stair = 1; stair <= 10; ++stair) {
        const auto count = static_cast<float>(stair);
        boxes.push_back(between({0.7F + 0.3F * count, -2, 0}, {20, 2, 0.2F * count}));
    }
    Character hero{GetParam(), flat(boxes)};
    hero.run(45, {.forward = 1, .yaw = 0.3F});
    EXPECT_TRUE(is_near(hero.position, {7, 0.1F, 2}, 0.3F));
    EXPECT_EQ(hero.ticks_in_air, 0);
    hero.run(60, back);
    EXPECT_EQ(hero.position.z, 0);
    EXPECT_EQ(hero.ticks_in_air, 0);
}

TEST_P(Moving, KeepsItsPaceAndItsFeetOnASlopeAndRestsThere) {
    for (const Scenery& scenery : {hillside(0.3F), hillside(1), ramp(0.3F), ramp(1)}) {
        Character hero{GetParam(), scenery};
        hero.run(30, ahead);
        EXPECT_NEAR(hero.travel(ahead).x, 5, 0.02);
        EXPECT_EQ(hero.ticks_in_air, 0);
        hero.run(5);
        EXPECT_TRUE(hero.stays());
        hero.run(60, {.forward = -1, .sprint = true});
        EXPECT_EQ(hero.ticks_in_air, 0);
        EXPECT_EQ(hero.position.z, 0);
    }
}

TEST_P(Moving, ClimbsNoSteepSlopeAndSlidesDownOne) {
    for (const Scenery& scenery : {hillside(1.5F), ramp(1.5F)}) {
        Character hero{GetParam(), scenery};
        hero.run(60, ahead);
        EXPECT_LT(hero.highest, 0.05);
        EXPECT_EQ(hero.ticks_in_air, 0);
        hero.run(200, {.forward = 1, .jump = true});
        EXPECT_LT(hero.highest, 2.5);
        hero.teleport({6, 0, 7});
        hero.run(60);
        EXPECT_EQ(hero.position.z, 0);
    }
}

TEST_P(Moving, StandsInASteepPitAndJumpsFromIt) {
    const auto pit = [](glm::vec2 at) { return 2 * (std::abs(at.x) + std::abs(at.y)); };
    Character hero{GetParam(), {Terrain::sample(16, 2, pit)}, {1, 0.5F, 5}};
    hero.run(150);
    EXPECT_TRUE(hero.stays());
    const float bottom = hero.position.z;
    hero.run(15, jump);
    EXPECT_GT(hero.highest, bottom + 1);
}

TEST_P(Moving, RidesAPlatformWithoutCreeping) {
    for (const glm::vec3 velocity : {glm::vec3{0, 0, 2}, {0, 0, -2}, {1, -0.7F, 0}, {0.1F, 2, 1}}) {
        Character hero{GetParam(), flat(), {0, 0, 50}, {platform({0, 0, 50}, velocity)}};
        hero.run(599);
        EXPECT_TRUE(is_near(hero.position, glm::vec3{0, 0, 50} + velocity * 20.0F));
        EXPECT_EQ(hero.ticks_in_air, 0);
    }
}

TEST_P(Moving, JumpsWithAPlatformsVelocityAndLandsWhereItStood) {
    const glm::vec3 velocity{3, 0, 2};
    Character hero{GetParam(), flat(), {0, 0, 5}, {platform({0, 0, 5}, velocity)}};
    hero.run(28);
    hero.run(1, jump);
    hero.run(30);
    EXPECT_NEAR(hero.ticks_in_air, 20, 2);
    EXPECT_TRUE(is_near(hero.position, glm::vec3{0, 0, 5} + velocity * 2.0F, 0.15F));
}

TEST_P(Moving, IsPickedUpAndSetDownByALift) {
    Character rising{GetParam(), flat(), {}, {platform({0, 0, -1}, {0, 0, 2})}};
    rising.run(59);
    EXPECT_TRUE(is_near(rising.position, {0, 0, 3}));
    Character sinking{GetParam(), flat(), {0, 0, 1}, {platform({0, 0, 1}, {0, 0, -2})}};
    sinking.run(20);
    EXPECT_TRUE(sinking.stays());
    EXPECT_EQ(sinking.position.z, 0);
}

TEST_P(Moving, IsCarriedThroughNoWall) {
    Character hero{
        GetParam(), flat({wall({2, 0}, 2 * quarter_turn)}), {0, 0, 1}, {platform({0, 0, 1}, {2, 0, 0})}};
    hero.run(45);
    EXPECT_TRUE(is_near(hero.position, {1.6F, 0, 1}));
}

TEST_P(Moving, APushDecaysAndAnUpwardOneLifts) {
    Character hero{GetParam(), flat()};
    hero.push({0, 9, 0});
    hero.run(60);
    EXPECT_TRUE(is_near(hero.position, {0, 3, 0}, 0.05F));
    EXPECT_TRUE(hero.stays());
    hero.push({0, 0, 10});
    hero.run(40);
    EXPECT_NEAR(hero.highest, 2.5, 0.03);
}

TEST_P(Moving, ATeleportEndsAllMotionAndLeavesItInNoWall) {
    Character hero{GetParam(), flat({between({50, -2, 0}, {54, 2, 4})})};
    hero.push({5, 5, 5});
    hero.run(3, ahead);
    hero.teleport({50.1F, 0, 0});
    hero.run(2);
    EXPECT_TRUE(is_near(hero.position, {49.6F, 0, 0}));
    EXPECT_TRUE(hero.stays());
}

TEST_P(Moving, NeverSinksIntoAnythingOnARandomRun) {
    std::mt19937 dice{1};
    const auto any = [&](float reach) { return std::uniform_real_distribution<float>{-reach, reach}(dice); };
    Scenery scenery{
        Terrain::sample(200, 2, [](glm::vec2 at) { return std::sin(at.x / 2) * std::cos(at.y / 3); })};
    for (int box = 0; box < 60; ++box)
        scenery.boxes.push_back({{any(15), any(15), any(1)}, {2, 3, 1}, glm::quat{{any(1), any(1), any(3)}}});
    Character hero{GetParam(), scenery, {0, 0, 9}};
    Move move = ahead;
    float travelled = 0;
    for (int tick = 0; tick < 5000; ++tick) {
        const glm::vec3 before = hero.position;
        if (tick % 20 == 0) move.yaw = std::atan2(any(15) - before.y, any(15) - before.x);
        move.jump = any(1) > 0.95F;
        hero.run(1, move);
        travelled += glm::distance(before, hero.position);
        ASSERT_TRUE(is_near(hero.place.collision().push_out({}, hero.position), hero.position, 0.03F))
            << tick;
    }
    EXPECT_GT(travelled, 500);
}

}  // namespace throng::movement_test
