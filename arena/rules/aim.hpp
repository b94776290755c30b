#pragma once

// The camera is part of the rules, since shots go to what the crosshair is on.

#include <throng/gameplay/collision.hpp>
#include <throng/world/world.hpp>

namespace throng::arena {

/// Radians either way.
inline constexpr float steepest_pitch = 1.5F;

glm::vec3 direction_of(float yaw, float pitch);

/// The line through the crosshair, for a fighter who stands somewhere and looks some way.
class AimLine {
public:
    /// It refers to the collision.
    AimLine(glm::vec3 feet, float yaw, float pitch, const Collision& solid);

    glm::vec3 direction() const { return direction_; }
    /// Behind the right shoulder, or nearer if a wall is in the way. It looks along `direction`.
    glm::vec3 camera() const;
    /// Where shots leave the fighter.
    glm::vec3 muzzle() const { return muzzle_; }
    /// The first hit beyond the fighter, on the scenery or on another fighter as this player sees it; or far
    /// away.
    glm::vec3 target(World& world, Handle fighter, float range = 150) const;
    /// From the muzzle to the `target`, of length one.
    glm::vec3 shot_direction(World& world, Handle fighter) const;

private:
    const Collision& solid_;
    glm::vec3 direction_;
    glm::vec3 muzzle_;
    /// Where the line passes the fighter.
    glm::vec3 shoulder_;
};

}  // namespace throng::arena
