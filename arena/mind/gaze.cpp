#include "arena/mind/gaze.hpp"

#include <numbers>

#include "arena/rules/aim.hpp"

namespace throng::arena {
namespace {

// In radians and seconds.
constexpr float fastest_turn = 7;
constexpr float turning_seconds = 0.09F;
constexpr float settled_within = 0.15F;
/// The error wanders by so much a tick, and comes to about three degrees.
constexpr float tremor = 0.028F;
constexpr float steadying_seconds = 0.6F;

float wrapped(float angle) {
    return std::remainder(angle, 2 * std::numbers::pi_v<float>);
}

}  // namespace

void Gaze::turn_towards(glm::vec3 way, Dice& dice) {
    error_ *= 1 - thought_seconds / steadying_seconds;
    error_ += glm::vec2{dice.between(-tremor, tremor), dice.between(-tremor, tremor) / 3};
    const glm::vec2 wanted{std::atan2(way.y, way.x), std::atan2(way.z, glm::length(glm::vec2{way}))};
    left_to_turn_ = wanted + error_ - angles_;
    left_to_turn_.x = wrapped(left_to_turn_.x);
    angles_ += glm::clamp(left_to_turn_ / turning_seconds, -fastest_turn, fastest_turn) * thought_seconds;
    angles_ = {wrapped(angles_.x), glm::clamp(angles_.y, -steepest_pitch, steepest_pitch)};
}

glm::vec3 Gaze::direction() const {
    return direction_of(yaw(), pitch());
}

bool Gaze::is_settled() const {
    return glm::length(left_to_turn_) < settled_within;
}

}  // namespace throng::arena
