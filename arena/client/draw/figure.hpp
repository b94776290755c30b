#pragma once

#include "arena/client/draw/frame.hpp"
#include "arena/client/draw/ragdoll.hpp"

namespace throng::arena::client {

/// What a client keeps from frame to frame to draw one fighter, alive and dead.
class Figure {
public:
    void follow(const Fighter& fighter, const Frame& frame);
    void react(const Cue& cue);
    void draw(Shapes& shapes, const Fighter& fighter, Colour colour, const Frame& frame) const;

    glm::vec3 middle() const { return pose_.joints[Pose::pelvis]; }
    glm::vec3 muzzle() const { return weapon_mount(stance_).at({0.5F, 0, 0.05F}); }

private:
    void follow_stance(const Fighter& fighter, const Frame& frame);

    Stance stance_;
    Pose pose_;
    std::optional<Ragdoll> ragdoll_;
    bool is_new_ = true;
    /// These run from 0 to 1.
    float sun_ = 1;
    float flinch_ = 0;
};

}  // namespace throng::arena::client
