#pragma once

#include "arena/mind/dice.hpp"
#include "arena/mind/senses.hpp"

namespace throng::arena {

/// Chooses a bot's weapon, and knows where to aim each.
class Gunner {
public:
    /// Call it once a tick. The foe is null unless one is in sight. It sets `draw` and `alternate`.
    void handle_weapons(const Fighter& self, const Foe* foe, Dice& dice, Command& command);

    /// Where to put the crosshair, ahead of a foe that moves.
    static glm::vec3 aim_point(const Fighter& self, const Foe& foe);
    /// It has had time to react, holds the weapon that it wants, and will not blow itself up.
    bool may_fire(const Fighter& self, const Foe& foe, glm::vec3 muzzle) const;

private:
    void choose(const Fighter& self, float distance, Dice& dice);

    Weapon weapon_ = Weapon::rockets;
    bool wants_laser_ = false;
    float next_choice_in_ = 0;
    float next_click_in_ = 0;
};

}  // namespace throng::arena
