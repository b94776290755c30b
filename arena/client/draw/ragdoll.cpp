#include "arena/client/draw/ragdoll.hpp"

namespace throng::arena::client {
namespace {

constexpr float ragdoll_step = 1.0F / 90;
constexpr float ragdoll_gravity = 16;
constexpr float flesh = 0.1F;

}  // namespace

Ragdoll::Ragdoll(const Pose& pose, glm::vec3 velocity) : now_(pose), before_(pose) {
    constexpr std::array trunk{Pose::head,           Pose::pelvis, Pose::shoulder,
                               Pose::right_shoulder, Pose::hip,    Pose::right_hip};
    for (std::size_t first = 0; first < trunk.size(); ++first) {
        for (std::size_t second = 0; second < first; ++second) join(trunk[first], trunk[second]);
    }
    // The next joint down a limb is two further on.
    for (const int joint : {Pose::shoulder, Pose::elbow, Pose::hip, Pose::knee}) {
        join(joint, joint + 2);
        join(joint + 1, joint + 3);
    }
    // The top gets more of the blow, and a shove backwards, so that even a body at rest topples.
    const glm::vec3 back =
        glm::cross(upwards, pose.joints[Pose::shoulder] - pose.joints[Pose::right_shoulder]);
    for (int joint = 0; joint < Pose::joint_count; ++joint) {
        const float height = pose.joints[joint].z - pose.joints[Pose::pelvis].z;
        before_.joints[joint] -= ragdoll_step * (velocity * (0.8F + 0.2F * height) + 4 * height * back);
    }
}

void Ragdoll::join(int from, int to) {
    sticks_.push_back({from, to, glm::distance(now_.joints[from], now_.joints[to])});
}

void Ragdoll::advance(float seconds, const Collision& ground) {
    seconds_owed_ += seconds;
    while (seconds_owed_ >= ragdoll_step) {
        step(ground);
        seconds_owed_ -= ragdoll_step;
    }
}

void Ragdoll::step(const Collision& ground) {
    for (int joint = 0; joint < Pose::joint_count; ++joint) {
        glm::vec3& place = now_.joints[joint];
        const glm::vec3 motion = place - std::exchange(before_.joints[joint], place);
        place += 0.997F * motion - ragdoll_gravity * ragdoll_step * ragdoll_step * upwards;
    }
    for (int pass = 0; pass < 3; ++pass) {
        for (const Stick& stick : sticks_) {
            const glm::vec3 span = now_.joints[stick.to] - now_.joints[stick.from];
            const glm::vec3 excess = span - stick.length * direction_or(span, upwards);
            now_.joints[stick.from] += excess / 2.0F;
            now_.joints[stick.to] -= excess / 2.0F;
        }
    }
    for (int joint = 0; joint < Pose::joint_count; ++joint) collide(joint, ground);
}

void Ragdoll::collide(int joint, const Collision& ground) {
    glm::vec3& place = now_.joints[joint];
    glm::vec3& last = before_.joints[joint];
    // The ray keeps a fast joint from passing through a wall, and the ball then gives it room.
    const std::optional<Contact> wall = ground.cast(last, place - last);
    const glm::vec3 bottom = (wall ? wall->point + flesh * wall->normal : place) - flesh * upwards;
    const glm::vec3 freed = ground.push_out({.radius = flesh, .height = 2 * flesh}, bottom);
    if (!wall && freed == bottom) return;
    place = freed + flesh * upwards;
    const float friction = 0.25F;
    last = glm::mix(last, place, friction);
}

}  // namespace throng::arena::client
