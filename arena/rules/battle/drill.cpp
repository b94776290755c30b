#include "arena/rules/battle/drill.hpp"

#include <numbers>

namespace throng::arena {
namespace {

constexpr int ticks_between_thoughts = 10;
constexpr float true_aim_share = 0.25F;
constexpr float grenade_share = 0.002F;

}  // namespace

// This small engine starts alike for neighbouring seeds, unless they are scrambled.
Drill::Drill(std::uint32_t seed, float setback, float radius)
    : random_(std::uint64_t{seed} * 0x9E3779B9U),
      setback_(setback),
      radius_(radius),
      ticks_to_thought_(static_cast<int>(any_below(ticks_between_thoughts))),
      ticks_to_shot_(static_cast<int>(any_below(ticks_per_second))) {}

glm::vec2 Drill::any_place(const Soldier& self) {
    const float bearing = between(0, 2 * std::numbers::pi_v<float>);
    return glm::vec2{battlefield().posts[self.post]} + glm::vec2{setback_ * homeward(self.side), 0} +
           radius_ * std::sqrt(between(0, 1)) * glm::vec2{std::cos(bearing), std::sin(bearing)};
}

const Move& Drill::march(const Soldier& self) {
    move_.jump = false;
    if (--ticks_to_thought_ <= 0) think(self);
    return move_;
}

void Drill::think(const Soldier& self) {
    ticks_to_thought_ = ticks_between_thoughts;
    const glm::vec2 place{self.movement.position};
    const bool is_stuck = glm::distance(place, std::exchange(last_place_, place)) < 0.5F;
    if (!goal_ || is_stuck || glm::distance(place, *goal_) < 3) goal_ = any_place(self);
    const glm::vec2 way = *goal_ - place;
    const glm::vec2 facing = watched_.value_or(*goal_) - place;
    const float yaw = std::atan2(facing.y, facing.x);
    const float aside = std::atan2(way.y, way.x) - yaw;
    move_ = {.forward = std::cos(aside), .right = -std::sin(aside), .yaw = yaw};
}

bool Drill::is_time_to_fire() {
    if (--ticks_to_shot_ > 0) return false;
    ticks_to_shot_ = ticks_per_second / 2 + static_cast<int>(any_below(ticks_per_second + 1));
    return true;
}

glm::vec3 Drill::aim_at(glm::vec3 muzzle, glm::vec3 feet) {
    const glm::vec3 chest = feet + glm::vec3{0, 0, 1.2F};
    const glm::vec2 way{chest - muzzle};
    if (between(0, 1) < true_aim_share || way == glm::vec2{}) return chest;
    const float aside = std::copysign(between(0.8F, 2), between(-1, 1));
    return chest + glm::vec3{aside * glm::normalize(glm::vec2{-way.y, way.x}), between(-1, 0)};
}

bool Drill::feels_like_throwing() {
    return between(0, 1) < grenade_share;
}

}  // namespace throng::arena
