#pragma once

#include "arena/mind/dice.hpp"
#include "arena/mind/senses.hpp"

namespace throng::arena {

/// Makes a bot hard to hit.
class Footwork {
public:
    /// Call it once a tick in a fight. Far from its foe it weaves along `errand`, and near it circles.
    /// The way that it gives is seen from above.
    glm::vec2 dodge(const Fighter& self, const Foe& foe, glm::vec2 errand, Dice& dice);

private:
    /// 1 for left, or -1.
    float side_ = 1;
    float next_swerve_in_ = 0;
};

}  // namespace throng::arena
