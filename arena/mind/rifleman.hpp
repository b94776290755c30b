#pragma once

#include "arena/rules/battle/drill.hpp"

namespace throng::arena {

/// Plays a soldier from a client, also from one that decodes only its foreground.
class Rifleman {
public:
    explicit Rifleman(std::uint32_t seed);

    Orders think(World& world, Handle steered);

private:
    void fire(Soldier& self);
    Ref<Soldier> choose_target(Soldier& self, glm::vec3 muzzle);

    Drill drill_;
    Ref<Soldier> target_;
    bool wants_to_fire_ = false;
};

}  // namespace throng::arena
