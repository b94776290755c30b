#include "bench/aim/pilot.hpp"

#include <numbers>

namespace throng::bench::aim {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;
/// Beyond this it heads for home, which it never leaves by over 7.5 m.
constexpr float leash = 4;
constexpr int ticks_between_shots = 7;

}  // namespace

Move Pilot::move_facing(glm::vec3 position, float yaw) {
    const glm::vec2 to_home{home_ - position};
    if (ticks_left_-- == 0) {
        ticks_left_ = random_.integer(5, 25);
        course_ = random_.between(-half_turn, half_turn);
        sprints_ = random_.unit() < 0.5F;
        turn_ = random_.between(-0.1F, 0.1F);
    }
    if (glm::length(to_home) > leash) course_ = std::atan2(to_home.y, to_home.x);
    return {.forward = std::cos(course_ - yaw),
            .right = -std::sin(course_ - yaw),
            .yaw = yaw,
            .jump = random_.unit() < 0.02F && glm::length(to_home) < leash / 2,
            .sprint = sprints_};
}

Trigger Pilot::roam(glm::vec3 position) {
    yaw_ = std::remainder(yaw_ + turn_, 2 * half_turn);
    return {move_facing(position, yaw_)};
}

Trigger Pilot::attack(glm::vec3 position, glm::vec3 target) {
    const bool fires = ++ticks_ % ticks_between_shots == 0;
    const bool means_to_hit = ticks_ / ticks_between_shots % 2 == 0;
    const float beside =
        means_to_hit ? random_.between(0, body_size.radius) : body_size.radius + random_.between(0.1F, 0.5F);
    // On the outline of the capsule, drawn so much nearer to its axis or farther from it.
    const float around = random_.between(-half_turn, half_turn);
    const float straight = body_size.height - 2 * body_size.radius;
    const bool at_end = random_.unit() < 0.4F;
    const float height = at_end ? (std::sin(around) > 0 ? straight : 0) + beside * std::sin(around)
                                : random_.between(0, straight);
    const float sideways = beside * (at_end ? std::cos(around) : std::copysign(1.0F, around));

    glm::vec3 line = target + glm::vec3{0, 0, body_size.radius + height - eye_height} - position;
    line += sideways * glm::normalize(glm::vec3{-line.y, line.x, 0});
    Trigger trigger{move_facing(position, std::atan2(line.y, line.x)), fires};
    trigger.move.pitch = std::atan2(line.z, glm::length(glm::vec2{line}));
    return trigger;
}

}  // namespace throng::bench::aim
