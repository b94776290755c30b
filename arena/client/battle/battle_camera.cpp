#include "arena/client/battle/battle_camera.hpp"

#include <throng/world/shown.hpp>

#include "arena/rules/aim.hpp"

namespace throng::arena::client {
namespace {

constexpr float scope_zoom = 5;
constexpr float views_a_second = 1.6F;
constexpr float ground_reach = 2200;

Camera from_shoulder(const BattleFrame& frame, const Camera& lens) {
    const AimLine line{shown<&Movement::position>(frame.soldier), frame.gaze.yaw, frame.gaze.pitch,
                       battlefield().ground};
    return Camera{.eye = line.camera(), .forward = line.direction(), .reach = ground_reach}.through(lens);
}

Camera from_above(const BattleFrame& frame, const Camera& lens) {
    const glm::vec3 eye =
        shown<&Movement::position>(frame.soldier) - 13.0F * direction_of(frame.gaze.yaw, 0) + 9.0F * upwards;
    return Camera{.eye = eye,
                  .forward = direction_of(frame.gaze.yaw, frame.gaze.pitch / 2 - 0.27F),
                  .reach = ground_reach}
        .through(lens);
}

/// From the south, and wide enough for all of the field in a window of any shape.
Camera over_field(const Camera& lens) {
    const float field_of_view = std::max(50.0F, glm::degrees(2 * std::atan(0.85F / lens.aspect)));
    return {{0, -620, 400}, direction_of(glm::half_pi<float>(), -0.66F), field_of_view, lens.aspect, 10000};
}

Camera between(const Camera& from, const Camera& to, float share) {
    const float eased = glm::smoothstep(0.0F, 1.0F, share);
    return {glm::mix(from.eye, to.eye, eased),
            direction_or(glm::mix(from.forward, to.forward, eased), to.forward),
            glm::mix(from.field_of_view, to.field_of_view, eased), from.aspect,
            glm::mix(from.reach, to.reach, eased)};
}

}  // namespace

BattleCamera::BattleCamera(View view) : view_(view), height_(static_cast<float>(view)) {}

void BattleCamera::next_view() {
    view_ = view_ == View::field ? View::shoulder : static_cast<View>(static_cast<int>(view_) + 1);
}

void BattleCamera::follow(BattleFrame& frame, const Camera& lens, bool wants_scope) {
    frame.camera = over_field(lens);
    if (!frame.soldier) return;
    const View of_the_living = wants_scope ? View::shoulder : view_;
    const auto goal = static_cast<float>(frame.is_alive() ? of_the_living : std::max(view_, View::above));
    height_ =
        std::clamp(goal, height_ - views_a_second * frame.seconds, height_ + views_a_second * frame.seconds);
    frame.aims = height_ == 0;
    frame.scopes = frame.aims && wants_scope;
    zoom_ = glm::mix(zoom_, frame.scopes ? scope_zoom : 1, 1 - std::exp(-16 * frame.seconds));

    const Camera above = from_above(frame, lens);
    frame.camera = height_ < 1 ? between(from_shoulder(frame, lens), above, height_)
                               : between(above, frame.camera, height_ - 1);
    frame.camera.field_of_view /= zoom_;
}

}  // namespace throng::arena::client
