#pragma once

#include <throng/gameplay/collision.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/constants.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <cmath>

namespace throng::gameplay {

inline constexpr glm::vec3 up{0, 0, 1};

inline bool is_finite(glm::vec3 vector) {
    return std::isfinite(vector.x + vector.y + vector.z);
}

/// To the nearest multiple of 1 / `steps_per_unit`, without a call into the maths library.
inline glm::vec3 round_to(glm::vec3 vector, float steps_per_unit) {
    const auto round = [&](float value) {
        const auto steps = static_cast<int>(value * steps_per_unit + std::copysign(0.5F, value));
        return static_cast<float>(steps) / steps_per_unit;
    };
    return {round(vector.x), round(vector.y), round(vector.z)};
}

/// The direction of an angle, to a millionth. Unlike `std::sin`, it is the same with every maths library, and
/// has no branch to mispredict.
inline glm::vec2 direction_of(float angle) {
    if (std::abs(angle) > 100) angle = std::fmod(angle, glm::two_pi<float>());
    const auto turns = static_cast<int>(angle * glm::one_over_two_pi<float>() + std::copysign(0.5F, angle));
    const float x = (angle - static_cast<float>(turns) * glm::two_pi<float>()) / 4;
    // Taylor's series for a quarter of the angle, which is then doubled twice.
    const float xx = x * x;
    const float sine =
        x * (1 + xx * (-1.0F / 6 + xx * (1.0F / 120 + xx * (-1.0F / 5040 + xx * (1.0F / 362880)))));
    const float cosine = 1 + xx * (-1.0F / 2 + xx * (1.0F / 24 + xx * (-1.0F / 720 + xx * (1.0F / 40320))));
    const float half_sine = 2 * sine * cosine;
    return {1 - 2 * half_sine * half_sine, 2 * half_sine * (1 - 2 * sine * sine)};
}

/// A part of a motion, in shares of it.
struct Stretch {
    float begin = 0;
    float end = 1;
};

/// A box along the axes.
struct Bounds {
    glm::vec3 low{};
    glm::vec3 high{};

    bool overlaps(const Bounds& other) const {
        const glm::vec3 shared = glm::min(high, other.high) - glm::max(low, other.low);
        return std::min(std::min(shared.x, shared.y), shared.z) >= 0;
    }

    /// The part of a motion that is inside.
    std::optional<Stretch> clip(glm::vec3 from, glm::vec3 motion) const {
        Stretch inside;
        if (!is_finite(from + motion)) return {};
        for (int axis = 0; axis < 3; ++axis) {
            if (motion[axis] == 0) {
                if (from[axis] < low[axis] || from[axis] > high[axis]) return {};
                continue;
            }
            const float at_low = (low[axis] - from[axis]) / motion[axis];
            const float at_high = (high[axis] - from[axis]) / motion[axis];
            inside.begin = std::max(inside.begin, std::min(at_low, at_high));
            inside.end = std::min(inside.end, std::max(at_low, at_high));
        }
        if (inside.begin > inside.end) return {};
        return inside;
    }
};

/// All that a capsule may touch on its way between two places.
inline Bounds bounds_of(Capsule capsule, glm::vec3 from, glm::vec3 to) {
    return {glm::min(from, to) - glm::vec3{capsule.radius, capsule.radius, 0},
            glm::max(from, to) + glm::vec3{capsule.radius, capsule.radius, capsule.height}};
}

inline bool is_sooner(const std::optional<Contact>& hit, const std::optional<Contact>& other) {
    return hit && (!other || hit->share < other->share);
}

}  // namespace throng::gameplay
