#pragma once

#include <throng/bullet.hpp>
#include <throng/gameplay/height_field.hpp>

#include <btBulletCollisionCommon.h>
#include <gtest/gtest.h>

#include <numbers>

namespace throng::levels {

inline constexpr float quarter_turn = std::numbers::pi_v<float> / 2;

enum class BackEnd { height_field, bullet };

inline void PrintTo(BackEnd back_end, std::ostream* out) {
    *out << (back_end == BackEnd::bullet ? "bullet" : "height_field");
}

inline auto both_back_ends() {
    return ::testing::Values(BackEnd::height_field, BackEnd::bullet);
}

/// The same scenery behind either back end.
class Place {
public:
    Place(BackEnd back_end, const Scenery& scenery)
        : back_end_(back_end), field_(scenery), copy_(world, scenery) {}

    const Collision& collision() const {
        if (back_end_ == BackEnd::bullet) return bullet_;
        return field_;
    }

private:
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broad_phase_;

public:
    btCollisionWorld world{&dispatcher_, &broad_phase_, &configuration_};

private:
    BackEnd back_end_;
    HeightField field_;
    BulletScenery copy_;
    BulletCollision bullet_{world};
};

inline Box between(glm::vec3 low, glm::vec3 high) {
    return {(low + high) / 2.0F, high - low};
}

/// Level up to x = 2, and from there on rising by `slope`.
inline Scenery hillside(float slope) {
    return {Terrain::sample(240, 2, [&](glm::vec2 at) { return std::max(at.x - 2, 0.0F) * slope; })};
}

inline Scenery flat(std::vector<Box> boxes = {}) {
    return {hillside(0).terrain, std::move(boxes)};
}

/// The same shape as `hillside`, made of a tilted box.
inline Scenery ramp(float slope) {
    const glm::quat tilt = glm::angleAxis(-std::atan(slope), glm::vec3{0, 1, 0});
    return flat({{glm::vec3{2, 0, 0} + tilt * glm::vec3{15, 0, -0.5F}, {30, 20, 1}, tilt}});
}

/// A wall 20 m long and 3 m high, with one face through `point` that looks along `facing`.
inline Box wall(glm::vec2 point, float facing) {
    const glm::quat turn = glm::angleAxis(facing, glm::vec3{0, 0, 1});
    return {glm::vec3{point, 1.5F} + turn * glm::vec3{-0.25F, 0, 0}, {0.5F, 20, 3}, turn};
}

inline ::testing::AssertionResult is_near(glm::vec3 actual, glm::vec3 expected, float tolerance = 0.011F) {
    if (glm::distance(actual, expected) <= tolerance) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "it is " << actual.x << ", " << actual.y << ", " << actual.z;
}

}  // namespace throng::levels
