#include <throng/gameplay/movement.hpp>
#include <throng/world/world.hpp>

#include "mover.hpp"

namespace throng {
namespace {

using gameplay::is_finite;
using gameplay::Mover;
using gameplay::up;

float axis_of(float value) {
    return std::isnan(value) ? 0 : std::clamp(value, -1.0F, 1.0F);
}

glm::vec3 within(float limit, glm::vec3 vector) {
    if (glm::dot(vector, vector) <= limit * limit) return vector;
    return is_finite(vector) ? glm::clamp(vector, -limit, limit) : glm::vec3{0};
}

glm::vec2 wanted_velocity(const Move& move, float yaw, const MovementOptions& options) {
    const glm::vec2 axes{axis_of(move.forward), axis_of(move.right)};
    const glm::vec2 ahead = gameplay::direction_of(yaw);
    const float speed = move.sprint ? options.sprint_speed : options.walk_speed;
    return (ahead * axes.x + glm::vec2{ahead.y, -ahead.x} * axes.y) *
           (speed / std::max(glm::length(axes), 1.0F));
}

/// Changes the level part of a velocity by at most `change`.
void steer(glm::vec3& velocity, glm::vec2 wanted, float change) {
    const glm::vec2 missing = wanted - glm::vec2{velocity};
    const float distance = glm::length(missing);
    velocity += glm::vec3{missing * (change / std::max(distance, std::max(change, 1e-9F))), 0};
}

void decay(glm::vec3& knock_back, float share) {
    // Rounding would undo a smaller loss, and the push would never end.
    constexpr float least_loss = 0.02F;
    if (knock_back == glm::vec3{0}) return;
    steer(knock_back, {}, std::max(glm::length(knock_back) * share, least_loss));
}

/// One tick of a character.
class Stride {
public:
    Stride(Mover& mover, const MovementOptions& options, float seconds)
        : mover_(mover), options_(options), seconds_(seconds) {}

    void take_off(bool jump) {
        if (jump) mover_.velocity.z = std::max(mover_.velocity.z, 0.0F) + options_.jump_speed;
        mover_.velocity += ground_velocity(mover_);
    }

    /// These two return whether it ends on the ground.
    bool walk(glm::vec2 wanted) {
        mover_.velocity.z = 0;
        steer(mover_.velocity, wanted, options_.acceleration * seconds_);
        const glm::vec3 motion = (mover_.velocity + mover_.knock_back) * seconds_;
        auto ground = motion == glm::vec3{0} ? std::nullopt : mover_.glide(motion, greatest_rise(motion));
        if (!ground) ground = walk_carefully(motion);
        if (ground) stand_on(*ground);
        return ground.has_value();
    }

    bool fly(glm::vec2 wanted) {
        if (wanted != glm::vec2{0}) steer(mover_.velocity, wanted, options_.air_acceleration * seconds_);
        // With the tick's mean velocity, a jump is as high at any tick rate.
        const glm::vec3 fall = -up * (options_.gravity * seconds_);
        const glm::vec3 motion = (mover_.velocity + fall / 2.0F + mover_.knock_back) * seconds_;
        mover_.velocity += fall;
        const bool landed = mover_.fly(motion);
        if (!landed && motion.z > 0) return false;
        const auto ground = mover_.settle(landed ? reach_after(motion) : Mover::near);
        if (!ground) return false;
        mover_.velocity -= *ground;
        stand_on(*ground);
        return true;
    }

private:
    static glm::vec3 ground_velocity(Mover mover) { return mover.settle(Mover::near).value_or(glm::vec3{0}); }

    float greatest_rise(glm::vec3 motion) const {
        return glm::length(glm::vec2{motion}) * options_.steepest_slope;
    }

    /// How far the ground may have dropped away without a fall.
    float reach_after(glm::vec3 motion) const {
        return std::max(options_.step_height, greatest_rise(motion)) + Mover::near;
    }

    std::optional<glm::vec3> walk_carefully(glm::vec3 motion) {
        const Mover before = mover_;
        if (motion != glm::vec3{0}) mover_.walk(motion);
        const auto ground = mover_.settle(reach_after(motion));
        if (!ground) mover_.velocity += ground_velocity(before);
        return ground;
    }

    void stand_on(glm::vec3 ground_velocity) {
        mover_.velocity.z = 0;
        if (ground_velocity != glm::vec3{0}) mover_.ride(ground_velocity * seconds_);
    }

    Mover& mover_;
    const MovementOptions& options_;
    float seconds_;
};

void put(Movement& movement, glm::vec3 place) {
    const glm::vec3 inside = within(Movement::extent, place);
    movement.position = gameplay::round_to(inside, 100);
    movement.remainder = inside - movement.position;
}

}  // namespace

void Movement::step(const Move& move, Step step, const Collision& collision, const MovementOptions& options) {
    const glm::vec3 start = collision.push_out(options.capsule, position + remainder);
    if (std::isfinite(move.yaw)) yaw = move.yaw;
    const glm::vec2 wanted = wanted_velocity(move, yaw, options);
    Mover mover{*this, start, collision, options};
    Stride stride{mover, options, step.seconds};

    const bool takes_off = grounded && (move.jump || velocity.z > 0);
    if (takes_off) stride.take_off(move.jump);
    grounded = grounded && !takes_off ? stride.walk(wanted) : stride.fly(wanted);
    decay(mover.knock_back, options.push_decay * step.seconds);

    // Splitting the same place again could round it the other way.
    if (mover.place != position + remainder) put(*this, mover.place);
    velocity = within(top_speed, mover.velocity);
    knock_back = within(top_speed, mover.knock_back);
}

void Movement::push(glm::vec3 impulse) {
    if (!is_finite(impulse)) return;
    knock_back = within(top_speed, {knock_back + glm::vec2{impulse}, 0});
    velocity = within(top_speed, velocity + up * impulse.z);
}

void Movement::teleport(glm::vec3 place) {
    if (!is_finite(place)) return;
    put(*this, place);
    velocity = {};
    knock_back = {};
    grounded = false;
    if (handle()) world().mark_teleport(handle());
}

}  // namespace throng
