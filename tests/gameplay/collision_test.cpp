#include "levels.hpp"

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <limits>
#include <random>

namespace throng::collision_test {

using namespace levels;

class Queries : public ::testing::TestWithParam<BackEnd> {
protected:
    const Box crate{.centre = {5, 0, 1}, .size = {2, 2, 2}, .tag = 7};
    const Place place{GetParam(), flat({between({20, -1, 0}, {21, 1, 2}), crate})};
    const Collision& collision = place.collision();
};

INSTANTIATE_TEST_SUITE_P(On, Queries, both_back_ends());

TEST_P(Queries, ARayMeetsTheNearestBox) {
    const auto hit = collision.cast({0, 0, 1}, {40, 0, 0});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->share, 0.1, 0.001);
    EXPECT_TRUE(is_near(hit->point, {4, 0, 1}));
    EXPECT_TRUE(is_near(hit->normal, {-1, 0, 0}));
    EXPECT_EQ(hit->tag, 7);
}

TEST_P(Queries, ARayMeetsTheGroundFromBeyondItsEdge) {
    const auto hit = collision.cast({-200, 9, 10}, {400, 0, -20});
    ASSERT_TRUE(hit);
    EXPECT_TRUE(is_near(hit->point, {0, 9, 0}));
    EXPECT_TRUE(is_near(hit->normal, {0, 0, 1}));
    EXPECT_EQ(hit->tag, -1);
}

TEST_P(Queries, ARayMissesWhatIsBesideBehindOrBeyondIt) {
    EXPECT_FALSE(collision.cast({0, 1.1F, 1}, {40, 0, 0}));
    EXPECT_FALSE(collision.cast({0, 0, 1}, {-40, 0, 0}));
    EXPECT_FALSE(collision.cast({0, 0, 1}, {3.9F, 0, 0}));
    EXPECT_FALSE(collision.cast({200, 0, 1}, {0, 0, -5}));
}

TEST_P(Queries, ACapsuleStopsItsRadiusShortOfAFace) {
    const auto hit = collision.sweep({}, {0, 0, 0.1F}, {10, 0, 0});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->share, 0.36, 0.001);
    EXPECT_TRUE(is_near(hit->normal, {-1, 0, 0}));
}

TEST_P(Queries, ACapsuleMeetsAnEdgeWithItsRoundEnd) {
    const auto hit = collision.sweep({}, {3.8F, 0, 3}, {0, 0, -2});
    ASSERT_TRUE(hit);
    EXPECT_TRUE(is_near(hit->point, {4, 0, 2}, 0.03F));
    EXPECT_TRUE(is_near(hit->normal, {-0.5F, 0, 0.866F}, 0.06F));
}

TEST_P(Queries, ACapsuleLeavesWhatItOverlapsButGoesNoDeeper) {
    EXPECT_FALSE(collision.sweep({}, {3.65F, 0, 0.1F}, {-1, 0, 0}));
    EXPECT_EQ(collision.sweep({}, {3.65F, 0, 0.1F}, {1, 0, 0}).value().share, 0);
}

TEST_P(Queries, ACapsuleIsPushedOutTheShortestWay) {
    EXPECT_TRUE(is_near(collision.push_out({}, {3.8F, 0, 0.1F}), {3.6F, 0, 0.1F}));
    EXPECT_TRUE(is_near(collision.push_out({}, {4.2F, 0, 0.1F}), {3.6F, 0, 0.1F}));
    EXPECT_TRUE(is_near(collision.push_out({}, {0.5F, 0.2F, -0.2F}), {0.5F, 0.2F, 0}));
    EXPECT_EQ(collision.push_out({}, {0, 0, 1}), glm::vec3(0, 0, 1));
}

TEST_P(Queries, AWayThatIsEmptyOrNotFiniteMeetsNothing) {
    for (const float bad :
         {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
        EXPECT_FALSE(collision.cast({bad, 0, 1}, {9, 0, -2}));
        EXPECT_FALSE(collision.cast({0, 0, 1}, {bad, 0, -2}));
        EXPECT_FALSE(collision.sweep({}, {3, bad, 1}, {1, 0, -2}));
        EXPECT_FALSE(collision.sweep({}, {3, 0, 1}, {1, 0, -bad}));
    }
    EXPECT_FALSE(collision.sweep({}, {0, 0, 1}, {}));
}

class Wilderness : public ::testing::Test {
protected:
    glm::vec3 random(float reach) {
        std::uniform_real_distribution<float> any{-reach, reach};
        return {any(dice_), any(dice_), any(dice_)};
    }

    std::vector<Box> boulders() {
        std::vector<Box> boxes(200);
        for (Box& box : boxes)
            box = {random(30) * glm::vec3{1, 1, 0.1F}, random(1) + 2.0F, glm::quat{random(3)}};
        return boxes;
    }

    /// Of many ways from above, how many both back ends stop, and how many they end apart.
    template <class Query>
    std::pair<int, int> compare(const Scenery& scenery, Query query) {
        const Place ours{BackEnd::height_field, scenery};
        const Place theirs{BackEnd::bullet, scenery};
        int hits = 0;
        int differences = 0;
        for (int way = 0; way < 1000; ++way) {
            const glm::vec3 from = random(40) * glm::vec3{1, 1, 0} + glm::vec3{0, 0, 8};
            const glm::vec3 motion = random(30) * glm::vec3{1, 1, 0} - glm::vec3{0, 0, 12};
            const float share = query(ours.collision(), from, motion).value_or(Contact{1}).share;
            const float other = query(theirs.collision(), from, motion).value_or(Contact{1}).share;
            hits += share < 1 && other < 1 ? 1 : 0;
            differences += std::abs(share - other) * glm::length(motion) > 0.15F ? 1 : 0;
        }
        return {hits, differences};
    }

private:
    std::mt19937 dice_{1};
};

TEST_F(Wilderness, RaysAgreeWithBullet) {
    const auto hills = [](glm::vec2 at) { return 2 * std::sin(at.x / 3) * std::cos(at.y / 4); };
    const auto [hits, differences] =
        compare({Terrain::sample(160, 2, hills), boulders()},
                [](const Collision& collision, auto... way) { return collision.cast(way...); });
    EXPECT_GT(hits, 990);
    EXPECT_LE(differences, 5);
}

// Bullet rounds the edges of a box, so a graze may differ.
TEST_F(Wilderness, SweepsAgreeWithBullet) {
    const auto [hits, differences] = compare({{}, boulders()}, [](const Collision& collision, auto... way) {
        return collision.sweep({}, way...);
    });
    EXPECT_GT(hits, 300);
    EXPECT_LE(differences, 20);
}

TEST(BulletAdapter, GivesABodysVelocityAndSkipsTriggersAndOtherGroups) {
    Place place{BackEnd::bullet, {}};
    btBoxShape shape{{1, 1, 1}};
    btRigidBody body{1, nullptr, &shape};
    body.setLinearVelocity({1, 2, 3});
    place.world.addCollisionObject(&body, btBroadphaseProxy::DebrisFilter);
    const auto look = [&](int mask) {
        return BulletCollision{place.world, mask}.cast({0, 0, 5}, {0, 0, -5});
    };

    EXPECT_EQ(look(btBroadphaseProxy::DebrisFilter).value_or(Contact{}).velocity, glm::vec3(1, 2, 3));
    EXPECT_FALSE(look(btBroadphaseProxy::StaticFilter));
    body.setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
    EXPECT_FALSE(look(btBroadphaseProxy::AllFilter));
    place.world.removeCollisionObject(&body);
}

TEST(SceneryDeathTest, AMalformedOneStopsTheProgram) {
    EXPECT_DEATH(HeightField({{.columns = 2, .heights = {0, 0, 0}}}), "whole rows");
    EXPECT_DEATH(HeightField({{}, {{.size = {1, 0, 1}}}}), "size above 0");
}

}  // namespace throng::collision_test
