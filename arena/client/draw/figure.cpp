#include "arena/client/draw/figure.hpp"

#include <throng/world/shown.hpp>

#include "arena/client/draw/models.hpp"

namespace throng::arena::client {
namespace {

constexpr float stride_a_metre = 1.9F;

/// Goes most of the way to `goal` in a tenth of a second, whatever the frame rate.
template <class Value>
void ease(Value& value, Value goal, float seconds) {
    value = glm::mix(value, goal, 1 - std::exp(-14 * seconds));
}

}  // namespace

void Figure::follow(const Fighter& fighter, const Frame& frame) {
    if (!ragdoll_) {
        follow_stance(fighter, frame);
        pose_ = animate(stance_);
        if (fighter.dead) ragdoll_.emplace(pose_, fighter.death_velocity);
    } else {
        ragdoll_->advance(frame.seconds, frame.map.ground);
        pose_ = ragdoll_->pose();
    }
    ease(sun_, frame.map.ground.cast(pose_.neck(), 80.0F * to_sun) ? 0.0F : 1.0F, frame.seconds);
    ease(flinch_, 0.0F, frame.seconds);
}

void Figure::follow_stance(const Fighter& fighter, const Frame& frame) {
    const glm::vec3 feet = shown<&Movement::position>(fighter);
    // Only its owner is sent a fighter's velocity, so the legs go by what is shown.
    const glm::vec3 moved = std::exchange(is_new_, false) ? glm::vec3{} : feet - stance_.feet;
    stance_.feet = feet;
    stance_.stride =
        std::fmod(stance_.stride + stride_a_metre * glm::length(glm::vec2{moved}), glm::two_pi<float>());
    ease(stance_.velocity, moved / std::max(frame.seconds, 1e-4F), frame.seconds);
    ease(stance_.airborne, fighter.movement.grounded ? 0.0F : 1.0F, frame.seconds);
    ease(stance_.recoil, 0.0F, frame.seconds);
    const bool follows_gaze = fighter.handle() == frame.fighter.handle() && !fighter.piloting;
    stance_.yaw = follows_gaze ? frame.gaze.yaw : shown<&Movement::yaw>(fighter);
    stance_.pitch = follows_gaze ? frame.gaze.pitch
                                 : std::remainder(shown<&Fighter::pitch>(fighter), glm::two_pi<float>());
}

void Figure::react(const Cue& cue) {
    if (cue.kind == Cue::Kind::hurt) flinch_ = 1;
    if (cue.kind == Cue::Kind::blade_thrown) stance_.recoil = 0.4F;
    if (cue.kind == Cue::Kind::rocket_fired || cue.kind == Cue::Kind::missile_launched) stance_.recoil = 1;
}

void Figure::draw(Shapes& shapes, const Fighter& fighter, Colour colour, const Frame& frame) const {
    const WithPlatforms solid = frame.solid();
    draw_blob_shadow(shapes, middle(), 0.6F, solid);
    draw_sun_shadow(shapes, pose_, sun_, solid);
    // With its back to a wall, the player's own figure would fill the view.
    if (glm::distance(frame.camera.eye, pose_.neck()) < 1.1F) return;
    draw_body(shapes, pose_, {glm::mix(fighter.dead ? 0.7F * colour : colour, 1.5F * white, flinch_), sun_});
    if (!fighter.dead) draw_weapon(shapes, weapon_mount(stance_), fighter.weapon, sun_);
}

}  // namespace throng::arena::client
