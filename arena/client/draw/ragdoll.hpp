#pragma once

#include "arena/client/draw/skeleton.hpp"

namespace throng::arena::client {

/// A body of points and sticks. It is only for show, so each client lets its own fall as it will.
class Ragdoll {
public:
    Ragdoll(const Pose& pose, glm::vec3 velocity);

    void advance(float seconds, const Collision& ground);
    const Pose& pose() const { return now_; }

private:
    struct Stick {
        int from;
        int to;
        float length;
    };

    void join(int from, int to);
    void step(const Collision& ground);
    void collide(int joint, const Collision& ground);

    Pose now_;
    Pose before_;
    std::vector<Stick> sticks_;
    float seconds_owed_ = 0;
};

}  // namespace throng::arena::client
