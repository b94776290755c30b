#include <throng/gameplay/height_field.hpp>
#include <throng/recast.hpp>

#include <gmock/gmock.h>

#include <glm/geometric.hpp>

#include <limits>

namespace throng::navigation_test {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

/// It lies to one side of both axes, so that a mirrored mesh would miss it.
const Box ground{.centre = {20, 30, -0.5}, .size = {20, 20, 1}};
constexpr glm::vec3 west{12, 30, 0};
constexpr glm::vec3 east{28, 30, 0};

RecastNavigation build(std::vector<Box> boxes, const MovementOptions& movement = {}) {
    return RecastNavigation::build({.boxes = std::move(boxes)}, movement).value();
}

/// Whether a character that heads for each corner in turn comes to the last.
bool can_walk(const std::vector<glm::vec3>& path, const Scenery& scenery) {
    const HeightField solid{scenery};
    Movement movement;
    movement.position = path.at(0);
    std::size_t next = 1;
    for (Tick tick = 1; tick < 900 && next < path.size(); ++tick) {
        const glm::vec2 way{path[next] - movement.position};
        if (glm::length(way) < 0.3F) ++next;
        movement.step({.forward = 1, .yaw = std::atan2(way.y, way.x)}, {tick, 1.0F / 30}, solid);
    }
    return glm::distance(movement.position, path.back()) < 0.6F;
}

TEST(Navigation, CrossesOpenGroundInAStraightLine) {
    const auto path = build({ground}).path(west, east);
    ASSERT_THAT(path, SizeIs(2));
    EXPECT_LT(glm::distance(path.front(), west), 0.15);
    EXPECT_LT(glm::distance(path.back(), east), 0.15);
}

TEST(Navigation, GoesRoundTheOpenEndOfAWall) {
    const Scenery scenery{.boxes = {ground, {.centre = {20, 27, 2}, .size = {1, 14, 4}}}};
    const auto path = build(scenery.boxes).path(west, east);
    ASSERT_GT(path.size(), 2);
    EXPECT_GT(path[1].y, 34);
    EXPECT_TRUE(can_walk(path, scenery));
}

TEST(Navigation, TakesARampToTheDeckOverhead) {
    const Scenery scenery{
        .boxes = {ground,
                  {.centre = {26, 30, 2.9}, .size = {8, 20, 0.2}},
                  {.centre = {18, 37, 1.4},
                   .size = {8.6, 3, 0.2},
                   .rotation = glm::angleAxis(-std::atan2(3.0F, 8.0F), glm::vec3{0, 1, 0})}}};
    const auto path = build(scenery.boxes).path(east, east + glm::vec3{0, 0, 3});
    ASSERT_GT(path.size(), 2);
    EXPECT_NEAR(path.back().z, 3, 0.15);
    EXPECT_TRUE(can_walk(path, scenery));
}

TEST(Navigation, FollowsTheCharactersSizeAndStep) {
    const std::vector<Box> door{
        ground, {.centre = {20, 24.5, 2}, .size = {1, 9, 4}}, {.centre = {20, 35.5, 2}, .size = {1, 9, 4}}};
    EXPECT_THAT(build(door).path(west, east), SizeIs(2));
    EXPECT_THAT(build(door, {.capsule = {1.1F, 2.4F}}).path(west, east), IsEmpty());

    const std::vector<Box> beam{ground, {.centre = {20, 30, 2}, .size = {1, 20, 1}}};
    EXPECT_THAT(build(beam).path(west, east), IsEmpty());
    EXPECT_THAT(build(beam, {.capsule = {0.4F, 1.2F}}).path(west, east), SizeIs(2));

    const std::vector<Box> kerb{ground, {.centre = {20, 30, 0.35}, .size = {3, 20, 0.7}}};
    EXPECT_THAT(build(kerb).path(west, east), IsEmpty());
    EXPECT_THAT(build(kerb, {.step_height = 0.8F}).path(west, east), SizeIs(2));
}

TEST(Navigation, ClimbsTerrainUnlessItIsTooSteep) {
    const Scenery hill{.terrain =
                           Terrain::sample(20, 1, [](glm::vec2 at) { return std::max(at.y, 0.0F) / 2; })};
    const auto path = RecastNavigation::build(hill)->path({0, -5, 0}, {0, 8, 4});
    EXPECT_TRUE(can_walk(path, hill));
    EXPECT_THAT(RecastNavigation::build(hill, {.steepest_slope = 0.4F})->path({0, -5, 0}, {0, 8, 4}),
                IsEmpty());
}

TEST(Navigation, HasNothingForAPlaceFarFromTheGround) {
    const RecastNavigation navigation = build({ground});
    for (const glm::vec3 place : {glm::vec3{0}, glm::vec3{20, 30, 9}, glm::vec3{1e30F},
                                  glm::vec3{std::numeric_limits<float>::quiet_NaN()}}) {
        EXPECT_THAT(navigation.path(west, place), IsEmpty());
        EXPECT_THAT(navigation.path(place, west), IsEmpty());
        EXPECT_FALSE(navigation.random_point(place, 1));
    }
    EXPECT_THAT(navigation.path(west + glm::vec3{0, 0, 1.2}, east), SizeIs(2));
}

TEST(Navigation, RandomPointsAreReachableEvenAndFixedByTheSeed) {
    const RecastNavigation navigation = build({ground, {.centre = {20, 30, 2}, .size = {1, 20, 4}}});
    int northern = 0;
    for (std::uint32_t seed = 0; seed < 400; ++seed) {
        const glm::vec3 point = navigation.random_point(west, seed).value();
        ASSERT_LT(point.x, 19.5);
        ASSERT_NEAR(point.z, 0, 0.15);
        ASSERT_FALSE(navigation.path(west, point).empty());
        ASSERT_EQ(navigation.random_point(west, seed), point);
        northern += point.y > 35 ? 1 : 0;
    }
    EXPECT_NEAR(northern, 95, 30);
}

TEST(Navigation, SaysWhyItCannotBeBuilt) {
    const auto error_of = [](std::vector<Box> boxes) {
        const auto built = RecastNavigation::build({.boxes = std::move(boxes)});
        return built ? "" : built.error().message;
    };
    EXPECT_THAT(error_of({}), HasSubstr("nowhere to stand"));
    EXPECT_THAT(error_of({{.size = {0.2, 0.2, 5}}}), HasSubstr("nowhere to stand"));
    EXPECT_THAT(error_of({{.size = {900, 900, 1}}}), HasSubstr("too large"));
    EXPECT_THAT(error_of({{.size = {9, 9, 900}}}), HasSubstr("too large"));
}

}  // namespace throng::navigation_test
