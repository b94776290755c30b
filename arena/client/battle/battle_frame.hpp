#pragma once

#include "arena/client/draw/scene.hpp"
#include "arena/rules/battle/front.hpp"
#include "arena/rules/battle/soldier.hpp"

namespace throng::arena::client {

/// What the distance fades to.
inline constexpr Colour dust{0.74F, 0.58F, 0.53F};

inline Colour colour_of(Side side) {
    return side == Side::west ? Colour{0.14F, 0.5F, 1} : Colour{1, 0.2F, 0.14F};
}

inline Colour colour_of(std::optional<Side> holder) {
    return holder ? colour_of(*holder) : steel;
}

/// The moment of a battle that is being drawn.
struct BattleFrame {
    World& world;
    const Front& front;
    /// The player's own, alive or dead; null until it has come.
    Ref<Soldier> soldier;
    Gaze gaze;
    /// Since the last frame.
    float seconds = 0;
    NetMarks marks;
    Camera camera;
    /// The camera looks along the line of fire, and perhaps through the scope.
    bool aims = false;
    bool scopes = false;

    bool is_alive() const { return soldier && !soldier->body.is_dead(); }
    /// For the shaders: the eye, and how much a metre from it fades a thing. The air is clearer from above.
    glm::vec4 eye_and_fog() const { return {camera.eye, 1 / (900 + 12 * std::max(camera.eye.z, 0.0F))}; }
};

}  // namespace throng::arena::client
