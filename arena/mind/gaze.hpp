#pragma once

#include "arena/mind/dice.hpp"

namespace throng::arena {

/// Where a bot looks. Like a hand on a mouse, it takes time to turn, and never holds quite still.
class Gaze {
public:
    explicit Gaze(float yaw) : angles_(yaw, 0) {}

    /// Turns for one tick. `way` need not be of length one.
    void turn_towards(glm::vec3 way, Dice& dice);

    float yaw() const { return angles_.x; }
    float pitch() const { return angles_.y; }
    glm::vec3 direction() const;
    /// It believes that it has arrived.
    bool is_settled() const;

private:
    // Each is a yaw and a pitch.
    glm::vec2 angles_;
    glm::vec2 error_{};
    glm::vec2 left_to_turn_{};
};

}  // namespace throng::arena
