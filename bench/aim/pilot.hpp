#pragma once

#include "bench/aim/fighter.hpp"
#include "bench/workload/random.hpp"

namespace throng::bench::aim {

/// Seeded inputs that run, strafe, turn and jump around a home.
class Pilot {
public:
    Pilot(std::uint64_t seed, glm::vec3 home) : random_(seed), home_(home) {}

    glm::vec3 home() const { return home_; }

    Trigger roam(glm::vec3 position);
    /// The same while it looks at a target, and fires a few times a second: in turn at it, and just past it.
    Trigger attack(glm::vec3 position, glm::vec3 target);

private:
    Move move_facing(glm::vec3 position, float yaw);

    Random random_;
    glm::vec3 home_;
    /// The way that it runs, and for how many more ticks.
    float course_ = 0;
    int ticks_left_ = 0;
    bool sprints_ = false;
    float yaw_ = 0;
    float turn_ = 0;
    int ticks_ = 0;
};

}  // namespace throng::bench::aim
