#pragma once

#include <random>

#include "arena/client/draw/shapes.hpp"

namespace throng::arena::client {

/// Muzzle flashes and tracers. However far they are, they keep a size on the screen.
class Gunfire {
public:
    /// A shot starts at the shoulder, and is first seen here.
    static glm::vec3 barrel_end(const ShotCue& cue);

    void show(const ShotCue& cue, Colour colour = amber);
    void advance(float seconds);
    void draw(Shapes& shapes, const Camera& camera) const;

private:
    struct Tracer {
        glm::vec3 from;
        glm::vec3 direction;
        float length;
        Colour colour;
        /// Below 0 while it waits its turn.
        float age;
    };

    std::vector<Tracer> tracers_;
    std::minstd_rand random_;
};

}  // namespace throng::arena::client
